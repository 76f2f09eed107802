"""Turn a user's choices into analysis settings. A collection remembers them, so that all its pages are read alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from inkherd import userfiles
from inkherd.analysis import Settings
from inkherd.errors import require_share, unknown
from inkherd.languages.reading import Test
from inkherd.languages.tables import parse_table
from inkherd.store import Collection
from inkherd.topics import Classifier, Method, parse_model

_NOTE = "analysis"


@dataclass(frozen=True, kw_only=True)
class AnalysisOptions:
    """What is left unset stays as the collection remembers it, or else at its default."""

    threshold: float | None = None
    """The share of script codes above which a text counts as the language's."""
    test: Test | None = None
    tables: Sequence[Path] = ()
    models: Sequence[Path] = ()
    method: Method | None = None

    def __post_init__(self) -> None:
        require_share(self.threshold or 0, "threshold")
        for name, choices in (("test", get_args(Test)), ("method", get_args(Method))):
            if getattr(self, name) not in (None, *choices):
                raise unknown(name, getattr(self, name), choices)


def settings_for(collection: Collection | None, options: AnalysisOptions | None = None) -> Settings:
    """The settings in force. Given options are written to the collection, to commit with its next pages."""
    options = options or AnalysisOptions()
    given = {name: value for name in ("threshold", "test", "method") if (value := getattr(options, name)) is not None}
    chosen = (collection.note(_NOTE, {}) if collection else {}) | given
    tables = {table.name: table for table in (parse_table(*file) for file in _attached(collection, "table"))}
    models = {model.language: model for model in (parse_model(*file) for file in _attached(collection, "model"))}
    if collection and given:
        collection.set_note(_NOTE, chosen)
    for path in map(Path, options.tables):
        table = parse_table(data := userfiles.read_bytes(path), path.name)
        tables[table.name] = table
        if collection:
            collection.attach("table", table.name, path.name, data)
    for path in map(Path, options.models):
        model = parse_model(data := userfiles.read_bytes(path), path.name)
        models[model.language] = model
        if collection:
            collection.attach("model", model.language, path.name, data)
    method = {"method": chosen.pop("method")} if "method" in chosen else {}
    return Settings(**chosen, tables=tuple(tables.values()), classifier=Classifier(tuple(models.values()), **method))


def remembered(collection: Collection) -> object:
    """All that the collection has been told, to see whether it has changed."""
    return collection.note(_NOTE, {}), _attached(collection, "table"), _attached(collection, "model")


def forget(collection: Collection) -> None:
    """Back to the defaults and the shipped tables and models."""
    collection.set_note(_NOTE, {})
    collection.detach_all()


def _attached(collection: Collection | None, kind: str) -> list[tuple[bytes, str]]:
    return collection.attachments(kind) if collection else []
