"""What a URL's shape says before it is fetched."""

import re

_FILE = re.compile(
    r"\.(?:7z|aac|amr|apk|avi|bmp|bz2|css|dmg|docx?|eot|epub|exe|flac|flv|gif|ico|iso|jpe?g|js|json|m3u8|m4a|mid|mkv|mov"
    r"|mp[34g]|mpeg|msi|ogg|otf|pdf|png|pptx?|psd|rar|rm|rmvb|svg|swf|tar|tgz|tiff?|ttf|wav|web[mp]|wm[av]|woff2?|wps"
    r"|xlsx?|zip)$"
)
_ACCOUNT = re.compile(r"[/=](?:wp-|user_?)?(?:log-?(?:in|on|out|off)|sign-?(?:in|up|out)|register|captcha)(?:[./&?]|$)")
_CHORE = re.compile(
    r"[/=_&?](?:print|share|reply(?:tocom)?|edit|history|vote|search|tags?|calendar|oldid|diff)(?:[./&?=]|$)"
)
_NUMBER = re.compile(r"\d+")
_NAMED_FOLDER = re.compile(r"(?![\d_-]+$)(?!(?:.*\d){8})[^/]{1,40}")
_NAMED_PAGE = re.compile(r"[A-Za-z_-]{0,12}(?:#[#_-]*)?")
KEPT_FOLDERS = 2
MOST_FOLDERS = 4


def worth_of(url: str) -> float:
    """0 for files and account pages, little for print views, searches and the like, and otherwise 1."""
    rest = url[url.index("/", 8) :].lower()
    if _FILE.search(rest.partition("?")[0]) or _ACCOUNT.search(rest):
        return 0.0
    return 0.2 if _CHORE.search(rest) else 1.0


def pattern_of(url: str) -> str:
    """What a URL shares with others of its kind: its section, the shape of its name and the keys of its query."""
    path, _, query = url[url.index("/", 8) + 1 :].partition("?")
    *folders, page = path.split("/")
    parts = [
        folder if depth < KEPT_FOLDERS and _NAMED_FOLDER.fullmatch(folder) else "*"
        for depth, folder in enumerate(folders[:MOST_FOLDERS])
    ]
    stem, dot, ending = _NUMBER.sub("#", page).partition(".")
    parts.append((stem if _NAMED_PAGE.fullmatch(stem) else "*") + dot + ending[-5:])
    keys = sorted({_NUMBER.sub("#", pair.partition("=")[0][:16]) for pair in query.split("&")}) if query else []
    return "/" + "/".join(parts) + ("?" + "&".join(keys[:6]) if keys else "")
