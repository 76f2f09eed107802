"""Read a collection as it is exported: selected, filtered, masked and counted."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from inkherd import languages
from inkherd.export.fields import Record, record_of
from inkherd.export.masking import masker
from inkherd.export.quality import Quality
from inkherd.export.selecting import resolve
from inkherd.model import Document, Selection
from inkherd.store import Collection


@dataclass(frozen=True, kw_only=True)
class Treatment:
    """What is done to the selected documents."""

    quality: Quality = field(default_factory=Quality)
    mask: bool = True
    """Replace e-mail addresses and phone numbers."""
    segmented: bool = False
    """Put spaces between the words of `text`, in a language that is written without them."""


@dataclass
class Report:
    """What an export holds and what it left out. Each stored page is counted once, in `documents` or `dropped`."""

    documents: int = 0
    characters: int = 0
    languages: Counter[str] = field(default_factory=Counter)
    encodings: Counter[str] = field(default_factory=Counter)
    sites: Counter[str] = field(default_factory=Counter)
    topics: Counter[str] = field(default_factory=Counter)
    days: set[int] = field(default_factory=set)
    """When the documents were fetched, in days since 1970."""
    dropped: Counter[str] = field(default_factory=Counter)
    masked: Counter[str] = field(default_factory=Counter)
    """By kind: `email` and `phone`."""
    is_masked: bool = True
    files: tuple[Path, ...] = ()
    """The data and its card, unless the export went to a stream."""

    def add(self, document: Document) -> None:
        self.documents += 1
        self.characters += len(document.text)
        self.languages[document.language] += 1
        self.encodings[document.encoding] += 1
        self.sites[document.site] += 1
        for topic in document.topics:
            self.topics[topic] += 1
        self.days.add(int(document.fetched_at // 86400))


def records(
    collection: Collection, selection: Selection | None = None, *, treatment: Treatment | None = None
) -> Iterator[Record]:
    """The records that JSON Lines would hold, one at a time."""
    resolved = resolve(collection, selection or Selection())
    return map(record_of, documents(collection, resolved, treatment or Treatment(), Report()))


def documents(collection: Collection, selection: Selection, treatment: Treatment, report: Report) -> Iterator[Document]:
    """The documents of a resolved selection. The report is complete when they have all been read."""
    mask = masker(collection, report.masked)
    segmenters = {tag: language.words for tag, language in languages.known().items() if treatment.segmented}
    report.dropped.update(collection.corpus.left_out(selection))
    for stored in _in_loadable_order(collection, selection, treatment.quality):
        if reason := treatment.quality.fault(stored):
            report.dropped[reason] += 1
            continue
        document = mask(stored) if treatment.mask else stored
        if words := segmenters.get(document.language):
            document = replace(document, text=words.segment(document.text))
        report.add(document)
        yield document


def _in_loadable_order(collection: Collection, selection: Selection, quality: Quality) -> Iterator[Document]:
    """By id, after a few documents that between them fill every optional field that any document fills.

    Arrow, and so Hugging Face `datasets`, takes the types of JSON from the first rows, and fails later on a field that
    was null or empty in all of those.
    """
    first: set[int] = set()
    shown: set[str] = set()
    for document_id, filled in collection.corpus.filled_fields(selection):
        if (
            not filled <= shown
            and (document := collection.corpus.document(document_id))
            and not quality.fault(document)
        ):
            first.add(document_id)
            shown |= filled
            yield document
    yield from (document for document in collection.corpus.documents(selection) if document.id not in first)
