import pytest

from inkherd.errors import InkherdError
from inkherd.intake import AnalysisOptions, Goal, settings_for
from inkherd.model import Page
from inkherd.store import Collection


def test_a_collection_remembers_settings_and_tables_whose_files_are_gone(tmp_path):
    (table := tmp_path / "vendor.csv").write_text("code,unicode\nF100,1820\n", encoding="utf-8")
    with Collection.open(tmp_path / "c", write=True) as collection:
        settings_for(collection, AnalysisOptions(threshold=0.9, tables=[table]))
    table.unlink()
    with Collection.open(tmp_path / "c", write=True) as collection:
        settings = settings_for(collection, AnalysisOptions(test="morphemes"))
    assert (settings.threshold, settings.test, settings.tables[0].name) == (0.9, "morphemes", "vendor")


@pytest.mark.parametrize("options", [{"threshold": 50}, {"threshold": float("nan")}, {"test": "x"}, {"method": "x"}])
def test_a_bad_setting_is_refused_before_it_can_be_remembered(options):
    with pytest.raises(InkherdError, match=next(iter(options))):
        AnalysisOptions(**options)


@pytest.mark.parametrize(
    ("kind", "facts", "reason"),
    [
        ("article", {"language": "bo", "topics": ("religion", "arts")}, None),
        ("index", {"language": "bo"}, None),
        ("article", {"language": "bo"}, "other-subject"),
        ("article", {"language": "dz", "topics": ("arts",)}, "other-language"),
        ("article", {"unsure": True}, "unsure-language"),
        ("entrance", {"language": "bo"}, "entrance"),
        ("index", {"language": "bo", "refusal": "noindex"}, "noindex"),
    ],
)
def test_why_a_page_is_not_kept(kind, facts, reason):
    assert Goal.of(["bo"], ["Arts"]).why_not(Page("http://a.test/", kind, **facts)) == reason
