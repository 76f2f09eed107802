"""Put the Flask application together."""

import zlib
from pathlib import Path

from flask import Flask
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from inkherd.errors import InkherdError
from inkherd.model import UNICODE
from inkherd.web import parameters, replies, typeset, wording
from inkherd.web.guard import Guard
from inkherd.web.shelf import Shelf
from inkherd.web.views import api, converter, overview, reader, search, sites

MAX_BODY_BYTES = 4 << 20
_STATIC = Path(__file__).with_name("static")
_STYLE_SHEETS = ("style.css", "script.css", "parts.css")
_CACHE_SECONDS = 7 * 24 * 3600


def create_app(shelf: Shelf, guard: Guard) -> Flask:
    app = Flask(__name__)
    app.config.update(
        DEBUG=False,  # Whatever FLASK_DEBUG says.
        MAX_CONTENT_LENGTH=MAX_BODY_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_BODY_BYTES,
        SEND_FILE_MAX_AGE_DEFAULT=_CACHE_SECONDS,
    )
    app.json.ensure_ascii = app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["shelf"] = shelf
    guard.protect(app)
    app.after_request(wording.remember_choice)
    app.register_error_handler(HTTPException, replies.problem)
    app.register_error_handler(InkherdError, replies.unreadable)
    for part in (search, sites, reader, overview, converter, api):
        app.register_blueprint(part.blueprint)
    _set_up_templates(app)
    _add_assets(app)
    return app


def _set_up_templates(app: Flask) -> None:
    templates = app.jinja_env
    templates.trim_blocks = templates.lstrip_blocks = True
    templates.globals.update(
        say=wording.say,
        interface=wording.interface,
        INTERFACES=wording.INTERFACES,
        here=parameters.here,
        UNICODE=UNICODE,
        SEARCH_FILTERS=parameters.SEARCH_FILTERS,
    )
    templates.filters.update(
        say=wording.say,
        address=typeset.address,
        day=typeset.moment,
        number="{:,}".format,
        opening=typeset.opening,
        script=typeset.script_of,
        standing=typeset.standing,
    )
    templates.tests.update(vertical=typeset.is_vertical, web=typeset.is_web)


def _add_assets(app: Flask) -> None:
    """Browsers may keep them for long, since their addresses change with their contents."""
    styles = "\n".join([*((_STATIC / name).read_text("utf-8") for name in _STYLE_SHEETS), typeset.font_rules()])
    script = (_STATIC / "extras.js").read_text("utf-8")
    app.jinja_env.globals["assets_version"] = f"{zlib.crc32((styles + script).encode()):x}"
    headers = {"Cache-Control": f"max-age={_CACHE_SECONDS}"}
    app.add_url_rule("/styles.css", "styles", lambda: Response(styles, headers=headers, mimetype="text/css"))
    # Not a static file, whose type would come from a registry that on Windows often says text/plain.
    app.add_url_rule("/extras.js", "script", lambda: Response(script, headers=headers, mimetype="text/javascript"))
    app.add_url_rule("/robots.txt", "robots", lambda: Response("User-agent: *\nDisallow: /\n", mimetype="text/plain"))
