"""Fill a collection without a crawl, and read back all that is derived from it."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from click.testing import CliRunner

from inkherd.analysis import analyse
from inkherd.cli import inkherd
from inkherd.model import Capture, Selection
from inkherd.store import Collection


def store(folder, pages):
    """`pages` maps URLs to HTML."""
    with Collection.open(folder, write=True) as collection:
        for url, html in pages.items():
            capture = Capture(url, html.encode(), 1e9)
            collection.pages.put(capture, analyse(capture))
    return folder


def corpus_of(folder):
    """Documents by URL, with URLs in place of ids, so that two collections can be compared."""
    with Collection.open(folder) as collection:
        documents = list(collection.corpus.documents(Selection(duplicates=True, unknown_legacy=True)))
    url_of = {document.id: document.url for document in documents}
    return {found.url: replace(found, id=0, duplicate_of=url_of.get(found.duplicate_of)) for found in documents}


def run(*words):
    """A command in this process, which is quicker than a new one. Escape codes are left as a terminal gets them."""
    return CliRunner().invoke(inkherd, list(map(str, words)), color=True)


def tamper(folder, script, name="collection.sqlite"):
    with closing(sqlite3.connect(folder / name)) as db:
        db.executescript(script)
