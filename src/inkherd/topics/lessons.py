"""Check labelled texts, and put them in the form that training and evaluation use."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkherd import userfiles
from inkherd.errors import InkherdError
from inkherd.languages import Language
from inkherd.languages.keytable import Keys
from inkherd.languages.reading import convert
from inkherd.model import Document
from inkherd.topics import copies, features
from inkherd.topics.model import MAX_SUBJECTS, NO_SUBJECT

FOLDS = 5
MAX_NAME_LENGTH = 60
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Example(NamedTuple):
    text: str
    subjects: tuple[str, ...]
    """Empty for a text on none of the subjects."""

    @classmethod
    def of(cls, document: Document) -> "Example":
        return cls(f"{document.title}\n{document.text}", document.topics)


class Lessons(NamedTuple):
    """The examples that have text in the language, in Unicode."""

    language: Language
    subjects: tuple[str, ...]
    examples: list[Example]
    tokens: list[Keys]
    answers: NDArray[np.bool_]
    """A row for each example, with a column for each subject and a last one for "none of these"."""
    signatures: copies.Signatures
    originals: NDArray[np.intp]


def prepare(examples: Iterable[Example], language: Language) -> Lessons:
    converted = (Example(convert(text), _names(subjects)) for text, subjects in examples)
    read = [(one, keys) for one in converted if len(keys := features.tokens(one.text, language))]
    if not read:
        raise InkherdError(f"None of the labelled texts is in {language.name}.")
    kept, tokens = [example for example, _ in read], [keys for _, keys in read]
    subjects = check_subjects(subject for example in kept for subject in example.subjects)
    answers = np.array([[*(name in one.subjects for name in subjects), not one.subjects] for one in kept])
    signatures = copies.sign(tokens)
    return Lessons(language, subjects, kept, tokens, answers, signatures, copies.originals(signatures))


def narrow(examples: Sequence[Example], subjects: Iterable[str]) -> list[Example]:
    """The same texts, with every other subject counted as "none of these"."""
    wanted, named = set(_names(subjects)), [Example(text, _names(labels)) for text, labels in examples]
    known = {subject for example in named for subject in example.subjects}
    if unknown := sorted(wanted - known):
        raise InkherdError(f'Unknown subject "{unknown[0]}": the texts are on {", ".join(sorted(known))}.')
    return [Example(text, tuple(label for label in labels if label in wanted)) for text, labels in named]


def subject_name(label: str) -> str:
    # Not str.split(): U+202F is spelling in a Mongolian name.
    return re.sub("[ \t\r\n]+", " ", unicodedata.normalize("NFC", userfiles.trim(label).lower()))


def _names(labels: str | Iterable[str]) -> tuple[str, ...]:
    names = map(subject_name, [labels] if isinstance(labels, str) else labels)
    return tuple(dict.fromkeys(name for name in names if name and name != NO_SUBJECT))


def check_subjects(names: Iterable[str]) -> tuple[str, ...]:
    subjects = tuple(sorted(set(names)))
    if odd := [name for name in subjects if len(name) > MAX_NAME_LENGTH or _NOT_TEXT.search(name)]:
        raise InkherdError(f"{odd[0][:MAX_NAME_LENGTH]!r} cannot be a subject: it is too long, or is not plain text.")
    if len(subjects) > MAX_SUBJECTS:
        raise InkherdError(f"There are {len(subjects):,} subjects, and a model holds at most {MAX_SUBJECTS}.")
    return subjects


def require(lessons: Lessons, least: int) -> None:
    """Refuse lessons that cannot teach one subject from another."""
    counts = [len(set(lessons.originals[column])) for column in lessons.answers.T]
    needed: Sequence[str] = lessons.subjects if len(lessons.subjects) > 1 else (*lessons.subjects, NO_SUBJECT)
    if np.count_nonzero(counts) < 2:
        raise InkherdError(
            f'Every text is labelled "{needed[0]}": add texts on another subject, or texts labelled "{NO_SUBJECT}".'
        )
    for name, count in zip(needed, counts, strict=False):
        if count < least:
            raise InkherdError(
                f'Too few examples of "{name}": {count} in {lessons.language.name}, copies aside; {least} are needed.'
            )


def folds(lessons: Lessons) -> NDArray[np.intp]:
    """The fold of each example. Subjects are spread evenly, and copies stay together."""
    firsts = np.unique(lessons.originals)
    shuffled = np.random.default_rng(0).permutation(firsts)
    by_subject = shuffled[lessons.answers[shuffled].argmax(axis=1).argsort(kind="stable")]
    fold = np.zeros(len(lessons.originals), np.intp)
    fold[by_subject] = np.arange(len(firsts)) % FOLDS
    return fold[lessons.originals]
