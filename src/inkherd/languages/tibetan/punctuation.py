"""The marks that search must know: a word never runs across the end of a clause, and may hold an honorific."""

CLAUSE_ENDS = "༈།༎༏༐༑༒༔"
HONORIFICS = "\N{TIBETAN DIGIT SEVEN}"
"""Digits that are no number when they stand right before a syllable."""
SPACES = "\N{TIBETAN MARK INTERSYLLABIC TSHEG}"
"""What usually stands between two units, as a space does in other scripts."""
