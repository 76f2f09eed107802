"""The web interface and its JSON API."""

from inkherd.web.server import Address, running, serve

__all__ = ["Address", "running", "serve"]
