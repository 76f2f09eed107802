"""Pasted legacy text to Unicode. It writes nothing, so anyone may use it."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from inkherd.intake import settings_for
from inkherd.languages.codepoints import PRIVATE_CODE
from inkherd.languages.reading import convert
from inkherd.languages.tables import with_shipped
from inkherd.store import Collection
from inkherd.web.replies import text_file
from inkherd.web.shelf import current_shelf
from inkherd.web.typeset import script_of
from inkherd.web.wording import say

MAX_CHARACTERS = 200_000

blueprint = Blueprint("converter", __name__)


@blueprint.route("/convert", methods=["GET", "POST"])
def page() -> Response | tuple[str, int]:
    with Collection.open(current_shelf().folder) as collection:
        tables = settings_for(collection).tables
    text = request.form.get("text", "").replace("\r\n", "\n")
    too_long = len(text) > MAX_CHARACTERS
    converted = "" if too_long else convert(text, tables=tables)
    if converted and "download" in request.form:
        return text_file(converted, "unicode.txt")
    html = render_template(
        "converter.html",
        names=say(", ").join(say(table.name) for table in with_shipped(tables)),
        text=text,
        converted=converted,
        language=script_of(converted),
        remark=_remark(text, converted),
    )
    return html, 413 if too_long else 200


def _remark(text: str, converted: str) -> str | None:
    if len(text) > MAX_CHARACTERS:
        return say("This page converts up to {n} characters. For more, use inkherd text convert.", n=MAX_CHARACTERS)
    if left := len(PRIVATE_CODE.findall(converted)):
        return say("Codes that fit no table were left as they are: {n}.", n=left)
    return say("The text has no legacy codes, so it is unchanged.") if text and converted == text else None
