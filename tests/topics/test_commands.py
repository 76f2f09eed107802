import pytest

from inkherd.analysis import analyse
from inkherd.demo import texts
from inkherd.model import Capture
from inkherd.store import Collection
from tests.topics.lessons import MORNING, SCHOOL, SUBJECTS, examples, records, run, write_table


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table(tmp_path / "texts.csv", examples())
    (tmp_path / "keywords.txt").write_text(f"school: {SCHOOL}", "utf-8")


def test_classify_answers_line_for_line_and_explains():
    text = examples()[0].text
    first, empty, latin = records(run("text", "classify", "--lang", "bo", "--explain", given=f"{text}\n\nLatin"))
    assert first["topics"] == list(first["terms"]) == ["education"]
    assert first["terms"]["education"][0] in text
    assert empty == latin == {"best": None, "topics": [], "scores": {}, "terms": {}}
    (paper,) = records(run("text", "classify", "--lang", "bo", "--method", "bayes", given=text))
    assert paper["best"] == "education"
    assert paper["scores"] != first["scores"]


def test_a_keyword_model_classifies_legacy_mongolian():
    assert run("topics", "train", "--lang", "mn", "--keywords", "keywords.txt", "-o", "mn.model").exit_code == 0
    line = texts.typed(f"{MORNING} {SCHOOL}", "menksoft")
    assert records(run("text", "classify", "--lang", "mn", "--model", "mn.model", given=line))[0]["topics"] == [
        "school"
    ]
    assert "reads mn-Mong, not bo" in run("text", "classify", "--lang", "bo", "--model", "mn.model", given="").stderr


def test_evaluate_prints_figures_and_confusions():
    rows = records(run("topics", "evaluate", "texts.csv", "--lang", "bo", "--topic", "Religion", "--format", "jsonl"))
    assert [(row["subject"], row["texts"]) for row in rows] == [("religion", 12), ("none", 24)]
    assert rows[0]["taken_for"]["religion"] == round(12 * rows[0]["recall"]) > 9
    table = run("topics", "evaluate", "texts.csv", "--lang", "bo", "--shipped")
    assert all(word in table.stdout for word in ("Precision", "Recall", "taken for", *SUBJECTS))


def test_corrections_train_a_model_that_classifies_the_collection_again():
    with Collection.open("collection", write=True) as collection:
        for number, (text, (subject,)) in enumerate(examples(8, sentences=5)):
            capture = Capture(f"http://site{number}.example/a.html", f"<meta charset=utf-8><p>{text}".encode())
            collection.pages.put(capture, analyse(capture))
            if number % 8 < 6:
                collection.labels.set_topics(capture.url, ["faith"] if subject == "religion" else [])
    assert "from 18 texts" in run("topics", "train", "-c", "collection", "--lang", "bo", "-o", "own.model").stderr
    assert run("reanalyse", "--model", "own.model", "--workers", 1).exit_code == 0
    assert records(run("topics", "list", "--format", "jsonl")) == [
        {"language": "bo", "subject": "faith", "model": "own best", "documents": 8, "labelled": 6}
    ]


def test_list_needs_no_collection():
    result = run("topics", "list", "--method", "bayes", "--format", "jsonl")
    assert [row["model"] for row in records(result)] == ["shipped bayes"] * 12
    assert "No subject model reads mn-Mong" in result.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("text classify --lang mn", "No subject model reads mn-Mong"),
        ("text classify --lang bo --model texts.csv", "texts.csv is damaged, or is not a model"),
        ("topics train --lang bo -o m", "nothing to learn from"),
        ("topics train texts.csv --lang mn -o m", "None of the labelled texts is in"),
        ("topics train texts.csv --lang bo --topic sport -o m", 'Unknown subject "sport"'),
        ("topics train texts.csv --lang bo -o texts.csv", "is not a subject model"),
        ("topics train texts.csv --lang bo -o texts.csv/m", "Cannot write"),
        ("topics train --keywords keywords.txt --lang mn --method bayes -o m", "labelled texts only"),
        ("topics evaluate texts.csv", "--lang"),
        ("topics list -c elsewhere", "There is no collection"),
    ],
)
def test_mistakes_are_named(line, message):
    result = run(*line.split(), given="")
    assert result.exit_code
    assert message in result.stderr
