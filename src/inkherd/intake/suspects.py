"""The pages that were being analysed when a run died."""

import mmap
from pathlib import Path

MARKER_NAME = "analysing"
MARKER_BYTES = 4096
MOST_SUSPECTS = 200


class Suspects:
    """The URL in hand stands at the head of a mapped file, which outlives a crash or a kill. Earlier ones follow it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        held = path.read_bytes() if path.exists() else b""
        names = [*held[MARKER_BYTES:].splitlines(), held.partition(b"\0")[0]]
        self.urls = dict.fromkeys(filter(None, names[-MOST_SUSPECTS:]))
        self._save()
        with path.open("r+b") as file:
            self._marker = mmap.mmap(file.fileno(), MARKER_BYTES)

    def mark(self, url: bytes) -> None:
        self._marker[: len(url) + 1] = url + b"\0"

    def close(self) -> None:
        self._marker.close()
        self._save()

    def _save(self) -> None:
        self._path.write_bytes(bytes(MARKER_BYTES) + b"\n".join(self.urls))
