"""Replace e-mail addresses and phone numbers with `[email]` and `[phone]` in every text field of a document."""

from collections import Counter
from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from functools import cache

from inkherd.export import contacts
from inkherd.export.contacts import Contact
from inkherd.export.skeleton import Folding, legacy_folding, skeleton, unicode_folding
from inkherd.model import UNKNOWN_LEGACY, Document
from inkherd.store import Collection

# No word at the end of one field may announce a number at the start of the next.
_BETWEEN_FIELDS = "\nx\n"
_USUAL_ENDINGS = (b".com", b".net", b".org", b".edu", b".gov", b".info", b".cn", b".mn", b".in", b".np", b".bt", b".ru")


def mask(text: str) -> str:
    """The text with its e-mail addresses and phone numbers replaced, and all else as it was."""
    found = _find(text)
    return _replaced(text, _find(text, {contact.key for contact in found}), Counter()) if found else text


def masker(collection: Collection, counts: Counter[str]) -> Callable[[Document], Document]:
    """A function that masks the collection's documents, and adds what it replaces to `counts`, by kind."""
    folding_of = cache(lambda encoding: _folding(collection, encoding))

    def mask_document(document: Document) -> Document:
        # Converted text says all that its original says, and only there can the words beside a number be read.
        body = document.text or document.original_text or ""
        found = _find(_BETWEEN_FIELDS.join((body, document.title, document.url, document.site)))
        if not found:
            return document
        known = {contact.key for contact in found if document.encoding != UNKNOWN_LEGACY or _is_usual(contact)}

        def masked(text: str, tally: Counter[str], folding: Folding | None = None) -> str:
            again = _find(text, known, folding)
            return _replaced(text, (each for each in again if each.key in known or _is_usual(each)), tally)

        original = document.original_text
        return replace(
            document,
            text=masked(document.text, counts),
            original_text=original
            and masked(original, Counter() if document.text else counts, folding_of(document.encoding)),
            title=masked(document.title, counts),
            url=_replaced(document.url, _find(document.url, known), counts),
            site=_replaced(document.site, _find(document.site, known), Counter()),
        )

    return mask_document


def _find(text: str, known: Container[bytes] = (), folding: Folding | None = None) -> list[Contact]:
    return contacts.find(text, skeleton(text, unicode_folding() if folding is None else folding), known)


def _is_usual(contact: Contact) -> bool:
    """Some fonts draw our letters over ASCII, so a word of legacy text may well read `x@y.zw`."""
    return contact.kind == "phone" or contact.key.endswith(_USUAL_ENDINGS)


def _folding(collection: Collection, encoding: str) -> Folding:
    from inkherd.intake import settings_for
    from inkherd.languages.tables import with_shipped

    if encoding == UNKNOWN_LEGACY:
        return unicode_folding()
    # A page may mix encodings; where two use the same code, the page's own decides.
    tables = sorted(with_shipped(settings_for(collection).tables), key=lambda table: table.name == encoding)
    return legacy_folding({code: glyph.text for table in tables for code, glyph in table.glyphs.items()})


def _replaced(text: str, found: Iterable[Contact], counts: Counter[str]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, kind, _ in found:
        if start >= done:  # Else it lies in the last one, as the number does in 13912345678@example.cn.
            pieces += text[done:start], f"[{kind}]"
            counts[kind] += 1
        done = max(done, end)
    return "".join([*pieces, text[done:]])
