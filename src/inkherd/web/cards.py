"""Documents as lists show them when no search has marked anything in them."""

from collections.abc import Iterable

from inkherd.search import Hit, Piece
from inkherd.store import Collection
from inkherd.web.typeset import opening

TITLE_LENGTH = 120
OPENING_LENGTH = 170


def cards(collection: Collection, ids: Iterable[int]) -> list[Hit]:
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


def _plain(text: str) -> tuple[Piece, ...]:
    return (Piece(text, False),) if text else ()
