"""What the index holds of a document, and the clauses that match it.

A Tibetan word is a phrase of common syllables, and checking their positions in most documents is slow. So each pair
of neighbouring keys is a term too: most words are then one term, and longer phrases are made of rare ones.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from itertools import chain, pairwise

import tantivy
from tantivy import FieldType, Occur
from tantivy import Query as Clause

from inkherd import languages, urls
from inkherd.model import Document
from inkherd.search import vocabulary
from inkherd.search.keys import Phrase, keys_of, keys_of_tokens, tokens_of
from inkherd.search.records import Query
from inkherd.store.choices import roots_meant

LAYOUT = 3
"""Raise it when a document would be indexed in another way: the index is then rebuilt."""
PAIR_JOINER = "+"
TITLE_WEIGHT = 1.5
NEIGHBOUR_WEIGHT = 0.5


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name, detail in {"keys": "freq", "pairs": "position", "title": "position", vocabulary.FIELD: "basic"}.items():
        builder.add_text_field(name, tokenizer_name="whitespace", index_option=detail)
    for name in ("language", "site", "topic", "encoding", "state"):
        builder.add_text_field(name, stored=name == "state", tokenizer_name="raw", index_option="basic")
    for name in ("id", "set"):
        builder.add_integer_field(name, indexed=True, fast=True)
    builder.add_integer_field("day", fast=True)
    return builder.build()


SCHEMA = _schema()


def pairs_of(keys: Sequence[str]) -> list[str]:
    return _joined_pairs(keys).split()


def _joined_pairs(keys: Sequence[str]) -> str:
    # Filled by slices, which is five times as fast as joining pair by pair.
    parts = ["", PAIR_JOINER, "", " "] * (len(keys) - 1)
    parts[::4], parts[2::4] = keys[:-1], keys[1:]
    return "".join(parts)


def set_of(document: Document) -> int:
    """A number that duplicates share."""
    return document.duplicate_of or document.id


def entry_of(document: Document) -> tantivy.Document:
    title, tokens = keys_of(document.title), tokens_of(f"{document.title}\n{document.text}")
    keys = keys_of_tokens(tokens)
    entry = tantivy.Document()
    entry.add_text("keys", " ".join(keys))
    entry.add_text("pairs", _joined_pairs(keys))
    entry.add_text("title", " ".join(title))
    entry.add_text(vocabulary.FIELD, vocabulary.terms_of(tokens, document.language))
    entry.add_text("language", document.language)
    entry.add_text("site", urls.bare(document.site or ""))
    entry.add_text("encoding", (document.encoding or "").casefold())
    for topic in document.topics:
        entry.add_text("topic", topic.casefold())
    entry.add_integer("id", document.id)
    entry.add_integer("set", set_of(document))
    day = date.fromisoformat(document.date) if document.date else datetime.fromtimestamp(document.fetched_at, UTC)
    entry.add_integer("day", day.toordinal())
    return entry


def term(field: str, value: str) -> Clause:
    return Clause.term_query(SCHEMA, field, value, "freq")


def among(field: str, values: Iterable[object]) -> Clause:
    """Matches any of the values, and adds nothing to the score."""
    return Clause.const_score_query(Clause.term_set_query(SCHEMA, field, list(values)), 0)


def combined(required: Iterable[Clause], optional: Iterable[Clause] = ()) -> Clause:
    """Matches what all the required clauses match. The optional ones only add to the score."""
    return Clause.boolean_query([*((Occur.Must, one) for one in required), *((Occur.Should, one) for one in optional)])


def terms_of(phrase: Phrase) -> list[tuple[str, str]]:
    """The fields and terms that every document with the phrase has."""
    return [("pairs", pair) for pair in pairs_of(phrase)] or [("keys", phrase[0])]


def matching(phrases: Iterable[Phrase], filters: Iterable[Clause] = ()) -> Clause:
    """Matches the documents that have all the phrases, in their title or text, and pass the filters."""
    return combined([*map(_containing, phrases), *filters])


def _containing(phrase: Phrase) -> Clause:
    return _in_order("pairs", pairs_of(phrase)) if len(phrase) > 1 else term("keys", phrase[0])


def bonuses(phrases: Sequence[Phrase]) -> list[Clause]:
    """For words in the title, and for words that stand together as they do in the query."""
    in_title = [Clause.boost_query(_in_order("title", phrase), TITLE_WEIGHT) for phrase in phrases]
    together = [_containing((first[-1], second[0])) for first, second in pairwise(phrases)]
    return in_title + [Clause.boost_query(clause, NEIGHBOUR_WEIGHT) for clause in together]


def filters(query: Query, searcher: tantivy.Searcher) -> list[Clause]:
    clauses = [among(field, chain(*chosen.values())) for field, chosen in _choices(query, searcher).items() if chosen]
    if query.since or query.until:
        first, last = query.days
        days = Clause.range_query(SCHEMA, "day", FieldType.Integer, first.toordinal(), last.toordinal())
        clauses.append(Clause.const_score_query(days, 0))
    return clauses


def unmet(query: Query, searcher: tantivy.Searcher) -> list[tuple[str, str]]:
    return [
        (field, typed)
        for field, chosen in _choices(query, searcher).items()
        for typed, values in chosen.items()
        if not searcher.search(among(field, values), 1, count=False).hits
    ]


def _choices(query: Query, searcher: tantivy.Searcher) -> dict[str, dict[str, list[str]]]:
    """For each field, what was typed and the terms that it stands for."""
    return {
        "language": {name: [languages.find(name).tag] for name in query.languages},
        "topic": {topic: [_folded(topic)] for topic in query.topics},
        "encoding": {encoding: [_folded(encoding)] for encoding in query.encodings},
        "site": {address: _roots(address, searcher) for address in query.sites},
    }


def _in_order(field: str, terms: Sequence[str]) -> Clause:
    # tantivy panics on a phrase of one term.
    return Clause.phrase_query(SCHEMA, field, list(terms)) if len(terms) > 1 else term(field, terms[0])


def _folded(name: str) -> str:
    # Arguments that are not UTF-8 hold lone surrogates, which tantivy refuses.
    return name.strip().casefold().encode(errors="replace").decode()


def _roots(address: str, searcher: tantivy.Searcher) -> list[str]:
    if not (url := urls.from_user(address)):
        return []
    if searcher.doc_freq("site", urls.bare(url)) and "://" in address:
        return [urls.bare(url)]
    roots = [f"http://{site}" for site, _ in searcher.terms_with_prefix("site", "") if site]
    return list(map(urls.bare, roots_meant(url, roots)))
