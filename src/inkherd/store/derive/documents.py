"""Keep the derived tables true: a domain's sites and documents, and then duplicates across all domains."""

import json
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkherd import duplicates, languages, urls
from inkherd.model import UNICODE
from inkherd.store.corpus import without_lines
from inkherd.store.derive import repeats, roots, sites
from inkherd.store.derive.sites import Member
from inkherd.store.labels import SiteLabel

_BATCH_CHARACTERS = 50_000
_KEPT_CHARACTERS = 2_000_000
_MEMBERS = """
    SELECT p.id, p.url, p.revision, kind, language, encoding, confidence, coalesce(l.topics, p.topics), filings,
           first_seen, fetched_at
    FROM host h JOIN page p ON p.host = h.id LEFT JOIN page_label l ON l.url = p.url WHERE h.domain = ?
"""


class _Row(NamedTuple):
    """What decides a document. When any of it changes, the document has a new revision."""

    page_revision: int
    site: str | None
    language: str | None
    topics: str
    reason: str | None
    dropped: str | None


_ROW = ", ".join(_Row._fields)


class _Held(NamedTuple):
    row: _Row
    characters: int
    lines: bytes | None


class _Changed(NamedTuple):
    id: int
    row: _Row
    text: str
    lines: bytes | None


def derive_domain(db: sqlite3.Connection, domain: str, revision: int) -> None:
    members = [Member(*row) for row in db.execute(_MEMBERS, (domain,))]
    query = f"SELECT id, characters, lines, {_ROW} FROM document WHERE domain = ? AND page_revision"
    held = {row[0]: _Held(_Row(*row[3:]), row[1], row[2]) for row in db.execute(query, (domain,))}
    labels = _labels(db, domain)
    db.execute("DELETE FROM site WHERE domain = ?", (domain,))
    for (root, language), group in _by_site(db, domain, members, labels).items():
        ruling = labels.get(urls.bare(root)) if root else None
        reason = "rejected-site" if ruling and ruling.ruling in ("rejected", "removed") else None
        reason = reason or (None if language in languages.known() else "other-language")
        _derive_documents(db, group, held, (domain, revision), _Row(0, root, language, "", reason, None))
        if root and not reason:
            facts = json.dumps(sites.facts_of(db, root, group))
            db.execute("INSERT INTO site VALUES (?, ?, ?, ?)", (root, language, domain, facts))
    for page_id in held.keys() - {member.id for member in members}:
        tombstone = (
            "INSERT OR REPLACE INTO document (id, domain, revision, page_revision, reason) VALUES (?, ?, ?, 0, ?)"
        )
        db.execute(tombstone, (page_id, domain, revision, "deleted"))


def _labels(db: sqlite3.Connection, domain: str) -> dict[str, SiteLabel]:
    rows = db.execute("SELECT root, url, ruling, language FROM site_label WHERE instr(url, ?)", (domain,))
    return {root: SiteLabel(*label) for root, *label in rows if urls.domain_of(urls.hostname(label[0])) == domain}


def _by_site(
    db: sqlite3.Connection, domain: str, members: Sequence[Member], labels: dict[str, SiteLabel]
) -> dict[tuple[str | None, str | None], list[Member]]:
    added = {root: label for root, label in labels.items() if label.ruling == "added" and label.language}
    levels = sites.levels_of(db, domain, members) | {root: str(label.language) for root, label in added.items()}
    collected = [(member.url, str(member.language)) for member in members if member.language in languages.known()]
    root_of = roots.assign(collected, levels)
    groups: dict[tuple[str | None, str | None], list[Member]] = defaultdict(list)
    for member in members:
        root = root_of.get(member.url)
        label = labels.get(urls.bare(root)) if labels and root else None
        groups[root, label.language if label and label.ruling == "corrected" else member.language].append(member)
    listed = {urls.bare(root) for root, _ in groups if root}
    groups.update({(label.url, label.language): [] for root, label in added.items() if root not in listed})
    return groups


def _derive_documents(
    db: sqlite3.Connection, group: Sequence[Member], held: dict[int, _Held], stamp: tuple[str, int], shared: _Row
) -> None:
    fingerprints, texts = _fingerprints(db, group, held)
    # A folder of files is no site: what its texts share is part of them.
    repeated = repeats.repeated_lines(fingerprints) if stamp[0] else {}
    batch: list[_Changed] = []
    characters = 0
    for member in group:
        numbers, lines = repeated.get(member.id), fingerprints.get(member.id)
        own = "no-main-text" if not lines else "repeated-text" if numbers and 8 * len(numbers) == len(lines) else None
        dropped = json.dumps(numbers) if numbers else None
        row = _Row(member.revision, shared.site, shared.language, member.topics, shared.reason or own, dropped)
        if (known := held.get(member.id)) and known.row == row:
            member.characters = known.characters
            continue
        text = "" if row.reason else texts.pop(member.id, "") or _text(db, member.id)
        text = without_lines(text, dropped) if dropped else text
        member.characters = len(text)
        batch.append(_Changed(member.id, row, text, lines))
        if (characters := characters + len(text)) > _BATCH_CHARACTERS:
            _write(db, batch, stamp)
            batch, characters = [], 0
    _write(db, batch, stamp)


def _fingerprints(
    db: sqlite3.Connection, group: Sequence[Member], held: dict[int, _Held]
) -> tuple[dict[int, bytes], dict[int, str]]:
    """Each article's lines by id; and, to save reading them twice, as many of the new texts as there is room for."""
    fingerprints, texts, room = {}, {}, _KEPT_CHARACTERS
    for member in (member for member in group if member.kind == "article"):
        known = held.get(member.id)
        if known and known.lines and known.row.page_revision == member.revision:
            fingerprints[member.id] = known.lines
            continue
        text = _text(db, member.id)
        fingerprints[member.id] = repeats.fingerprint(text)
        if (room := room - len(text)) > 0:
            texts[member.id] = text
    return fingerprints, texts


def _write(db: sqlite3.Connection, batch: Sequence[_Changed], stamp: tuple[str, int]) -> None:
    signatures = iter(duplicates.signatures([_hashes(text, str(row.language)) for _, row, text, _ in batch if text]))
    db.executemany(
        f"INSERT OR REPLACE INTO document (id, domain, revision, characters, lines, signature, {_ROW})"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (page, *stamp, len(text), lines, next(signatures) if text else None, *row)
            for page, row, text, lines in batch
        ],
    )


def _text(db: sqlite3.Connection, page_id: int) -> str:
    query = "SELECT iif(text = '', coalesce(original_text, ''), text) FROM page_text WHERE page = ?"
    return str(db.execute(query, (page_id,)).fetchone()[0])


def _hashes(text: str, language: str) -> NDArray[np.uint64]:
    hashes = languages.known()[language].terms.hashes(text)
    # An encoding without a table has no terms, but its words can still be compared.
    return hashes if len(hashes) else np.array([zlib.crc32(word.encode()) for word in text.split(" ")], np.uint64)


def regroup_duplicates(db: sqlite3.Connection, revision: int) -> None:
    """Each set is represented by a text that needed no conversion if it has one, and then by its longest."""
    ids, signatures, before = [], bytearray(), {}
    for page_id, signature, duplicate_of in db.execute(
        "SELECT id, signature, duplicate_of FROM document WHERE reason IS NULL"
    ):
        ids.append(page_id)
        signatures += signature
        if duplicate_of:
            before[page_id] = duplicate_of
    best = """SELECT d.id FROM document d JOIN page p ON p.id = d.id WHERE d.id IN (SELECT value FROM json_each(?))
              ORDER BY encoding != ?, characters DESC, length(url), url"""
    after = {}
    for group in duplicates.groups(signatures):
        members = [ids[position] for position in group]
        first = db.execute(best, (json.dumps(members), UNICODE)).fetchone()[0]
        after.update({member: first for member in members if member != first})
    db.executemany(
        "UPDATE document SET duplicate_of = ?, revision = ? WHERE id = ?",
        [
            (after.get(page), revision, page)
            for page in before.keys() | after.keys()
            if before.get(page) != after.get(page)
        ],
    )
