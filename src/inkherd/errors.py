"""The one error that users are meant to see, and the sentences that many parts say with it."""

from collections.abc import Iterable, Iterator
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


def unknown(kind: str, name: object, choices: Iterable[str]) -> InkherdError:
    return InkherdError(f'Unknown {kind} "{name}": choose from {", ".join(choices)}.')


def require_share(value: float, what: str) -> None:
    if not 0 <= value <= 1:
        raise InkherdError(f"The {what} is a share, from 0 to 1.")


def cannot_read(error: OSError, name: object = "") -> str:
    """A sentence. `name` serves if the error names no file."""
    return f"Cannot read {error.filename or name}: {error.strerror}."
