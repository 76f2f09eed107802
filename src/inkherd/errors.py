"""The one error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class InkherdError(Exception):
    """Something the user can put right. The message is one sentence that names the cause, or a line an argument."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wrap the import of an optional library, so that its absence names the extra that brings it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InkherdError(
            f'{purpose} needs the "{extra}" extra: run pip install ".[{extra}]" in the folder of inkherd.'
        ) from error
