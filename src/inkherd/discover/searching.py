"""Gather leads from every source, a batch at a time, and learn from what became of each batch."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from inkherd import languages, urls, userfiles
from inkherd.discover.asking import Asker, Line
from inkherd.discover.leads import leads_from
from inkherd.discover.planning import Outcome, Planner, Question
from inkherd.discover.problems import Problems
from inkherd.discover.queries import queries_for
from inkherd.discover.sources import Answer, Engine, Trouble, saved
from inkherd.discover.sources.searxng import Instance
from inkherd.discover.sources.wikipedia import Wikipedia
from inkherd.discover.yields import Unseen, Yields
from inkherd.languages.discovery import shipped
from inkherd.model import MAX_BODY_BYTES
from inkherd.net import Fetcher, Network
from inkherd.net.addresses import is_private_url
from inkherd.store import Collection
from inkherd.store.links import Lead

QUERY_RECORDS = "query_records"
WIKIPEDIA_PLACES = "wikipedia_places"
WIKIPEDIA_LINK = 0.1
HINTED_WIKIPEDIA_LINK = 0.4
SAVED_ENDINGS = (".htm", ".html", ".mht", ".mhtml")


class Search:
    def __init__(
        self,
        collection: Collection,
        tags: Sequence[str],
        asker: Asker,
        most_requests: int | None,
        problems: Problems,
    ) -> None:
        self._collection = collection
        self._tags = tags
        self._asker = asker
        self._most_requests = most_requests
        self._problems = problems
        self._records = collection.note(QUERY_RECORDS, {})
        self._planners: dict[Line, Planner] = {}
        self._unsettled: list[tuple[Line, Question, Answer, Unseen]] = []
        self._last_pages: dict[tuple[Line, str], Answer] = {}
        self.yields = Yields(collection.database, tags)

    def add(self, engine: Engine, network: Network) -> None:
        line = self._asker.open(engine, network, self._most_requests)
        self._planners[line] = Planner(self._records.get(engine.name, {}))

    def add_searxng(self, instance: Instance, names: Iterable[str], network: Network) -> None:
        """The user named it, so it may be private; and a proxy could not reach one on this machine."""
        network = replace(network, allow_private=True, proxy=None if is_private_url(instance.base) else network.proxy)
        with Fetcher[None](network) as fetcher:
            config = fetcher.get(instance.request("/config"), redirects=0)
        try:
            for engine in instance.engines(config, names):
                self.add(engine, network)
        except Trouble as trouble:
            self._problems.add(f"SearXNG at {instance.base}", str(trouble))

    @property
    def has_engines(self) -> bool:
        return any(line.is_open for line in self._planners)

    def from_saved(self, paths: Iterable[Path]) -> Iterator[Lead]:
        for path in self._saved_files(paths):
            try:
                if path.is_file() and path.stat().st_size > MAX_BODY_BYTES:
                    raise Trouble("it is too large to be a result page")
                engine, answer = saved.read(userfiles.read_bytes(path))
            except Trouble as trouble:
                self._problems.add(str(path), str(trouble))
                continue
            if answer.hidden and not answer.hits:
                self._problems.add(str(path), "it hides every address behind the engine's redirect")
            self.yields.add(f"saved:{engine}", None, None, answer)
            yield from leads_from(answer.hits, f"saved:{engine}")

    def from_wikipedia(self, network: Network, hint: Callable[[str], bool]) -> Iterator[Lead]:
        """One link for each host, and each that suggests the language. A run goes on where the last one stopped."""
        places = self._collection.note(WIKIPEDIA_PLACES, {})
        for tag in self._tags:
            if not (edition := (facts := shipped(languages.known()[tag])).wikipedia):
                continue
            line = self._asker.open(Wikipedia(edition), network, self._most_requests)
            line.waiting.append(Question(tag, "", "", places.get(edition)))
            hinted: dict[str, str] = {}
            plain: dict[str, str] = {}
            for _, question, answer in self._asker.ask([line]):
                self.yields.add(line.engine.name, tag, None, answer)
                hinted |= {"/".join(url.split("/")[:4]): url for url in answer.hits if hint(url)}
                plain |= {urls.host_of(url): url for url in answer.hits if facts.wikipedia_in_script}
                places[edition] = answer.cursor
                if answer.cursor:
                    line.waiting.append(question._replace(cursor=answer.cursor))
            yield from leads_from(hinted.values(), line.engine.name, HINTED_WIKIPEDIA_LINK)
            yield from leads_from(plain.values(), line.engine.name, WIKIPEDIA_LINK)
        self._collection.set_note(WIKIPEDIA_PLACES, places)

    def next_batch(self, on_answer: Callable[[], None]) -> list[Lead] | None:
        """The leads of each engine's best queries; None if no engine has anything more worth asking."""
        if not (lines := [line for line in self._planners if not line.closed]):
            return None
        queries = queries_for(self._collection.database, self._tags)
        for line in lines:
            line.waiting.extend(self._planners[line].next_batch(queries))
        hits: dict[str, list[str]] = {}
        for line, question, answer in self._asker.ask(lines):
            unseen = self.yields.add(line.engine.name, question.language, question.encoding, answer)
            # Past its last page, an engine may give that page again.
            before = self._last_pages.get((line, question.query))
            repeats = before and answer.hits and set(answer.hits) <= set(before.hits)
            self._last_pages[line, question.query] = answer
            self._unsettled.append((line, question, answer._replace(cursor=None) if repeats else answer, unseen))
            hits.setdefault(line.engine.name, []).extend(answer.hits)
            on_answer()
        return [lead for name, found in hits.items() for lead in leads_from(found, name)] if hits else None

    def settle(self) -> None:
        """Once a batch's hits have been fetched: credit each query with the hosts that proved to be in the language."""
        for line, question, answer, unseen in self._unsettled:
            new, known = self.yields.proven(unseen.hosts, question.language)
            has_pages = any(self.yields.proven(unseen.hosts_of_pages, question.language))
            self._planners[line].learn(question, Outcome(answer.cursor, len(answer.hits), new, known, has_pages))
        self._unsettled.clear()
        self._records |= {line.engine.name: planner.saved() for line, planner in self._planners.items()}
        self._collection.set_note(QUERY_RECORDS, self._records)

    def _saved_files(self, paths: Iterable[Path]) -> Iterator[Path]:
        for path in paths:
            if not path.is_dir():
                yield path
            elif files := sorted(file for file in path.iterdir() if file.suffix.lower() in SAVED_ENDINGS):
                yield from files
            else:
                self._problems.add(str(path), "it holds no saved page")
