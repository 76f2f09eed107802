"""Write a file so that it appears whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from inkherd.errors import InkherdError

_BUFFER_BYTES = 1 << 20


@contextmanager
def whole(path: Path) -> Iterator[BinaryIO]:
    """A file that takes its name, and replaces an older one, only when the block has ended well."""
    final = path.resolve()
    draft = final.with_name(f".inkherd-{os.urandom(6).hex()}.part")
    try:
        final.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb", _BUFFER_BYTES) as stream:
            with suppress(FileNotFoundError):
                shutil.copymode(final, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(final)
    except OSError as error:
        cause = "part of its path is a file" if isinstance(error, FileExistsError) else error.strerror or error
        raise InkherdError(f"Cannot write {path}: {cause}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
