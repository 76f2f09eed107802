"""Collections on disk. All SQL lives here."""

from inkherd.store.collection import Collection

__all__ = ["Collection"]
