"""Replace e-mail addresses and phone numbers with `[email]` and `[phone]` in every text field of a document."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from inkherd.export import contacts
from inkherd.export.skeleton import Folding, legacy_folding, skeleton, unicode_folding
from inkherd.model import Document
from inkherd.store import Collection


def mask(text: str) -> str:
    """The text with its e-mail addresses and phone numbers replaced, and all else as it was."""
    return _mask(text, unicode_folding(), set(), Counter())


def masker(collection: Collection, counts: Counter[str]) -> Callable[[Document], Document]:
    """A function that masks the collection's documents, and adds what it replaces to `counts`, by kind."""
    folding = unicode_folding()

    @cache
    def folding_of(encoding: str) -> Folding:
        from inkherd.intake import settings_for
        from inkherd.languages.tables import with_shipped

        # A page may mix encodings; where two use the same code, the page's own decides.
        tables = sorted(with_shipped(settings_for(collection).tables), key=lambda table: table.name == encoding)
        meanings = {
            code: glyph.text
            for table in tables
            for code, glyph in table.glyphs.items()
            if table.name == encoding or not code.isascii()
        }
        return legacy_folding(meanings)

    def mask_document(document: Document) -> Document:
        known: set[bytes] = set()
        text = _mask(document.text, folding, known, counts)
        title = _mask(document.title, folding, known, counts)
        original = document.original_text
        if original and not text:
            original = _mask(original, folding, known, counts)
        elif original and text != document.text:
            # It says what the converted text says, so it has the same contacts, which are counted already.
            original = _mask(original, folding_of(document.encoding), known, Counter())
        url = _mask(document.url, folding, known, counts)
        if (text, title, original, url) == (document.text, document.title, document.original_text, document.url):
            return document
        site = document.site and _mask(document.site, folding, known, Counter())
        return replace(document, text=text, title=title, original_text=original, url=url, site=site)

    return mask_document


def _mask(text: str, folding: Folding, known: set[bytes], counts: Counter[str]) -> str:
    bones = skeleton(text, folding)
    pieces, done = [], 0
    # An address such as 13912345678@example.cn starts where its phone number does, and the longer wins.
    for start, end, kind in sorted(
        [*contacts.emails(bones), *contacts.phones(text, bones, known)], key=lambda span: (span.start, -span.end)
    ):
        if start >= done:
            pieces += text[done:start], f"[{kind}]"
            counts[kind] += 1
        done = max(done, end)
    return "".join([*pieces, text[done:]])
