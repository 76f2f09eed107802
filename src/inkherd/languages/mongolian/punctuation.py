"""The marks that search must know: a phrase never runs across the end of a clause."""

CLAUSE_ENDS = "᠁᠂᠃᠄᠅᠈᠉"
JOINERS = "\N{NARROW NO-BREAK SPACE}\N{MONGOLIAN VOWEL SEPARATOR}\N{MONGOLIAN NIRUGU}\N{ZERO WIDTH JOINER}"
"""They change the form of the letter after them, even after a digit or a bracket."""
