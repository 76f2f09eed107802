import random

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from inkherd.cli import inkherd
from inkherd.demo import texts
from inkherd.languages.tibetan import corpora, rebuild_words, words
from inkherd.languages.tibetan.words import segment

PIECES = st.sampled_from(["སློབ", "གྲྭའི", "པས", "ར", "ཀྱི", "་", "་", "༌", "།", " ", "\n", "\r", "\t", "༣", "ཿ", "\ud800"])
TEXTS = st.lists(PIECES | st.characters(min_codepoint=0x0F00, max_codepoint=0x0FFF) | st.characters()).map("".join)


@pytest.mark.parametrize(
    "wanted",
    ["དགེ་རྒན་ གྱིས་ སློབ་གྲྭ འི་ སློབ་མ་ ལ་ བཤད །", "༢༠༢༤ ལོ འི་ དཔལ་འབྱོར་ GDP", "", "only English", "།།"],
)
def test_words_affixes_and_other_scripts_are_set_apart(wanted):
    assert segment(wanted.replace(" ", "") if "་" in wanted else wanted) == wanted


@given(TEXTS)
def test_nothing_changes_but_that_spaces_are_added(text):
    segmented = segment(text)
    assert segmented.replace(" ", "") == text.replace(" ", "")
    remaining = iter(segmented)
    assert all(character in remaining for character in text)


def test_a_long_text_is_cut_as_its_lines_are():
    rng = random.Random(1)
    lines = [texts.sentence(rng, "tibetan") for _ in range(400)]
    assert segment("\n".join(lines)).split("\n") == list(map(segment, lines))


def test_the_model_is_small():
    assert words.MODEL_FILE.stat().st_size < 5_000_000


def test_training_learns_another_standard(monkeypatch):
    model = rebuild_words.train([[corpora.tag("སློབ གྲྭ་ཆེན མོ -འི ལས"), corpora.tag("ནང དུ")]] * 64, [corpora.tag("ནང")])
    monkeypatch.setattr(words, "_model", lambda: model)
    assert segment("སློབ་གྲྭ་ཆེན་མོའི་ལས") == "སློབ་ གྲྭ་ཆེན་ མོ འི་ ལས"


def test_the_command_keeps_lines_and_names_bad_input():
    def run(data, language="bo"):
        return CliRunner().invoke(inkherd, ["text", "segment", "--lang", language], input=data)

    assert run("སློབ་གྲྭའི\r\n\nabc".encode()).stdout_bytes == "སློབ་གྲྭ འི\r\n\nabc".encode()
    assert "Line 2 is not UTF-8" in run(b"a\n\xff").stderr
    assert "nothing to segment" in run(b"", "mn").stderr
