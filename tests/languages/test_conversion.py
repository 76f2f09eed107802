import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mongol_norm import MongolianShaper

from inkherd.languages.mongolian.roman import to_roman, to_script
from inkherd.languages.reading import convert
from tests.languages.legacy_text import MONGOLIAN, TIBETAN, menksoft, precomposed

SHAPER = MongolianShaper(locale="MNG")


def retyped(roman, *, typed_as=None, **options):
    return to_roman(convert(menksoft(to_script(typed_as or roman)), **options))


@pytest.mark.parametrize("line", MONGOLIAN)
def test_letters_come_back_and_suffixes_are_joined(line):
    assert convert(menksoft(line)) == line


def test_letters_come_back_when_glyphs_were_picked_by_look():
    rng = random.Random(1)
    wanted = " ".join(MONGOLIAN).split()
    typed = " ".join(menksoft(line, by_look=rng) for line in MONGOLIAN)
    right = sum(a == b for a, b in zip(convert(typed).split(), wanted, strict=True))
    assert right >= 0.9 * len(wanted)


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        ("moNgol", "muNgul"),
        ("ger-Un", "ger-un"),
        ("nom-iyar-iyan", "num-iyer-iyen"),
        ("irebe UU", "irebe UU"),
        ("yabuba uu", "yabuba UU"),
        # No lexicon has these: a known stem, then harmony and the rules for endings.
        ("orciguluglagsagar", "urciguluglagsagar"),
        ("bUridqeljegUlUgsen", "bUridgeljeqUlUgsen"),
    ],
)
def test_spelling_is_restored(meant, typed):
    assert retyped(meant, typed_as=typed) == meant


def test_the_long_teeth_of_a_diphthong_keep_their_look_and_the_dictionary_its_letters():
    assert retyped("sain") == "say1in"


def test_a_suffix_joins_a_number_or_quotation_but_not_the_end_of_a_clause():
    suffix, book = menksoft("\u202fᠦᠨ"), menksoft("ᠳᠡᠪᠲᠡᠷ")
    assert convert(f"{book} 21{suffix}") == "ᠳᠡᠪᠲᠡᠷ 21\u202fᠦᠨ"
    assert convert(f"\ue259{book}\ue25a{suffix}") == "《ᠳᠡᠪᠲᠡᠷ》\u202fᠦᠨ"
    assert convert(f"{book}\ue263{suffix[1:]}") == convert(f"ᠳᠡᠪᠲᠡᠷ{suffix}") == "ᠳᠡᠪᠲᠡᠷ\u202fᠦᠨ"
    assert "᠃ " in convert(f"{book}\ue237{suffix}")


SYLLABLES = st.tuples(st.sampled_from("nbqgmlsStdcjyr"), st.sampled_from("aeiouOU"), st.sampled_from(["", *"nNglrsd"]))


@given(st.lists(SYLLABLES, min_size=2, max_size=5), st.randoms(use_true_random=False))
def test_a_converted_word_looks_as_it_was_typed(syllables, rng):
    word = to_script("".join(map("".join, syllables)))
    converted = convert(menksoft(word, by_look=rng), encoding="menksoft")
    assert SHAPER.shape(converted) == SHAPER.shape(word)


def test_one_short_word_converts_but_icons_do_not():
    assert convert(menksoft("ᠪᠢ")) == "ᠪᠢ"
    icons = "\ue2c7 下载 \ue2c6 上传 \ue264 \ue237 \uf35d \uf4d2བོད་ཡིག"
    assert convert(icons) == convert(icons, encoding="unicode") == icons


def test_the_page_settles_a_line_that_is_too_short():
    assert convert("\ue237") == "\ue237"
    assert convert("\ue237", encoding="menksoft") == "᠃"
    assert convert(menksoft(MONGOLIAN[0]), encoding="unknown-legacy") == menksoft(MONGOLIAN[0])


def test_encodings_mix_and_all_else_is_unchanged():
    lines = [f"  {MONGOLIAN[0]}\t中文 {TIBETAN[0]}  x\r", "", f"{MONGOLIAN[1]} {MONGOLIAN[2]} "]
    typed = [menksoft(precomposed(lines[0])), "", f"{MONGOLIAN[1]} {menksoft(MONGOLIAN[2])} "]
    assert convert("\n".join(typed)) == convert("\n".join(typed), encoding="unicode") == "\n".join(lines)


def test_precomposed_tibetan_with_a_mantra():
    text = "\n".join([*TIBETAN, "ཏྲཱཾ་ཧྲཱིཿཛྙཱ་ཤྲཱི་ཏྲཱཾ་ཛྙཱ་ཤྲཱི་ཏྲཱཾ་ཛྙཱ་ཤྲཱི་ཏྲཱཾ་ཛྙཱ་"])
    typed = precomposed(text)
    assert not re.search("[\u0f71-\u0f7e\u0f90-\u0fbc]", typed)
    assert convert(typed, encoding="gbt20542") == text
