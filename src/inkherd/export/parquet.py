"""Write records as Parquet. Importing this needs the `parquet` extra."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any, BinaryIO

from inkherd.errors import needs_extra
from inkherd.export.fields import MOMENT, TYPES, FieldType, Record

with needs_extra("parquet", "Parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

# A row group is held in memory, by us and by each reader.
_GROUP_CHARACTERS = 4_000_000
_GROUP_ROWS = 5000


def write(records: Iterable[Record], stream: BinaryIO, compression: str | None) -> None:
    schema = pa.schema({name: _arrow_type(kind) for name, kind in TYPES.items()})
    with pq.ParquetWriter(stream, schema, compression=compression or "zstd") as writer:
        group, characters = [], 0
        for record in records:
            day, moment = record["date"], datetime.fromisoformat(record["fetched_at"])
            group.append(record | {"date": day and date.fromisoformat(day), "fetched_at": moment})
            characters += len(record["text"]) + len(record["original_text"] or "")
            if characters >= _GROUP_CHARACTERS or len(group) >= _GROUP_ROWS:
                writer.write_table(pa.Table.from_pylist(group, schema))
                group, characters = [], 0
        if group:
            writer.write_table(pa.Table.from_pylist(group, schema))


def _arrow_type(kind: FieldType | dict[str, str]) -> Any:
    if isinstance(kind, list):
        return pa.list_(_arrow_type(kind[0]))
    if isinstance(kind, dict):
        return pa.struct({name: _arrow_type(member) for name, member in kind.items()})
    return pa.timestamp("s", "UTC") if kind == MOMENT else pa.type_for_alias(kind)
