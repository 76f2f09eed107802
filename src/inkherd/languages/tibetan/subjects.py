"""What the shipped subject models learn from. `inkherd.topics.rebuild` trains them."""

from pathlib import Path

from inkherd.languages.tibetan import LANGUAGE
from inkherd.languages.tibetan.corpora import training_rows

KEYWORDS_FILE = LANGUAGE.file("subjects-keywords.txt")


def headlines(data: Path) -> list[tuple[str, tuple[str, ...]]]:
    return [(row["text"], (row["label"],)) for row in training_rows(data, "tncc_title")]


def articles(data: Path) -> list[str]:
    """Unlabelled, each with its headline as its first line."""
    return [f"{row['title']}\n{row['text']}" for row in training_rows(data, "web_articles")]
