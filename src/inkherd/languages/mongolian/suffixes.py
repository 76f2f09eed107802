"""The suffixes that are written apart from their stem."""

from pathlib import Path

_ROWS = [line.split("\t") for line in Path(__file__).with_name("suffixes.tsv").read_text("utf-8").splitlines()[1:]]

SUFFIXES = tuple(suffix for suffix, _ in _ROWS)
ENDINGS = frozenset(suffix for suffix, kind in _ROWS if kind == "ending")
"""Case, number and possession. The rest are particles, or look like a word that is commoner than they are."""
