"""Find e-mail addresses and phone numbers. Patterns read the skeleton; only a number's neighbours need the text."""

import re
from collections.abc import Container, Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

from inkherd.export import cues

_AT_SIGNS = (b"@", b"%40", b"%2540", b"[at]", b"(at)")
_FROM_AT_SIGN = re.compile(
    rb"(?: ?@ |@|%(?:25)?40| ?[\[(]at[\])] ?)(?:[a-z0-9-]{1,63}\.){1,8}"
    rb"(?!(?:png|jpe?g|gif|webp|svg|css|js|s?html?|php)\b)[a-z]{2,24}"
)
# It never starts inside a URL's percent escape.
_MAILBOX = re.compile(rb"(?<!%)(?<!%[0-9a-f])[a-z0-9_](?:[a-z0-9_.+'-]|%2[be])*\Z")
_LONGEST_MAILBOX = 64

_FEWEST_DIGITS = 7
_ALL_NINES = bytes.maketrans(b"012345678", b"9" * 9)
# With every digit a nine, a search for one byte finds the few places where the slow pattern is worth trying.
_ENOUGH_DIGITS = re.compile(rb"9(?:[ ().-]*+9){%d,}+" % (_FEWEST_DIGITS - 1))
_LONGEST_PREFIX = len("(+ ")
_NOT_DIGITS = bytes(byte for byte in range(128) if not chr(byte).isdigit())
_NUMBER = re.compile(
    rb"""(?=[\d(+])(?<!\d)(?<!\d\.)(?:
      (?P<certain>  # grouped as only phone numbers are
          (?:\(?\+\ ?|\(?00(?=86|91|97[567]))[1-9](?:[ ().-]{0,3}\d){9}\d{0,5}  # with a country code
          (?:-\d{1,4}|\ (?!19|20)\d{3,4}(?!\d))?
        | (?:86[ -]?)?1[3-9]\d(?!\ (?:19|20)\d\d-(?:19|20))[ -]{1,2}\d{4}[ -]{0,2}\d{4}  # a Chinese mobile, not years
        | (?:86-)?(?:\(0[1-9]\d{1,3}\)\ ?|0[1-9]\d{1,3}\ ?-{1,2}\ ?)\d{3,4}[ -]?\d{3,4}  # with an area code
        | (?:1-)?(?:\([2-9]\d\d\)\ ?|[2-9]\d\d-)\d{3}-\d{4}                     # North America; China's 400 and 800
      )
    | (?P<likely>  # unless its neighbours make it an amount
          (?:86[ -]?)?1[3-9]\d{9} | 1[3-9]\d\ \d{3}\ \d{5}                      # a Chinese mobile
        | [6-9]\d{4}[ -]?\d{5}                                                  # an Indian or Nepalese mobile
        | 0[1-9]\d{8,10} | 0[1-9]\d{1,3}\ (?:\d{6,8}|\d{3,4}\ \d{4})            # with an area code
      )
    | (?P<possible>  # only if its neighbours call it a phone number
          (?:\d{7,14} | \(?\d{1,5}\)?(?:[ .-]\d{2,8}){1,4}?(?<=[\d ().-]{7}\d))
          (?:[.-]\d{2,8}(?!\d) | \ (?!19|20)\d{3,4}(?!\d)){0,2}
      )
    )(?!\d)""",
    re.VERBOSE,
)
_DATE_OR_AMOUNT = re.compile(
    rb"""\(?(?: (?:1\d|20)\d\d(?:[ .-](?:1\d|20)\d\d|[ .-][01]?\d[ .-][0-3]?\d.*)
           | [0-3]?\d[ .-][0-3]?\d[ .-](?:19|20)\d\d
           | [1-9][\d .]*[0 .]000 | \d+\.\d{1,2} | [1-9]\d{0,2}(?:\.\d{3})+ )""",
    re.VERBOSE,
)
_IN_URL = re.compile(rb"(?://|www\.)[\w%&+./:=?@#~-]*\Z|[\w%&+./:=?@#~-]{60}\Z")
_CODE_BEFORE = re.compile(rb"(?<=[a-z_])\d|(?<=\d-)\d")
_CODE_AFTER = re.compile(rb"[a-z_%]|[.,]\d{1,3}(?!\d)")
_BETWEEN_NUMBERS = re.compile(r"[\s/,;，；、།᠂()（）-]{1,8}")
_CONTEXT = 60


class Contact(NamedTuple):
    start: int
    end: int
    kind: Literal["email", "phone"]
    key: bytes
    """The same wherever, and in whatever digits, the contact is written."""


def find(text: str, skeleton: bytes, known: Container[bytes] = ()) -> list[Contact]:
    """In order, the longer first; they may overlap. A number with a `known` key needs no other evidence."""
    found: list[Contact] = []
    # Nearly every text stops at this test, which runs at the speed of a byte search.
    if any(sign[0] in skeleton and sign in skeleton for sign in _AT_SIGNS):
        found += _emails(skeleton)
    found += _phones(text, skeleton, known)
    return sorted(found, key=lambda contact: (contact.start, -contact.end))


def _emails(skeleton: bytes) -> Iterator[Contact]:
    done = 0
    for domain in _FROM_AT_SIGN.finditer(skeleton):
        if mailbox := _MAILBOX.search(skeleton, max(done, domain.start() - _LONGEST_MAILBOX), domain.start()):
            done = domain.end()
            yield Contact(mailbox.start(), done, "email", mailbox[0] + domain[0])


def _phones(text: str, skeleton: bytes, known: Container[bytes]) -> Iterator[Contact]:
    place, last_end = 0, None
    for run in _ENOUGH_DIGITS.finditer(skeleton.translate(_ALL_NINES)):
        place = max(place, run.start() - _LONGEST_PREFIX)
        while number := _NUMBER.search(skeleton, place, run.end()):
            start, end = number.span()
            digits = number[0].translate(None, _NOT_DIGITS)
            listed = last_end is not None and _BETWEEN_NUMBERS.fullmatch(text, last_end, start) is not None
            if len(digits) >= _FEWEST_DIGITS and (digits in known or _is_phone(text, number, listed=listed)):
                place = last_end = end
                is_in_brackets = number[0].startswith(b"(") and b")" not in number[0]
                yield Contact(start + is_in_brackets, end, "phone", digits)
            else:
                place = start + 1  # A phone number may begin at a later group of these digits.


def _is_phone(text: str, number: re.Match[bytes], *, listed: bool) -> bool:
    """`listed` says that only punctuation parts it from the last phone number."""
    (start, end), skeleton = number.span(), number.string
    context = max(0, start - _CONTEXT)
    before, after = text[context:start], text[end : end + _CONTEXT]
    if number["possible"] and (_DATE_OR_AMOUNT.fullmatch(number[0]) or cues.is_amount("", after)):
        return False
    if listed:
        return True
    if _IN_URL.search(skeleton, context, start):
        # `?tel=13912345678` is a phone number, and `/mobile/13912345678.html` is an article.
        parameter = unquote(before).rstrip("+")
        return parameter.endswith(("=", ":")) and cues.announces_phone(parameter)
    if cues.announces_phone(before) or (cues.captions_phone(after) and not cues.is_amount(before, "")):
        return True
    if number["possible"] or cues.is_reference(before, after) or _CODE_BEFORE.match(skeleton, start):
        return False
    if number["certain"]:
        return not (b"+" in number[0] and number[0][1:].isdigit() and cues.is_amount(before, after))
    return not (number[0].endswith(b"00000") or _CODE_AFTER.match(skeleton, end) or cues.is_amount(before, after))
