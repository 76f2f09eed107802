"""Rebuild dzongkha.txt: the common syllables of both languages, and how strongly each speaks for Dzongkha."""

import math
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from inkherd.languages.tibetan.corpora import training_rows
from inkherd.languages.tibetan.identify import EVIDENCE_FILE, EVIDENCE_SCALE
from inkherd.languages.tibetan.syllables import SYLLABLE

LEAST_RATE = 4e-6
RATE_FOR = 3e-5
"""Added to both rates of a syllable that is far commoner in Dzongkha, so that a name met twice proves little."""
RATE_AGAINST = 6e-4
"""The same for any other. Our Dzongkha sample is small and its formal words are Tibetan's, so only
the absence of a very common syllable, such as a case particle, means much."""
CONTRACTION_EVIDENCE = 2.0
_FINALS = tuple("གངདནབམརལས")


def rebuild(data: Path) -> None:
    parallel = training_rows(data, "sib200_bod_dzo")
    dzongkha = _rates(row["text"] for row in parallel if row["lang"] == "dzo")
    # The same sentences in Tibetan keep their subjects from counting as Dzongkha; headlines keep brevity from it.
    sources = [
        _rates(row["text"] for row in parallel if row["lang"] == "bod"),
        _rates(row["text"] for row in training_rows(data, "tncc_title")),
        _rates(row["text"] for row in training_rows(data, "web_articles")),
    ]
    evidence = {}
    for syllable in set(dzongkha).union(*sources):
        in_tibetan = sum(rates.get(syllable, 0) for rates in sources) / len(sources)
        in_dzongkha = dzongkha.get(syllable, 0)
        if max(in_tibetan, in_dzongkha) >= LEAST_RATE:
            added = RATE_FOR if in_dzongkha > 4 * in_tibetan else RATE_AGAINST
            evidence[syllable] = math.log((in_dzongkha + added) / (in_tibetan + added))
    # Dzongkha writes པ and མ into the syllable before them (ཡོདཔ, ཤེསཔ). The sample shows only some of these.
    for stem in [syllable for syllable, rate in dzongkha.items() if len(syllable) > 1 and rate > RATE_FOR]:
        if stem.endswith(_FINALS):
            evidence.setdefault(stem + "པ", CONTRACTION_EVIDENCE)
            evidence.setdefault(stem + "མ", CONTRACTION_EVIDENCE)
    # Of two syllables that fall in one slot the later wins, so the commonest come last.
    order = sorted(evidence, key=lambda one: (dzongkha.get(one, 0) + sum(rates.get(one, 0) for rates in sources), one))
    lines = (f"{syllable} {round(EVIDENCE_SCALE * evidence[syllable])}\n" for syllable in order)
    EVIDENCE_FILE.write_text("".join(lines), "utf-8", newline="\n")


def _rates(texts: Iterable[str]) -> dict[str, float]:
    counts = Counter(syllable for text in texts for syllable in SYLLABLE.findall(text))
    total = counts.total()
    return {syllable: count / total for syllable, count in counts.items()}
