"""The fields of an exported record. Each has one type in every row, so that column stores can load them."""

from typing import Any

from inkherd.model import UNICODE, UNKNOWN_LEGACY, Document
from inkherd.times import timestamp

Record = dict[str, Any]
FieldType = str | list[str] | list[dict[str, str]]
"""An Arrow type's name; or a list of those; or a list of structures of those."""

MOMENT = "timestamp[s, tz=UTC]"
TYPES: dict[str, FieldType] = {
    "id": "int64",
    "url": "string",
    "site": "string",
    "language": "string",
    "encoding": "string",
    "conversion": "string",
    "confidence": "float64",
    "shares": [{"language": "string", "share": "float64"}],
    "title": "string",
    "date": "date32",
    "text": "string",
    "original_text": "string",
    "topics": ["string"],
    "scores": [{"topic": "string", "score": "float64"}],
    "fetched_at": MOMENT,
    "digest": "string",
    "duplicate_of": "int64",
}


def record_of(document: Document) -> Record:
    return {
        "id": document.id,
        "url": document.url,
        "site": document.site,
        "language": document.language,
        "encoding": document.encoding,
        "conversion": "none" if document.encoding in (UNICODE, UNKNOWN_LEGACY) else f"{document.encoding}-to-unicode",
        "confidence": float(document.confidence),
        "shares": [{"language": tag, "share": float(share)} for tag, share in document.shares.items()],
        "title": document.title,
        "date": document.date,
        "text": document.text,
        "original_text": document.original_text,
        "topics": list(document.topics),
        "scores": [{"topic": topic, "score": float(score)} for topic, score in document.scores.items()],
        "fetched_at": timestamp(document.fetched_at),
        "digest": document.digest,
        "duplicate_of": document.duplicate_of,
    }
