"""Hosts: whose turn it is, who rests and why, and their robots.txt."""

from collections.abc import Iterable
from typing import NamedTuple

from inkherd import urls
from inkherd.store.database import Database

HELD = 1e18
"""The due time of a host that this run leaves alone."""


class Host(NamedTuple):
    id: int
    name: str
    domain: str
    priority: float
    failures: int
    """In a row."""


class Rest(NamedTuple):
    due: float | None
    failures: int = 0
    waits_for: str | None = None


class Hosts:
    def __init__(self, database: Database) -> None:
        self._db = database

    def identify(self, name: str) -> tuple[int, str]:
        """The id and domain of a host, which is added if new."""
        host = self._db.host_id(name)
        return host, self._db.read("SELECT domain FROM host WHERE id = ?", (host,)).fetchone()[0]

    def ready(self, now: float, limit: int) -> list[Host]:
        """Hosts with something to fetch and no need to rest, best first."""
        if self._db.read("SELECT 1 FROM host WHERE due <= ?", (now,)).fetchone():
            self._db.write("UPDATE host SET due = NULL WHERE due <= ?", (now,))
        query = """SELECT id, name, domain, priority, failures FROM host INDEXED BY host_ready
                   WHERE due IS NULL AND priority IS NOT NULL ORDER BY priority DESC LIMIT ?"""
        return list(map(Host._make, self._db.read(query, (limit,))))

    def next_due(self, before: float, most_failures: int) -> float | None:
        """When the next host that is worth waiting for ends its rest."""
        query = "SELECT due FROM host WHERE due < ? AND priority IS NOT NULL AND failures <= ? ORDER BY due"
        row = self._db.read(query, (before, most_failures)).fetchone()
        return row[0] if row else None

    def best_due(self, before: float) -> float:
        """The highest priority among healthy hosts whose rest ends soon."""
        query = "SELECT max(priority) FROM host WHERE due < ? AND failures = 0"
        return self._db.read(query, (before,)).fetchone()[0] or 0.0

    def postponed(self) -> int:
        """How many hosts have URLs queued and are resting."""
        query = "SELECT count(*) FROM host WHERE due < ? AND priority IS NOT NULL"
        return int(self._db.read(query, (HELD,)).fetchone()[0])

    def set_priority(self, host: int, priority: float | None) -> None:
        self._db.write("UPDATE host SET priority = ?2 WHERE id = ?1 AND priority IS NOT ?2", (host, priority))

    def rest(self, host: int, rest: Rest) -> None:
        self._db.write("UPDATE host SET due = ?, failures = ?, waits_for = ? WHERE id = ?", (*rest, host))

    def record_contact(self, host: int, *, reachable: bool, address: str | None = None) -> None:
        update = "UPDATE host SET reachable = ?, address = coalesce(?, address) WHERE id = ?"
        self._db.write(update, (reachable, address, host))

    def release_held(self) -> None:
        self._db.write("UPDATE host SET due = NULL, waits_for = NULL WHERE due = ?", (HELD,))

    def pardon(self, reasons: Iterable[str]) -> None:
        """End the rests that these failures caused."""
        for reason in reasons:
            self._db.write("UPDATE host SET due = NULL, failures = 0 WHERE due > 0 AND waits_for = ?", (reason,))

    def is_reachable(self, host: int) -> bool:
        return bool(self._db.read("SELECT reachable FROM host WHERE id = ?", (host,)).fetchone()[0])

    def witnesses(self, before: float, limit: int) -> list[tuple[int, str, float]]:
        """Hosts that answered lately and may soon be asked again: id, origin and due time."""
        query = "SELECT id, coalesce(due, 0) FROM host WHERE name = ? AND failures = 0 AND coalesce(due, 0) < ?"
        origins = self._db.read("SELECT origin FROM robots ORDER BY rowid DESC LIMIT 200").fetchall()
        rows = ((origin, self._db.read(query, (urls.host_of(origin), before)).fetchone()) for (origin,) in origins)
        return [(row[0], origin, row[1]) for origin, row in rows if row][:limit]

    def robots(self, origin: str) -> tuple[str, float] | None:
        """The rules, and when they were fetched."""
        row = self._db.read("SELECT rules, fetched_at FROM robots WHERE origin = ?", (origin,)).fetchone()
        return (row[0], row[1]) if row else None

    def set_robots(self, origin: str, rules: str, now: float) -> None:
        self._db.write("INSERT OR REPLACE INTO robots VALUES (?, ?, ?)", (origin, rules, now))
