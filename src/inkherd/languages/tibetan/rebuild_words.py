"""Rebuild words.npz, the segmenter's lexicon and weights, from the segmented corpus and the Monlam word list."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkherd.errors import needs_extra
from inkherd.languages.keytable import Keys
from inkherd.languages.tibetan import corpora, words
from inkherd.languages.tibetan.corpora import Tagged
from inkherd.languages.tibetan.syllables import scan
from inkherd.languages.tibetan.word_features import (
    BREAK,
    FIRST_FREE_BIT,
    LISTED,
    LONGEST_WORD,
    REACH,
    SLOT_BITS,
    USUALLY_A_WORD,
    Lexicon,
    lay_out,
    run_keys,
    slots,
)

FOLDS = 16


class Corpus(NamedTuple):
    """Clauses laid out for tagging, with the right answers at each place."""

    rows: Keys
    ends_word: NDArray[np.bool_]
    has_affix: NDArray[np.bool_]


class Runs(NamedTuple):
    """Runs of syllables inside clauses: their keys and sizes, and whether each is a word there."""

    keys: Keys
    sizes: NDArray[np.intp]
    is_word: NDArray[np.bool_]


def rebuild(data: Path) -> None:
    listed = map(corpora.tag, corpora.read_lines(data, "wordlist_monlam.txt.gz"))
    lexicon, weights = train(corpora.segmented_documents(data), filter(None, listed))
    np.savez_compressed(words.MODEL_FILE, keys=lexicon.keys, codes=lexicon.codes, weights=weights)


def train(
    documents: Sequence[list[list[Tagged]]], listed_words: Iterable[list[Tagged]]
) -> tuple[Lexicon, NDArray[np.int8]]:
    word_list = _runs(_lay_out(list(listed_words)), as_written=True)
    listed = np.unique(word_list.keys[word_list.is_word])
    folds = [_lay_out([clause for document in documents[at::FOLDS] for clause in document]) for at in range(FOLDS)]
    runs = [_runs(fold, as_written=False) for fold in folds]
    # Each fold is described by a lexicon of the others, or the taggers would learn that every word is known.
    features = np.hstack(
        [slots(fold.rows, _lexicon(runs[:at] + runs[at + 1 :], listed)) for at, fold in enumerate(folds)]
    ).T
    inner = slice(REACH, -REACH)
    in_clause = np.hstack([((fold.rows[0] != BREAK) & (np.roll(fold.rows[0], -1) != BREAK))[inner] for fold in folds])
    may_have_affix = np.hstack([fold.rows[2, inner] > BREAK for fold in folds])
    weights = np.column_stack(
        [
            _fit(features[in_clause], np.hstack([fold.ends_word[inner] for fold in folds])[in_clause]),
            _fit(features[may_have_affix], np.hstack([fold.has_affix[inner] for fold in folds])[may_have_affix]),
        ]
    )
    return _lexicon(runs, listed), np.rint(weights * 127 / np.abs(weights).max(axis=0)).astype(np.int8)


def _lay_out(clauses: Sequence[list[Tagged]]) -> Corpus:
    syllables = scan("།".join("་".join(syllable.letters for syllable in clause) for clause in clauses))
    rows, places = lay_out(syllables, words.clauses(syllables)[1])
    corpus = Corpus(rows, np.ones(rows.shape[1], np.bool_), np.zeros(rows.shape[1], np.bool_))
    corpus.ends_word[places] = [syllable.ends_word for clause in clauses for syllable in clause]
    corpus.has_affix[places] = [syllable.has_affix for clause in clauses for syllable in clause]
    return corpus


def _runs(corpus: Corpus, *, as_written: bool) -> Runs:
    keys = run_keys(corpus.rows)[0 if as_written else 1]
    in_clause, is_word = np.zeros((2, *keys.shape), np.bool_)
    unbroken, word_goes_on = np.ones_like(corpus.ends_word), np.roll(corpus.ends_word, 1)
    for more in range(LONGEST_WORD):
        in_clause[more] = unbroken = unbroken & (np.roll(corpus.rows[0], -more) != BREAK)
        ends_word = np.roll(corpus.ends_word, -more)
        is_word[more], word_goes_on = word_goes_on & ends_word, word_goes_on & ~ends_word
    return Runs(keys[in_clause], 1 + in_clause.nonzero()[0], is_word[in_clause])


def _lexicon(parts: Sequence[Runs], listed: Keys) -> Lexicon:
    """Codes that say whether a run is listed, how often the corpus makes it a word, and in what share of cases."""
    runs = Runs(*map(np.concatenate, zip(*parts, strict=True)))
    pairs, pair_counts = np.unique(runs.keys[runs.sizes == 2], return_counts=True)
    keys = np.union1d(np.union1d(runs.keys[runs.is_word], pairs[pair_counts > 2]), listed)
    seen, as_word = _count(keys, runs.keys), _count(keys, runs.keys[runs.is_word])
    share = as_word / np.maximum(seen, 1)
    fifth, frequency = np.minimum(share * 5, 4).astype(np.intp), np.digitize(as_word, [2, 5, 20])
    treatment = np.where(as_word > 0, 2 + fifth + 5 * frequency, seen > 2)
    codes = FIRST_FREE_BIT * treatment + USUALLY_A_WORD * (share > 0.5) + LISTED * np.isin(keys, listed)
    return Lexicon(keys, codes.astype(np.uint8))


def _count(keys: Keys, among: Keys) -> NDArray[np.intp]:
    ordered = np.sort(among)
    return ordered.searchsorted(keys, "right") - ordered.searchsorted(keys)


def _fit(features: Keys, answers: NDArray[np.bool_]) -> NDArray[np.float32]:
    with needs_extra("train", "Training"):
        from scipy.sparse import csr_array
        from sklearn.linear_model import SGDClassifier

    starts = np.arange(0, features.size + 1, features.shape[1], dtype=np.int32)
    ones = np.ones(features.size, np.float32)
    matrix = csr_array((ones, features.ravel().astype(np.int32), starts), shape=(len(features), 1 << SLOT_BITS))
    # Small steps and averaging keep the taggers from learning the places where the corpus contradicts itself.
    learner = SGDClassifier(
        alpha=3e-6, learning_rate="constant", eta0=0.007, average=True, max_iter=5, tol=None, fit_intercept=False,
        random_state=0,
    )  # fmt: skip
    weights: NDArray[np.float32] = learner.fit(matrix, answers).coef_[0]
    return weights
