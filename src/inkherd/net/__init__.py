"""All HTTP."""

from inkherd.net.fetcher import Fetcher
from inkherd.net.messages import Network, Request, Response

__all__ = ["Fetcher", "Network", "Request", "Response"]
