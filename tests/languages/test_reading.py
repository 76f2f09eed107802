import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd.languages.mongolian.roman import to_script
from inkherd.languages.reading import Styling, convert, language_of_snippet, letter_pattern, read
from tests.languages.legacy_text import CHINESE, DZONGKHA, MONGOLIAN, TIBETAN, menksoft, precomposed

MANCHU = ["ᠮᠠᠨᠵᡠ ᡤᡳᠰᡠᠨ ᠪᡝ ᡨᠠᠴᡳᡵᡝ ᠨᡳᠶᠠᠯᠮᠠ ᠯᠠᠪᡩᡠ", "ᠠᠮᠠ", "ᠰᠠᠨ"]
TODO = ["ᡐᡆᡑᡆ ᡋᡅᡒᡅᡎ ᡆᡅᠷᠠᡑ ᡍᡄᠯᡄᠨ ᡇᠯᡇᠰ"]
ICONS = [chr(code) for code in range(0xE264, 0xE2C4)]


def never_asked():
    raise AssertionError("The text alone settles this.")


def verdict(paragraphs, **options):
    reading = read(paragraphs, **{"styling": Styling, **options})
    return reading.language, reading.encoding


@pytest.mark.parametrize(
    ("paragraphs", "language", "encoding"),
    [
        (TIBETAN, "bo", "unicode"),
        (list(map(precomposed, TIBETAN)), "bo", "gbt20542"),
        (DZONGKHA, "dz", "unicode"),
        (list(map(precomposed, DZONGKHA)), "dz", "gbt20542"),
        (MONGOLIAN, "mn-Mong", "unicode"),
        (list(map(menksoft, MONGOLIAN)), "mn-Mong", "menksoft"),
        (MANCHU, "mnc", "unicode"),
        (TODO, "xal-Mong", "unicode"),
        (["Өнөөдөр хотын номын санд олон сурагч ирлээ."], None, None),
        (["The library in the town opens next month, and it has room for all of the school's pupils."], None, None),
        (CHINESE, None, None),
        ([], None, None),
        (["", "2024"], None, None),
    ],
)
def test_plain_pages_are_read_surely_and_without_their_styling(paragraphs, language, encoding):
    reading = read(paragraphs, styling=never_asked)
    assert (reading.language, reading.encoding, reading.unsure) == (language, encoding, False)
    assert reading.confidence == pytest.approx(1 if language else 0)


@pytest.mark.parametrize("icons", [ICONS, [" ".join(ICONS)], ["".join(ICONS)], ["\uf35d 首页", "\uf4d2\uf5a4"] * 9])
def test_icon_fonts_are_no_language_and_no_letters(icons):
    assert verdict([*icons, "选择图标"], styling=lambda: Styling(vertical=True)) == (None, None)
    reading = read([*icons, *TIBETAN], styling=Styling)
    assert (reading.language, reading.encoding) == ("bo", "unicode")


def test_icons_do_not_swell_a_quoted_menksoft_phrase():
    assert verdict([menksoft(MONGOLIAN[0]), *CHINESE * 4, *ICONS * 3]) == (None, None)


def test_a_quoted_phrase_does_not_make_a_page_ours():
    reading = read([f"藏语里的 {TIBETAN[1]} 是说冬天山上多雪。", CHINESE[0]], styling=Styling)
    assert reading.language is None
    assert reading.shares["bo"] > 0.5


def test_a_short_menu_in_a_chinese_frame_is_ours():
    menu = [menksoft(word) for word in MONGOLIAN[1].split(" ")]
    assert verdict([*menu, *CHINESE, "版权所有 技术支持 联系我们"]) == ("mn-Mong", "menksoft")


def test_a_bilingual_page_reports_each_share():
    reading = read([TIBETAN[0], CHINESE[0], MONGOLIAN[0], TIBETAN[1], CHINESE[1], TIBETAN[2]], styling=Styling)
    assert reading.language == "bo"
    assert sorted(reading.shares, key=reading.shares.get) == ["mn-Mong", "und-Hani", "bo"]
    assert sum(reading.shares.values()) == pytest.approx(1, abs=0.001)
    assert reading.confidence == pytest.approx(reading.shares["bo"], abs=0.001)


def test_tibetan_and_dzongkha_paragraphs_are_told_apart_on_one_page():
    reading = read([" ".join(TIBETAN), " ".join(DZONGKHA)], styling=Styling)
    assert reading.unsure
    assert 0.4 < reading.shares["dz"] < reading.shares["bo"] < 0.6


@pytest.mark.parametrize(("sentences", "language"), [(TIBETAN, "bo"), (DZONGKHA, "dz")])
def test_headlines_too_short_to_judge_are_judged_together(sentences, language):
    syllables = "་".join(sentences).split("་")
    reading = read(["་".join(syllables[at : at + 3]) for at in range(0, len(syllables), 3)], styling=Styling)
    assert (reading.language, reading.unsure) == (language, False)


def test_a_foreign_name_that_a_menu_repeats_does_not_make_it_dzongkha():
    assert verdict(["ཀུ་བི་ཏོ་རྒྱལ་ཁབ་ཀྱི་གསར་འགྱུར།", "ལོ་རྒྱུས", "རིག་གནས", "ཀུ་བི་ཏོ", "ཀུ་བི་ཏོ་" * 4]) == ("bo", "unicode")


@pytest.mark.parametrize("text", ["ལོ་རྒྱུས", "ᠨᠣᠮ"])
def test_a_word_or_two_is_unsure(text):
    assert read([text], styling=Styling).unsure


def test_the_threshold_is_the_share_of_codes():
    page = [*TIBETAN[:3], *["The farmers went back to the village in the evening."] * 9]
    share = read(page, styling=Styling).shares["bo"]
    assert verdict(page, threshold=share - 0.01) == ("bo", "unicode")
    assert verdict(page, threshold=share + 0.01) == (None, None)


def test_the_morpheme_test_wants_running_text():
    names = [to_script("batu naran gerel cecig bayar") for _ in range(5)]
    assert verdict(names) == ("mn-Mong", "unicode")
    assert verdict(names, test="morphemes") == (None, None)
    assert verdict(list(map(menksoft, MONGOLIAN)), test="morphemes") == ("mn-Mong", "menksoft")
    assert verdict(TIBETAN, test="morphemes") == ("bo", "unicode")


def test_a_mixed_page_has_the_encoding_of_most_of_its_text():
    typed = list(map(menksoft, MONGOLIAN))
    assert verdict(typed[:6] + MONGOLIAN[6:]) == ("mn-Mong", "menksoft")
    assert verdict(typed[:2] + MONGOLIAN[2:]) == ("mn-Mong", "unicode")


def test_a_huge_text_is_judged_on_a_sample():
    assert verdict([" ".join(TIBETAN) * 6000, CHINESE[0] * 100]) == ("bo", "unicode")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("首页 " + TIBETAN[0], "bo"),
        (precomposed("སློབ་གྲྭ"), "bo"),
        (MONGOLIAN[0], "mn-Mong"),
        (menksoft("ᠨᠣᠮ"), "mn-Mong"),
        ("\ue2c7 下载", None),
        ("Home", None),
    ],
)
def test_snippets(text, language):
    assert language_of_snippet(text) == language


def test_letter_pattern_finds_runs_in_every_encoding():
    runs = ["སློབ", "ᠨᠣᠮ", menksoft("ᠨᠣᠮ"), precomposed("སློབ")]
    assert letter_pattern().findall("中 a་".join(runs)) == runs


AWKWARD = st.text(
    st.one_of(
        st.characters(min_codepoint=0xE234, max_codepoint=0xE34F),
        st.characters(min_codepoint=0x1800, max_codepoint=0x18AF),
        st.sampled_from(" \n\u202f\u200d་ཀི\uf35d︽中a\ud800\U000f0001"),
    )
)


@given(st.lists(AWKWARD), st.sampled_from(["codes", "morphemes"]))
def test_any_text_gets_a_reading(paragraphs, test):
    reading = read(paragraphs, styling=lambda: Styling(frozenset({"sambhota"}), vertical=True), test=test)
    assert 0 <= reading.confidence <= 1.0001
    assert (reading.language is None) == (reading.encoding is None)


@given(AWKWARD, st.sampled_from([None, "unicode", "menksoft", "gbt20542"]))
def test_any_text_converts_line_for_line_and_keeps_other_scripts(text, encoding):
    converted = convert(text, encoding=encoding)
    assert [converted.count(kept) for kept in "\n中a"] == [text.count(kept) for kept in "\n中a"]
