import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd.languages.mongolian.roman import to_script
from inkherd.languages.mongolian.terms import UNIT, hashes, terms
from inkherd.languages.reading import convert
from tests.languages.legacy_text import MONGOLIAN, menksoft


def keys(roman):
    return terms(to_script(roman))


@pytest.mark.parametrize(
    "spellings",
    [
        ("qota", "quda", "qoda"),
        ("nayir", "nair", "nay1ir", "nai2r"),
        ("tObsin", "dUbsin"),
        ("tal_a", "tal-a", "tal_~a"),
        ("nom-un", "nom_un", "nom un", "nom-on", "nom u1n", "nom -un", "nom-Un"),
        ("ger-tU", "ger-dU", "ger dU"),
        ("aq_a-yin", "aq_a yin", "aq_a_yin"),
    ],
)
def test_spellings_that_look_alike_share_their_keys(spellings):
    assert len({tuple(keys(spelling)) for spelling in spellings}) == 1
    assert len({hashes(to_script(spelling)).tobytes() for spelling in spellings}) == 1


@pytest.mark.parametrize(("one", "other"), [("qota", "qoni"), ("on", "un"), ("sar_a", "sara"), ("gal", "qal")])
def test_different_words_do_not(one, other):
    assert keys(one) != keys(other)


def test_a_stem_begins_its_suffixed_forms():
    assert keys("bagsi-nar-un") == keys("bagsi") + keys("nar") + keys("un")


def test_converted_menksoft_has_the_keys_of_the_original():
    text = "\n".join(MONGOLIAN)
    assert hashes(convert(menksoft(text))).tolist() == hashes(text).tolist()


def test_manchu_letters_are_not_dropped():
    assert terms("ᠪᡝᠨ") != terms("ᠪᡳᠨ")


def test_a_unit_is_a_word_with_its_suffixes():
    assert UNIT.findall(to_script("tal_a-yin, mori") + "᠃ 12") == [to_script("tal_a-yin"), to_script("mori")]


@given(
    st.text(st.characters(min_codepoint=0x1800, max_codepoint=0x18AF) | st.sampled_from(" \n\u202f\u200d\xad\ue2c1a1"))
)
def test_any_text_has_a_key_for_each_unit_and_a_hash_for_each_key(text):
    assert all(map(terms, UNIT.findall(text)))
    assert len(hashes(text)) == len(terms(text))
    assert all(terms(text))
