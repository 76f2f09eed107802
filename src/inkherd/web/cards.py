"""Documents as lists show them: a title, and a few lines of the text."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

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
    """Cuts a long title, and shows where a snippet was cut out of a paragraph."""
    shown = "".join(piece.text for piece in hit.snippet)
    before, found, after = hit.document.text.partition(shown) if shown else ("", "", "")
    lead, tail = (_plain(ELLIPSIS if found and edge not in ("", "\n") else "") for edge in (before[-1:], after[:1]))
    return replace(hit, title=_short_title(hit), snippet=lead + hit.snippet + tail)


def _short_title(hit: Hit) -> tuple[Piece, ...]:
    if len(hit.document.title) <= TITLE_LENGTH:
        return hit.title
    room = len(opening(hit.document.title, hit.document.language, TITLE_LENGTH)) - len(ELLIPSIS)
    starts = accumulate((len(piece.text) for piece in hit.title), initial=0)
    kept = (
        Piece(piece.text[: room - start], piece.marked)
        for piece, start in zip(hit.title, starts, strict=False)
        if start < room
    )
    return (*kept, *_plain(ELLIPSIS))


def _plain(text: str) -> tuple[Piece, ...]:
    return (Piece(text, False),) if text else ()
