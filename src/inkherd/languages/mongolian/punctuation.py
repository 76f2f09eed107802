"""The marks that search must know: a phrase never runs across the end of a clause."""

CLAUSE_ENDS = "᠁᠂᠃᠄᠅᠈᠉"
HONORIFICS = ""
