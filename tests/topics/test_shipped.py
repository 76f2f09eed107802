import pickle
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd import languages
from inkherd.errors import InkherdError
from inkherd.topics import Classifier, load_model, rebuild
from inkherd.topics.classifier import shipped_file
from tests.topics.lessons import COOKING, examples

METHODS = ("best", "bayes")
ANY_TEXT = st.text(st.characters(min_codepoint=0x0F00, max_codepoint=0x0FFF) | st.sampled_from("་། \nསློབaᠠ"))


@pytest.mark.parametrize("method", METHODS)
def test_shipped_models_are_small_and_match_the_present_terms(method):
    path = shipped_file("bo", method)
    assert path.stat().st_size < 10_000_000
    assert (len(load_model(path).subjects), load_model(path).method) == (12, method)


@pytest.mark.parametrize(("method", "sentences", "least"), [("best", 1, 0.8), ("best", 20, 0.95), ("bayes", 20, 0.8)])
def test_headlines_and_articles_get_their_subject(method, sentences, least):
    labelled = examples(20, sentences=sentences)
    right = sum(Classifier(method=method).classify(text, "bo").topics == subjects for text, subjects in labelled)
    assert right >= least * len(labelled)


def test_text_without_a_subject_gets_none():
    verdict = Classifier().classify("དེ་ནི་འདི་ལྟ་བུ་ཞིག་ཡིན་པ་དང་། དེ་ལ་ཡང་གཉིས་ཡོད་པ་རེད། " * 8, "bo")
    assert verdict.best
    assert verdict.topics == ()


def test_other_scripts_and_languages_are_not_judged():
    assert Classifier().classify("No Tibetan here.", "bo").best is None
    assert Classifier().relevance("下一页", "bo", ["education"]) is None
    assert Classifier().classify("ᠮᠣᠩᠭᠣᠯ", "mn-Mong") is None
    assert Classifier().classify(COOKING, "dz") is None


@pytest.mark.parametrize("method", METHODS)
def test_the_deciding_terms_are_whole_words(method):
    terms = Classifier(method=method).explain("དེ་རིང་དགེ་རྒན་གྱིས་སློབ་གྲྭའི་ནང་དུ་ཇ་བཏུངས།", "bo", "education")
    assert set(terms[:2]) == {"དགེ་རྒན", "སློབ་གྲྭ"}


@pytest.mark.parametrize("method", METHODS)
@given(text=ANY_TEXT)
def test_scores_are_chances_and_terms_come_from_the_text(method, text):
    classifier = Classifier(method=method)
    scores = list(classifier.classify(text, "bo").scores.values())
    assert scores == sorted(scores, reverse=True)
    assert min(scores, default=0) >= 0
    assert sum(scores) <= 1.0001
    assert all(term and term in text for term in classifier.explain(text, "bo", "religion"))


def test_a_classifier_with_a_model_can_be_sent_to_a_worker():
    classifier = Classifier((load_model(shipped_file("bo", "bayes")),))
    assert classifier.classify(COOKING, "bo") == pickle.loads(pickle.dumps(classifier)).classify(COOKING, "bo")


def test_every_rebuild_module_is_a_step_and_subjects_come_after_words():
    names = list(rebuild.steps())
    assert names.index("bo/affixes") < names.index("bo/words") < names.index("bo/subjects")
    modules = [path for language in languages.known().values() for path in language.file("").glob("rebuild_*.py")]
    assert len(names) == len(modules) + 1


def test_rebuilding_from_an_empty_folder_names_the_file_and_changes_nothing(tmp_path):
    before = shutil.copy(shipped_file("bo", "best"), tmp_path / "before")
    with pytest.raises(InkherdError, match=r"bo/subjects needs .*tncc_title"):
        list(rebuild.rebuild(tmp_path, ["bo/subjects"]))
    with pytest.raises(InkherdError, match='Unknown model "subjects"'):
        list(rebuild.rebuild(tmp_path, ["subjects"]))
    assert before.read_bytes() == shipped_file("bo", "best").read_bytes()
