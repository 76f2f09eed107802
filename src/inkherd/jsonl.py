"""A record as one line of JSON."""

import re

import orjson

# JSON allows these inside a string. But terminals obey C1 controls, and many readers end a line at U+2028 and U+2029.
_UNSAFE = {0xC2: re.compile(rb"\xc2[\x80-\x9f]"), 0xE2: re.compile(rb"\xe2\x80[\xa8\xa9]")}


def line(record: object) -> bytes:
    """UTF-8 that ends in a line feed, and holds nothing else that ends a line for any reader or steers a terminal."""
    data = orjson.dumps(
        record, default=dict, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    )
    for first_byte, unsafe in _UNSAFE.items():
        if first_byte in data:  # One byte is found many times faster than a pattern.
            data = unsafe.sub(lambda mark: b"\\u%04x" % ord(mark[0].decode()), data)
    return data
