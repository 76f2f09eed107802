"""Rebuild fused.txt: the syllables whose final ར or ས is an affix, counted in the segmented corpus."""

from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path

from inkherd.languages.tibetan.corpora import segmented_documents
from inkherd.languages.tibetan.syllables import split_affix
from inkherd.languages.tibetan.terms import FUSED_FILE

# A syllable that is always split is still found by its own spelling: that only costs its stem some precision.
SHARE_ANYWHERE = 0.5
# One that is split only after another is not found by a query that starts with it, so this needs to be surer.
SHARE_AFTER = 0.8
LEAST_COUNT = 2


def rebuild(data: Path) -> None:
    seen: Counter[tuple[str, str]] = Counter()
    fused: Counter[tuple[str, str]] = Counter()
    for clause in chain.from_iterable(segmented_documents(data)):
        before = None
        for syllable in clause:
            if len(split_affix(syllable.letters)[1]) == 1:
                for context in ("", before) if before else ("",):
                    seen[syllable.letters, context] += 1
                    fused[syllable.letters, context] += syllable.has_affix
            before = None if syllable.has_affix else syllable.letters
    contexts = defaultdict(list)
    for (letters, context), count in sorted(fused.items()):
        if count >= LEAST_COUNT and count / seen[letters, context] >= (SHARE_AFTER if context else SHARE_ANYWHERE):
            contexts[letters].append(context)
    lines = (letters if "" in after else " ".join([letters, *after]) for letters, after in contexts.items())
    FUSED_FILE.write_text("".join(line + "\n" for line in lines), "utf-8", newline="\n")
