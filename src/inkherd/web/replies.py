"""Replies that are not a page's normal content: files, and what went wrong."""

import logging
from functools import lru_cache

from flask import jsonify, make_response, render_template, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from inkherd.errors import InkherdError
from inkherd.web.guard import is_owner
from inkherd.web.wording import say

RETRY_SECONDS = 2


class NotReady(ServiceUnavailable):
    """The collection is still being indexed. The browser is told to ask again by itself."""


def text_file(text: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, headers=headers, mimetype="text/plain")


def problem(error: HTTPException) -> Response:
    """The API answers in JSON, and the rest with a page."""
    status = error.code or 500
    heading, usual = {
        404: (say("Not found"), say("This collection has nothing at that address.")),
        413: (say("Too long"), say("That is more text than this server takes at once.")),
        500: (say("Something went wrong"), say("This is a fault of inkherd. Its terminal has the details.")),
        503: (say("One moment"), None),
    }.get(status, (say("That cannot be done"), None))
    message = usual or say(error.description or error.name)
    if request.path.startswith("/api/"):
        response = jsonify(error=message)
    else:
        response = make_response(render_template("problem.html", heading=heading, message=message))
    response.status_code = status
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    if isinstance(error, NotReady):
        response.headers["Retry-After"] = response.headers["Refresh"] = str(RETRY_SECONDS)
    return response


def unreadable(error: InkherdError) -> Response:
    """The store's messages name folders, which visitors need not know."""
    _warn_once(str(error))
    return problem(ServiceUnavailable(str(error) if is_owner() else "The collection cannot be read just now."))


@lru_cache(maxsize=1)
def _warn_once(message: str) -> None:
    """Every request meets the same trouble."""
    logging.getLogger(__name__).warning("%s", message)
