"""Where an export's files go."""

import os
from pathlib import Path
from typing import NamedTuple

from inkherd.errors import InkherdError
from inkherd.export import card, formats
from inkherd.export.formats import Format


class Places(NamedTuple):
    data: Path
    card: Path | None
    """None when the data goes to a device or a pipe."""
    format: Format


def places(target: str | os.PathLike[str], name: str | None, compression: str | None, collection: Path) -> Places:
    """A folder gets the layout of a Hugging Face dataset. A file gets its card beside it."""
    typed, path = os.fspath(target), Path(target)
    if not typed:
        raise InkherdError("The name of the output is empty.")
    if path.is_dir() or typed.endswith(("/", os.sep)):
        chosen, readme = formats.choose(name, compression), path / "README.md"
        if readme.exists() and card.SIGNATURE.encode() not in readme.read_bytes():
            raise InkherdError(f"The dataset card would replace {readme}: name a file, or another folder.")
        data = path / "data" / f"documents{chosen.ending}"
        # It would be shared with the folder, under a card that is not true of it: it may be unmasked.
        if older := next((other for other in data.parent.glob("documents.*") if other != data), None):
            raise InkherdError(f"{older} is an export in another format: delete it, or name another folder.")
        return Places(data, readme, chosen)
    beside = path.with_name(path.name + ".card.md")
    if path.exists() and not beside.exists() and path.resolve().is_relative_to(collection.resolve()):
        raise InkherdError(f"{path} is part of the collection: export to another file.")
    return Places(path, None if _is_device(path) else beside, formats.choose(name, compression, path.name))


def _is_device(path: Path) -> bool:
    """/dev/stdout is one even when the shell has pointed it at a file."""
    return path.exists() and (not path.is_file() or path.parent.as_posix() in ("/dev", "/dev/fd"))
