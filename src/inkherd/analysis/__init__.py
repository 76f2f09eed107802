"""Pure functions from a capture's bytes to a page: no network, clock or database."""

from inkherd.analysis.page import VERSION, Settings, analyse

__all__ = ["VERSION", "Settings", "analyse"]
