"""Export a collection to a file, a folder or a stream."""

import os
from contextlib import ExitStack
from dataclasses import replace
from typing import BinaryIO, cast

from inkherd.errors import InkherdError
from inkherd.export import card, files, formats
from inkherd.export.reading import Report, Treatment, documents
from inkherd.export.selecting import resolve
from inkherd.model import Selection
from inkherd.store import Collection
from inkherd.wholefile import whole


def export(
    collection: Collection,
    target: str | os.PathLike[str] | BinaryIO,
    selection: Selection | None = None,
    *,
    treatment: Treatment | None = None,
    output_format: str | None = None,
    compression: str | None = None,
) -> Report:
    """Write the selected documents. A file or folder also gets a dataset card, and appears whole or not at all.

    The format is `jsonl`, `parquet`, `text` or `warc`, and the compression `gzip` or `zstd`. Both follow the file's
    name unless they are given. WARC holds the original bytes, so it is never masked.
    """
    selection, treatment = resolve(collection, selection or Selection()), treatment or Treatment()
    if isinstance(target, str | os.PathLike):
        places = files.places(target, output_format, compression, collection.folder)
        chosen = places.format
    else:
        places, chosen = None, formats.choose(output_format, compression)
    if chosen.name == "warc":
        if treatment.segmented:
            raise InkherdError("WARC holds the original bytes, which cannot be segmented: choose another format.")
        treatment = replace(treatment, mask=False)
    report = Report(is_masked=treatment.mask)
    with ExitStack() as stack:
        if places is None:
            stream = cast(BinaryIO, target)
        elif places.card is None:
            stream = stack.enter_context(places.data.open("ab"))
        else:
            card_stream = stack.enter_context(whole(places.card))
            stream = stack.enter_context(whole(places.data))
        formats.write(documents(collection, selection, treatment, report), stream, chosen, collection)
        stream.flush()
        if places and places.card:
            name = places.data.relative_to(places.card.parent).as_posix()
            text = card.render(
                report, selection, treatment, format_name=chosen.name, file_name=name, size=stream.tell()
            )
            card_stream.write(text.encode(errors="replace"))
            card_stream.flush()
            report.files = (places.data, places.card)
    return report
