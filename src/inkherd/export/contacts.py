"""Find e-mail addresses and phone numbers. Patterns read the skeleton; only the words around a number need the text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inkherd.export import cues

_AT_SIGNS = (b"@", b"%40", b"[at]", b"(at)")
_FROM_AT_SIGN = re.compile(
    rb"(?: ?@ |@|%(?:25)?40| ?[\[(]at[\])] ?)(?:[a-z0-9-]{1,63}\.){1,8}"
    rb"(?!(?:png|jpe?g|gif|webp|svg|css|js|s?html?|php)\b)[a-z]{2,24}"
)
# It never starts inside a URL's percent escape.
_MAILBOX = re.compile(rb"(?<!%)(?<!%[0-9a-f])[a-z0-9_](?:[a-z0-9_.+'-]|%2[be])*\Z")
_LONGEST_MAILBOX = 64

_NUMBER_SEPARATORS = b" ().-"
_ALL_NINES = bytes.maketrans(b"012345678", b"9" * 9)
_NUMBER = re.compile(
    rb"""(?=[\d(+])(?<!\d)(?<!\d\.)(?:
      (?P<certain>
          (?:\(?\+\ ?|\(?00(?=86|91|97[567]))[1-9](?:[\ ().-]{0,3}\d){9,10}\d{0,4}(?:-\d{1,4}){0,2}  # with a country code
        | (?:86[\ -]?)?1[3-9]\d[\ -]{1,2}\d{4}[\ -]{0,2}\d{4}                # a Chinese mobile, in groups
        | (?:\(0[1-9]\d{1,3}\)\ ?|0[1-9]\d{1,3}\ ?-{1,2}\ ?)\d{3,4}[\ -]?\d{3,4}  # with an area code
        | (?:\([2-9]\d\d\)\ ?|[2-9]\d\d-)\d{3}-\d{4}                       # North America, and China's 400 and 800
      )
    | (?P<likely>
          (?:86[\ -]?)?1[3-9]\d{9} | 1[3-9]\d\ \d{3}\ \d{5}                # a Chinese mobile
        | [6-9]\d{4}[\ -]?\d{5}                                           # an Indian or Nepalese mobile
        | 0[1-9]\d{8,10} | 0[1-9]\d{1,3}\ (?:\d{6,8}|\d{3,4}\ \d{4})       # with an area code
      )
    | (?P<possible>\d{7,13} | \(?\d{1,5}\)?(?:[\ .-]\d{2,8}){1,4}?(?<=[\d\ .()-]{8}))
    )(?!\d)(?(possible)(?:-\d{2,5}(?!\d))*)""",
    re.VERBOSE,
)
_DATE_OR_AMOUNT = re.compile(
    rb"""\(?(?: (?:1\d|20)\d\d(?:[ .-](?:1\d|20)\d\d|[ .-][01]?\d(?:[ .-][0-3]?\d)?)  # years, or a date
           | [0-3]?\d[ .-][0-3]?\d[ .-](?:19|20)\d\d
           | [1-9]\d{0,2}(?:[ .]\d{3})+ | \d+\.\d+                                  # thousands, or a fraction
        )(?![\d-])""",
    re.VERBOSE,
)
_PART_OF_CODE = re.compile(rb"(?:[a-z_]|\d-|(?://|www\.)[!-~]*)\Z")
_CODE_GOES_ON = re.compile(rb"[a-z_%]|[.,]\d{1,3}(?!\d)")
_LIST_GOES_ON = re.compile(r"[\s/,;，；、།᠂()（）-]{1,8}")
_NOT_DIGITS = bytes(byte for byte in range(128) if not chr(byte).isdigit())
_CONTEXT = 100


class Span(NamedTuple):
    start: int
    end: int
    kind: str


def emails(skeleton: bytes) -> Iterator[Span]:
    if not any(sign[0] in skeleton and sign in skeleton for sign in _AT_SIGNS):
        return
    done = 0
    for domain in _FROM_AT_SIGN.finditer(skeleton):
        if mailbox := _MAILBOX.search(skeleton, max(done, domain.start() - _LONGEST_MAILBOX), domain.start()):
            done = domain.end()
            yield Span(mailbox.start(), done, "email")


def phones(text: str, skeleton: bytes, known: set[bytes]) -> Iterator[Span]:
    """`known` holds the digits of numbers that the document has shown to be phones, and gains those found here."""
    if b"9999999" not in skeleton.translate(_ALL_NINES, _NUMBER_SEPARATORS):
        return
    place, last_end = 0, None
    while number := _NUMBER.search(skeleton, place):
        start, end = number.span()
        digits = number[0].translate(None, _NOT_DIGITS)
        listed = last_end is not None and _LIST_GOES_ON.fullmatch(text, last_end, start) is not None
        if len(digits) >= 7 and (digits in known or _is_phone(text, number, listed=listed)):
            known.add(digits)
            place = last_end = end
            unclosed = number[0].count(b"(") > number[0].count(b")") and number[0].startswith(b"(")
            yield Span(start + unclosed, end, "phone")
        else:
            place = start + 1  # A phone may begin at a later group of these digits.


def _is_phone(text: str, number: re.Match[bytes], *, listed: bool) -> bool:
    (start, end), skeleton = number.span(), number.string
    context = max(0, start - _CONTEXT)
    if number["possible"] and _DATE_OR_AMOUNT.match(skeleton, start):
        return False
    before, after = text[context:start], text[end : end + _CONTEXT]
    if listed or cues.announces_phone(before):
        return not (number["possible"] and cues.is_amount("", after))
    if number["possible"] or cues.is_reference(before, after):
        return False
    if _PART_OF_CODE.search(skeleton, context, start) and number[0][:1].isdigit():
        return False
    if number["certain"]:
        return not (number[0][:1] in b"(+" and cues.is_amount("", after))
    return not (number[0].endswith(b"00000") or _CODE_GOES_ON.match(skeleton, end) or cues.is_amount(before, after))
