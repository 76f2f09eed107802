"""A collection's search index."""

import os
import threading
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from inkherd.search import feedback, fields, parsing, ranking, snippets, storage
from inkherd.search.records import Hit, Query, Results, Suggestion, check_length
from inkherd.store import Collection


class Index:
    """Threads may share one, each with a `Collection` of its own. Searches go on while one of them catches up."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        """`folder` is the collection's."""
        self._resources = ExitStack()
        self._folder = self._resources.enter_context(storage.home(Path(folder)))
        self._snapshot: storage.Snapshot | None = None
        self._catching_up = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._snapshot = None
        self._resources.close()

    def catch_up(self, collection: Collection, *, progress: storage.Progress | None = None) -> None:
        """Index what the collection has committed since the last time. It costs next to nothing if that is nothing."""
        self._caught_up(collection, progress)

    def search(self, collection: Collection, query: Query) -> Results:
        """Searches what was there at the last `catch_up`. It builds the index only if there is none to use."""
        searcher = (self._current() or self._caught_up(collection, None)).searcher
        phrases = parsing.phrases_of(parsing.in_unicode(query.text, collection))
        filters = fields.filters(query, searcher)
        if not phrases and (query.text.strip() or not filters):
            return Results(0, ())
        marked = (
            list(filter(None, map(collection.corpus.document, ids))) for ids in (query.relevant, query.irrelevant)
        )
        bonuses = [*fields.bonuses(phrases), *feedback.bonuses(searcher, *marked)]
        match = fields.matching(phrases, filters)
        total, places = ranking.rank(searcher, match, bonuses, offset=query.offset, limit=query.limit)
        hits = [
            Hit(
                document,
                score,
                snippets.marked(document.title, phrases),
                snippets.snippet(document.text, phrases),
                copies,
            )
            for document_id, score, copies in places
            if (document := collection.corpus.document(document_id))
        ]
        return Results(total, tuple(hits))

    def unmet_filters(self, query: Query) -> list[tuple[str, str]]:
        """The kind and the value of each filter that no document passes, as when it is mistyped."""
        snapshot = self._current()
        return fields.unmet(query, snapshot.searcher) if snapshot else []

    def suggest(self, latin_text: str, limit: int = 10, *, languages: Iterable[str] = ()) -> list[Suggestion]:
        """The collection's words that the Latin letters spell or begin, likeliest first; in any language by default."""
        check_length(latin_text)
        from inkherd.search.suggestions import suggest

        snapshot = self._current()
        return suggest(snapshot.searcher, latin_text, limit, languages) if snapshot else []

    def _current(self) -> storage.Snapshot | None:
        if not self._snapshot and (loaded := storage.load(self._folder)):
            self._snapshot = self._snapshot or loaded
        return self._snapshot

    def _caught_up(self, collection: Collection, progress: storage.Progress | None) -> storage.Snapshot:
        with self._catching_up:
            version, snapshot = collection.corpus.catch_up(), self._current()
            if not snapshot or snapshot.version != version:
                snapshot = self._snapshot = storage.update(self._folder, collection.corpus, progress)
            return snapshot


def search(collection: Collection, query: Query) -> Results:
    """Open the collection's index, bring it up to date, and search it."""
    with Index(collection.folder) as index:
        index.catch_up(collection)
        return index.search(collection, query)
