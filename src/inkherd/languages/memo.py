"""A bounded cache that is as fast as a dictionary."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")

MAX_ENTRIES = 1 << 16
MAX_KEY_LENGTH = 64


class Memo(dict[str, Value]):
    """`memo[word]` computes a value once. Twice as fast as `lru_cache`, which matters at one look-up a word."""

    def __init__(self, compute: Callable[[str], Value], size: int = MAX_ENTRIES) -> None:
        super().__init__()
        self._size = size
        self._compute = compute

    def __missing__(self, key: str) -> Value:
        value = self._compute(key)
        if len(key) <= MAX_KEY_LENGTH:
            if len(self) >= self._size:
                self.clear()
            self[key] = value
        return value
