"""Fit models to labelled texts. Only this package needs scikit-learn and SciPy."""

from importlib import import_module

from inkherd.errors import needs_extra

with needs_extra("train", "Learning from labelled texts"):
    import_module("sklearn")
