from itertools import accumulate

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from inkherd import languages
from inkherd.search import snippets
from inkherd.search.keys import BREAK, keys_of, runs
from inkherd.search.parsing import phrases_of
from tests.search.shelf import highlights

WORDS = ["ᠨᠤᠲᠤᠭ", "ᠤᠨ", "ᠲᠠᠯ\u180eᠠ", "ᠭ\u180bᠣᠣᠯ", "སློབ", "མའི", "མས", "ཀྲུང", "གོས", "ᠣᠨ", "图书", "Café", "7", "ᠠ" * 50]
GAPS = ["", " ", "\u202f", "\u180e", "\u200d", "་", "། ", "᠃", "\n", "༧", "-" * 90]
TEXTS = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)).map("".join), max_size=60).map("".join)


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        ("ᠮᠠᠨ ᠨᠤᠳᠤᠭ\u202fᠤᠨ ᠭᠣᠣᠯ", "ᠨᠤᠲᠤᠭ", ["ᠨᠤᠳᠤᠭ\u202fᠤᠨ"]),
        ("ᠮᠠᠨ ᠨᠤᠳᠤᠭ\u202fᠤᠨ ᠭᠣᠣᠯ", "ᠤᠨ", ["ᠨᠤᠳᠤᠭ\u202fᠤᠨ"]),
        ("2024\u202fᠤᠨ ᠭᠣᠣᠯ", "ᠤᠨ", ["\u202fᠤᠨ"]),
        ("སློབ་མའི་དཔེ་ཆ། སློབ་དཔོན།", "སློབ་མ", ["སློབ་མའི"]),
        ("སློབ་མས་དཔེ་ཆ།", "དཔེ", ["དཔེ"]),
        ("ᠨᠤᠲᠤᠭ\u200dསློབ", "སློབ", ["སློབ"]),
        ("市图书馆 CAFÉ", "图书 cafe", ["图书", "CAFÉ"]),
    ],
)
def test_highlights_are_whole_words_as_the_page_spells_them(text, query, expected):
    assert highlights(snippets.snippet(text, phrases_of(query))) == expected


def test_the_snippet_is_the_passage_with_most_of_the_words():
    filler = "ཡི་གེ་བྲིས། " * 60
    pieces = snippets.snippet(f"རྡོ། {filler}རྡོ་དང་ཆུ། {filler}", phrases_of("རྡོ ཆུ"))
    assert highlights(pieces) == ["རྡོ", "ཆུ"]
    assert sum(len(piece.text) for piece in pieces) == pytest.approx(snippets.WIDTH, abs=10)


@given(TEXTS, st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join))
def test_no_edge_of_a_snippet_or_a_highlight_falls_inside_a_word(text, query):
    units = [unit for language in languages.known().values() for unit in language.terms.UNIT.finditer(text)]
    assume(all(len(unit[0]) < snippets.WIDTH for unit in units))
    inside = {place for unit in units for place in range(unit.start() + 1, unit.end())}
    whole = snippets.marked(text, phrases_of(query))
    assert "".join(piece.text for piece in whole) == text
    assert inside.isdisjoint(accumulate(len(piece.text) for piece in whole))

    pieces = snippets.snippet(text, phrases_of(query))
    shown, edges = "".join(piece.text for piece in pieces), [0, *accumulate(len(piece.text) for piece in pieces)]
    starts = [start for start in range(len(text) + 1) if text.startswith(shown, start)]
    assert any(inside.isdisjoint(start + edge for edge in edges) for start in starts)
    assert bool(highlights(pieces)) == bool(highlights(whole))


@given(TEXTS)
def test_the_quick_keys_of_the_index_are_those_that_highlights_find(text):
    assert " ".join(keys_of(text)) == " ".join(key for _, keys in runs(text) for key in keys).removesuffix(f" {BREAK}")


def test_a_phrase_of_several_clauses_is_found_wherever_it_lies():
    for filler in range(40):
        pieces = snippets.snippet("ཡི་གེ་བྲིས། " * filler + "རྡོ། ཆུ།", phrases_of('"རྡོ། ཆུ"'))
        assert highlights(pieces) == ["རྡོ། ཆུ"]


@pytest.mark.parametrize("gap", range(14, 22))
def test_a_snippet_ends_between_words_when_the_matches_lie_far_apart(gap):
    filler = "ཡི་གེ་བྲིས་" * gap
    pieces = snippets.snippet(f"རྡོ་{filler}ཆུ་{filler}རྡོ་ཆུ། {filler * 3}", phrases_of("རྡོ ཆུ"))
    assert "".join(piece.text for piece in pieces).endswith(("་", "།"))
