"""A local file as a capture."""

from pathlib import Path

from inkherd.errors import InkherdError, cannot_read
from inkherd.model import MAX_BODY_BYTES, Capture


def capture_of_file(path: Path) -> Capture:
    try:
        with path.open("rb") as file:
            body = file.read(MAX_BODY_BYTES + 1)
        modified = path.stat().st_mtime
    except OSError as error:
        raise InkherdError(cannot_read(error, path)) from error
    if len(body) > MAX_BODY_BYTES:
        raise InkherdError(f"{path} is larger than a page may be ({MAX_BODY_BYTES >> 20} MiB).")
    content_type = "text/plain" if path.suffix.lower() in (".txt", ".text") else "text/html"
    return Capture(path.resolve().as_uri(), body, modified, content_type)
