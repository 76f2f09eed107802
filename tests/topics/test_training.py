import io
import random
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd import languages
from inkherd.demo import texts
from inkherd.errors import InkherdError
from inkherd.topics import Classifier, Example, cross_validate, evaluate, load_model, parse_model, save_model, train
from inkherd.topics.keywords import phrases_of
from inkherd.topics.lessons import folds, prepare
from inkherd.topics.training import fit
from tests.topics.lessons import COOKING, MORNING, SCHOOL, SHEEP, SUBJECTS, TEACHER, examples


def topics_of(model, text):
    return Classifier((model,)).classify(text, model.language).topics


@pytest.fixture(scope="module")
def model():
    return train("bo", examples())


@pytest.fixture(scope="module")
def saved(model, tmp_path_factory):
    save_model(model, path := tmp_path_factory.mktemp("models") / "own.model")
    return path.read_bytes()


@pytest.mark.parametrize("method", ["best", "bayes"])
def test_a_model_learns_its_subjects(method):
    assert evaluate(train("bo", examples(), method=method), examples(seed=2)).macro_f1 > 0.9


@pytest.mark.parametrize("subjects", [SUBJECTS[:2], SUBJECTS])
def test_a_model_of_few_subjects_does_not_accept_everything(subjects):
    assert topics_of(train("bo", examples(subjects=subjects)), COOKING) == ()


@pytest.mark.parametrize("method", ["best", "bayes"])
def test_one_subject_is_learnt_against_texts_on_none(method):
    def labelled(seed):
        return [Example(text, names if names == ("religion",) else ("None",)) for text, names in examples(seed=seed)]

    result = evaluate(train("bo", labelled(1), method=method), labelled(2))
    assert [score.subject for score in result.scores] == ["religion", "none"]
    assert result.macro_f1 > 0.9


def test_mongolian_is_learnt_from_menksoft_and_applied_to_unicode():
    rng = random.Random(1)
    sentences = [texts.sentence(rng, "mongolian") for _ in range(300)]
    labelled = [Example(texts.typed(one, "menksoft"), ("school" if SCHOOL in one else "none",)) for one in sentences]
    model = train("mn", labelled)
    assert topics_of(model, f"{MORNING} {TEACHER} {SCHOOL}\N{NARROW NO-BREAK SPACE}ᠳᠤ ᠰᠢᠯᠦᠭ ᠪᠢᠴᠢᠭᠰᠡᠨ") == ("school",)
    assert topics_of(model, f"{MORNING} {TEACHER} {SHEEP}") == ()


def test_unlabelled_articles_give_a_scorer_for_prose(monkeypatch):
    monkeypatch.setattr("inkherd.topics.learning.vectors.WINDOWS", (10,))  # The wide one needs thousands of articles.
    bo = languages.find("bo")
    filler = [f"{letter}{vowel}ག" for letter in "ཀཁགངཅཆཇཉཏཐདནཔཕབམཙཞཟཡརལཤས" for vowel in "ིེོུ"]
    rng = random.Random(1)
    articles = [
        text.replace(" ", "\n", 1) + "".join(f"{word}་" + "ནི་" * 5 for word in rng.sample(filler, 20))
        for text, _ in examples(100, seed=3, sentences=6)
    ]
    model = fit(prepare(examples(sentences=1), bo), "best", phrases_of({"religion": ["དགོན་པ"]}, bo), articles)
    assert len(model.scorers) == 2
    assert evaluate(model, examples(seed=4, sentences=5)).macro_f1 > 0.9


@pytest.mark.parametrize(
    ("labelled", "message"),
    [
        ([], "nothing to learn from"),
        (examples(4), 'Too few examples of "education": 4'),
        (examples(1) * 20, 'Too few examples of "education": 1'),
        (examples(subjects=["religion"]), 'Every text is labelled "religion"'),
        ([Example(text, ()) for text, _ in examples()], 'Every text is labelled "none"'),
        ([Example("English", ("a",))], "None of the labelled texts is in Tibetan"),
        ([Example(COOKING, (str(number),)) for number in range(101)], "at most 100"),
        ([Example(COOKING, ("\x1b[2J",))], "cannot be a subject"),
    ],
)
def test_lessons_that_cannot_teach_are_refused(labelled, message):
    with pytest.raises(InkherdError, match=message):
        train("bo", labelled)


def test_only_labelled_texts_need_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    monkeypatch.delitem(sys.modules, "inkherd.topics.learning", raising=False)
    assert train("mn", keywords={"school": [SCHOOL]}).subjects == ("school",)
    with pytest.raises(InkherdError, match='"train" extra'):
        train("bo", examples())


def test_keywords_match_through_suffixes_and_spellings_and_as_phrases():
    model = train("mn", keywords={"School": [SCHOOL], "herding": [texts.typed(SHEEP, "menksoft")]})
    by_look = SCHOOL.replace("ᠤ", "ᠣ") + "\N{NARROW NO-BREAK SPACE}ᠳᠤ"
    assert topics_of(model, f"{MORNING} {by_look}") == ("school",)
    assert Classifier((model,)).explain(f"{MORNING} {by_look}", "mn-Mong", "school") == [by_look]
    assert topics_of(model, f"{MORNING} {SHEEP}") == ("herding",)
    assert topics_of(model, f"{MORNING} {SHEEP.split()[0]}") == ()


def test_a_long_text_needs_more_than_one_keyword():
    model = train("bo", keywords={"food": ["ལུག་ཤ ཞོག་ཁོག", "ཐབ་ཚང", "སྔོ་ཚལ", "ཚྭ"]})
    long = " ".join(text for text, _ in examples(2))
    assert topics_of(model, "དེ་རིང་ལུག་ཤའི་རིན།") == topics_of(model, long + COOKING) == ("food",)
    assert topics_of(model, long + "ལུག་ཤ") == ()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"a": ["school"]}, "not written in"),
        ({"a": []}, "has no keywords"),
        ({"none": [SCHOOL]}, "cannot be one"),
        ({"a": [" ".join([SCHOOL] * 13)]}, "put commas"),
    ],
)
def test_keywords_that_can_match_nothing_are_refused(keywords, message):
    with pytest.raises(InkherdError, match=message):
        train("mn", keywords=keywords)


def test_near_copies_share_a_fold_and_are_scored_once():
    originals = examples(sentences=4)
    both = [*originals, *(Example(text + "ལགས།", subjects) for text, subjects in originals)]
    fold_of = folds(prepare(both, languages.find("bo")))
    assert list(fold_of[:36]) == list(fold_of[36:])
    result = cross_validate("bo", both, method="bayes")
    assert (result.copies, sum(result.confusion.values())) == (36, 36)


def test_a_model_is_never_scored_on_what_it_learnt_from(model):
    assert evaluate(model, [*examples(), *examples(2, seed=9)]).copies == 36
    with pytest.raises(InkherdError, match="learnt from all of these"):
        evaluate(model, examples())


def test_precision_and_recall_count_accepted_subjects():
    model = train("mn", keywords={"school": [SCHOOL]})
    labelled = [(SCHOOL, ["school"]), (TEACHER, ["school"]), (SHEEP, ["school"]), (f"{MORNING} {SCHOOL}", [])]
    result = evaluate(model, labelled)
    assert result.scores[0] == ("school", 3, 1 / 2, 1 / 3, 2 / 5)
    assert result.confusion == {("school", "school"): 1, ("school", "none"): 2, ("none", "school"): 1}


def test_a_saved_model_gives_the_same_scores(model, saved):
    text = examples(seed=5)[0].text
    assert Classifier((parse_model(saved, "m"),)).classify(text, "bo") == Classifier((model,)).classify(text, "bo")


@given(data=st.data())
def test_damage_anywhere_is_named_or_harmless(model, saved, data):
    at = data.draw(st.integers(0, len(saved) - 1) | st.integers(len(saved) - 500, len(saved) - 1))
    damaged = saved[:at] + data.draw(st.sampled_from([b"", bytes([saved[at] ^ 0xFF]) + saved[at + 1 :]]))
    try:
        outcome = np.array_equal(parse_model(damaged, "own.model").scorers[0].weights, model.scorers[0].weights)
    except InkherdError as error:
        outcome = str(error).startswith("own.model is ")
    assert outcome


@pytest.mark.parametrize(
    "change",
    [
        {"weights0": np.zeros((2, 2))},
        {"gain0": np.nan},
        {"keys": np.array([object()])},
        {"header": "[]"},
        {"biases0": np.zeros((0, 3))},
    ],
)
def test_arrays_that_do_not_fit_and_pickles_are_refused(saved, change):
    np.savez(file := io.BytesIO(), **{**np.load(io.BytesIO(saved)), **change})
    with pytest.raises(InkherdError, match="is damaged"):
        parse_model(file.getvalue(), "own.model")


def test_a_model_made_with_other_terms_is_refused(saved, monkeypatch):
    monkeypatch.setattr(languages.find("bo").terms, "VERSION", "later")
    with pytest.raises(InkherdError, match="train it again"):
        parse_model(saved, "own.model")


def test_saving_replaces_a_model_but_no_other_file(model, tmp_path):
    save_model(model, tmp_path / "own")
    save_model(train("mn", keywords={"school": [SCHOOL]}), tmp_path / "own")
    assert load_model(tmp_path / "own").subjects == ("school",)
    (tmp_path / "texts.csv").write_text("subject,text", encoding="utf-8")
    with pytest.raises(InkherdError, match="is not a subject model"):
        save_model(model, tmp_path / "texts.csv")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["own", "texts.csv"]
