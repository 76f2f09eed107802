"""Documents as lists show them: a title, and a few lines of the text."""

from collections.abc import Iterable
from dataclasses import replace

from inkherd.search import Hit, Piece
from inkherd.store import Collection
from inkherd.web.typeset import ELLIPSIS, opening

TITLE_LENGTH = 120
OPENING_LENGTH = 170


def cards(collection: Collection, ids: Iterable[int]) -> list[Hit]:
    """For documents that no search has found, and so with nothing marked."""
    return [
        Hit(
            document,
            score=0.0,
            title=_plain(opening(document.title, document.language, TITLE_LENGTH)),
            snippet=_plain(opening(document.text, document.language, OPENING_LENGTH)),
            copies=0,
        )
        for document in map(collection.corpus.document, ids)
        if document
    ]


def with_ellipses(hit: Hit) -> Hit:
    """Shows where a snippet was cut out of a paragraph."""
    shown = "".join(piece.text for piece in hit.snippet)
    before, found, after = hit.document.text.partition(shown) if shown else ("", "", "")
    cut_before, cut_after = (found and edge not in ("", "\n") for edge in (before[-1:], after[:1]))
    return replace(
        hit, snippet=_plain(ELLIPSIS if cut_before else "") + hit.snippet + _plain(ELLIPSIS if cut_after else "")
    )


def _plain(text: str) -> tuple[Piece, ...]:
    return (Piece(text, False),) if text else ()
