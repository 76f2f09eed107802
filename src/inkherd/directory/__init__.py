"""The directory of a collection's sites. `checking` and `downloads`, which use the network, are imported apart."""

from inkherd.directory.listing import SORT_ORDERS, STATUSES, Entry, SiteFilter, entries
from inkherd.directory.records import record_of, spreadsheet_of
from inkherd.directory.reference import add_reference, references
from inkherd.directory.rulings import add_site, reject_site, restore_site

__all__ = [
    "SORT_ORDERS",
    "STATUSES",
    "Entry",
    "SiteFilter",
    "add_reference",
    "add_site",
    "entries",
    "record_of",
    "references",
    "reject_site",
    "restore_site",
    "spreadsheet_of",
]
