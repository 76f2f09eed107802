"""Why a URL is not in the corpus: each recorded reason in plain words."""

from http import HTTPStatus

MEANINGS = {
    "bad-redirect": "it redirects to something that is not a web address",
    "bad-reply": "the server's reply made no sense",
    "bad-url": "its archive gives it no usable URL",
    "breaks-parser": "it crashed or hung the parser, and was set aside",
    "captcha": "it asks for a CAPTCHA",
    "certificate": "its certificate is expired or not trusted (--insecure accepts it)",
    "cut-short": "the server broke off its reply",
    "document": "it is in the corpus",
    "duplicate": "a near-duplicate stands for it (--duplicates gives every copy)",
    "entrance": "it only frames or redirects to another page",
    "garbled": "much of its text could not be decoded",
    "known-url": "the collection already has a page at its URL",
    "left-for-crawl": "discovery has seen enough of it, and `inkherd crawl` collects the rest",
    "list-like": "its lines are too short for running text (--min-line-words)",
    "listing": "it is a sitemap or a feed, which gave its links",
    "login": "it asks for a login",
    "mirrored": "its article is stored under another spelling of its address (http or https, with or without www)",
    "no-connection": "its server could not be reached",
    "no-main-text": "it is a home or list page, with no main text of its own",
    "no-such-host": "its host name does not resolve",
    "no-text": "its row has nothing in the text column",
    "noindex": "it asks not to be indexed",
    "not-selected": "it is not of the chosen language, subject, site, date or confidence",
    "not-text": "it is not a web page or text",
    "other-language": "it is in another language",
    "other-subject": "it is on another subject",
    "outside-sites": "it lies outside the sites that the crawl keeps to",
    "private-address": "it is at a private or loopback address (--allow-private permits that)",
    "proxy-down": "the proxy cannot be reached, or wants a password",
    "redirect": "it redirects to another URL",
    "rejected-site": "its site was rejected",
    "removed-site": "its site was removed",
    "repeated-text": "all its text is repeated across its site, as on an error page",
    "repetitive": "it says the same few words over and over",
    "robots": "robots.txt forbids it",
    "robots-unavailable": "robots.txt could not be read, which forbids everything until it can",
    "starved": "too many URLs like it gave nothing new, as in a calendar",
    "timeout": "the reply took too long (--timeout)",
    "tls": "no secure connection could be agreed (--insecure accepts old TLS)",
    "too-large": "it is larger than a page may be",
    "too-many-redirects": "it redirects more than five times, or in a loop",
    "too-short": "it has too few words",
    "unknown-legacy": "its encoding has no table, so it has no Unicode text (--unknown-legacy gives it as it is)",
    "unsure-language": "its text is too short or too mixed to name the language",
}


def explain(reason: str) -> str:
    if reason.startswith("http-"):
        phrases = {str(status.value): f" ({status.phrase})" for status in HTTPStatus}
        return f"the server answered {reason[5:]}{phrases.get(reason[5:], '')}"
    return MEANINGS.get(reason, reason)
