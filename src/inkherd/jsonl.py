"""A record as one line of JSON."""

import orjson

# JSON allows these inside a string, but Python's `splitlines` and many editors end a line at them.
_LINE_BREAKS = [
    (mark.encode(), b"\\u%04x" % ord(mark)) for mark in "\N{NEXT LINE}\N{LINE SEPARATOR}\N{PARAGRAPH SEPARATOR}"
]


def line(record: object) -> bytes:
    """UTF-8 that ends in a line feed, and holds nothing else that any reader takes for the end of a line."""
    data = orjson.dumps(
        record, default=dict, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    )
    for mark, escape in _LINE_BREAKS:
        if mark[0] in data:  # One byte is found many times faster than three.
            data = data.replace(mark, escape)
    return data
