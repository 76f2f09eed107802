"""The directory of a collection's sites."""

from inkherd.directory.listing import SORT_ORDERS, STATUSES, Entry, SiteFilter, entries
from inkherd.directory.records import record_of

__all__ = ["SORT_ORDERS", "STATUSES", "Entry", "SiteFilter", "entries", "record_of"]
