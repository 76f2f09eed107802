import random

import pytest

from inkherd.languages.reading import Styling, convert, read
from inkherd.languages.tables import hack_fonts, legacy_codes
from tests.languages.legacy_text import CHINESE, MONGOLIAN, TIBETAN, menksoft, other_vendor, precomposed

UNKNOWN_MONGOLIAN = ("mn-Mong", "unknown-legacy")
UNKNOWN_TIBETAN = ("bo", "unknown-legacy")


def verdict(paragraphs, *fonts, vertical=False):
    reading = read(paragraphs, styling=lambda: Styling(frozenset(fonts), vertical))
    return reading.language, reading.encoding


def in_other_codes(lines, first=None):
    return [menksoft(line).translate(other_vendor("menksoft", first=first)) for line in lines]


@pytest.mark.parametrize("first", [None, 0xE610, 0xF300])
def test_another_vendor_is_known_by_its_behaviour_and_never_converted(first):
    page = in_other_codes(MONGOLIAN, first)
    assert verdict(page) == UNKNOWN_MONGOLIAN
    assert convert("\n".join(page)) == "\n".join(page)
    assert list(map(convert, page)) == page


def test_a_range_that_is_off_by_one_is_not_taken_for_menksoft():
    page = [menksoft(line).translate({code: code + 1 for code in range(0xE234, 0xE350)}) for line in MONGOLIAN]
    assert verdict(page) == UNKNOWN_MONGOLIAN


def test_a_short_text_needs_a_font_or_a_writing_mode():
    page = in_other_codes(MONGOLIAN[:1])
    assert verdict(page, "arial") == (None, None)
    assert verdict(page, vertical=True) == verdict(page, "saiyin qagan") == UNKNOWN_MONGOLIAN


def test_menksoft_paragraphs_convert_among_unknown_ones():
    unknown = in_other_codes(MONGOLIAN[5:7])
    page = [*map(menksoft, MONGOLIAN[:5]), *unknown]
    assert verdict(page) == ("mn-Mong", "menksoft")
    assert convert("\n".join(page), encoding="menksoft").split("\n") == MONGOLIAN[:5] + unknown


def test_chinese_hidden_from_scrapers_is_not_mongolian():
    rng = random.Random(1)
    lines = ["，".join("".join(chr(0xE400 + rng.randrange(90)) for _ in range(6)) for _ in range(9)) for _ in range(9)]
    assert verdict(lines, vertical=True) == (None, None)


def test_other_precomposed_tibetan():
    assert verdict([precomposed(line).translate(other_vendor("gbt20542")) for line in TIBETAN]) == UNKNOWN_TIBETAN


def test_z52_is_not_manchu():
    rng = random.Random(1)
    words = ("".join(chr(rng.randrange(0x1865, 0x18A0)) for _ in range(7)) for _ in range(20))
    assert verdict([" ".join(words)]) == UNKNOWN_MONGOLIAN


def test_tibetan_in_the_codes_of_chinese():
    assert verdict(["︽".join(["祭籍", "辑", "级挤几"] * 8)]) == UNKNOWN_TIBETAN
    assert verdict(["︽史记︾︽汉书︾" * 8, *CHINESE]) == (None, None)
    assert any(first <= ord("︽") <= last for first, last in legacy_codes())


@pytest.mark.parametrize(
    ("text", "font", "expected"),
    [
        ("2R.-GA-;A-$J-:SA-5=-.%-!R/-3(R$-o=-2:A-" * 4, "dedris-a", UNKNOWN_TIBETAN),
        ("e}=-rN k$-q}-b}+- Wv-0:-" * 4, "tibetanmachineweb2", UNKNOWN_TIBETAN),
        ("unuduR huda yiN nuM uN sa@ dU ulaN surugci irebe " * 3, "cms ulaanbaatar", UNKNOWN_MONGOLIAN),
        ("malcid habur un ularil du huni imaga ban harigulun baina " * 3, "cms huree", UNKNOWN_MONGOLIAN),
        ("e}=-rN k$-q}-b}+- Wv-0:-" * 4, "courier new", (None, None)),
        ("e}=-rN k$-q}-b}+- Wv-0:-" * 4, "tcrc youtso unicode", (None, None)),
        ("You can download the font from this page, and use it in your own documents.", "sambhota", (None, None)),
    ],
)
def test_font_hacks_need_both_the_font_and_text_that_is_no_words(text, font, expected):
    assert verdict([text], font) == expected
    assert font.startswith(hack_fonts()) or expected == (None, None)
