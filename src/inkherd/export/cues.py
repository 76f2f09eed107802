"""The words beside a number that say what it is. A page may use any of these languages, whatever its own is."""

import re

# Mongolian is typed by look, so letters that look the same stand together.
_PHONE = (
    "(?<![a-z])(?:tel|telephone|phone|ph|mob|mobile|cell|fax|hotline|call|whatsapp|wechat)"
    "|电话|電話|手机|手機|传真|傳真|热线|座机|联系方式|微信|致电|拨打|утас|утсаар|факс|[☎☏✆📞📱]"
    "|ཁ་པར|ཞལ་པར|བརྙན་སྐྱེལ"
    "|[ᠣᠤ][ᠲᠳ][ᠠᠡ]ᠰ[ᠣᠤ]ᠨ?|ᠹᠠᠺᠰ"
)
_LINKING = (
    "number|no|us|at|is|号码|號碼|号|是|为|дугаар|нь"
    "|ཨང|གྲངས|རྟགས|ཀི|གྱི|ནི"
    "|ᠨ[ᠣᠤ]ᠮ[ᠧᠡ]ᠷ|[ᠲᠳ][ᠣᠤ][ᠭᠬ]ᠠᠷ|ᠨᠢ|[ᠣᠤ]"
)  # fmt: skip
_MONEY = (
    "[$¥￥€£₹₮]|(?<![a-z])(?:rs|rmb|usd|cny|inr|yuan|rupees|dollars)(?![a-z])|төгрөг"
    "|སྒོར|དངུལ"
    "|[ᠲᠳ][ᠥᠦ][ᠭᠬ][ᠣᠤᠥᠦ]ᠷᠢᠭ|ᠶ[ᠣᠤᠥᠦ]ᠸᠠᠨ"
)
_GAP = r"[\W_]"
_SELECTORS = dict.fromkeys(range(ord("\N{MONGOLIAN FREE VARIATION SELECTOR ONE}"), ord("\N{MONGOLIAN DIGIT ZERO}")))

_ANNOUNCEMENT = re.compile(rf"(?:{_PHONE})(?:{_GAP}{{0,3}}(?:{_LINKING})){{0,3}}{_GAP}{{0,8}}\Z")
_CAPTION = re.compile(rf"[ ་)）]{{0,3}}(?:{_PHONE}){_GAP}{{0,3}}(?:{_LINKING})(?![a-z])")
_AMOUNT_BEFORE = re.compile(rf"(?:{_MONEY}|人民币|金额|འབོར|མི་གྲངས|ལྷག|བསྡོམས)[\s་།.:：(（]{{0,4}}\Z")
_AMOUNT_AFTER = re.compile(rf"[ ་)）]{{0,3}}(?:{_MONEY}|[元万亿吨亩]|美元|公里|平方|ལྷག(?!་པ)|ཙམ)")
_REFERENCE_BEFORE = re.compile(r"(?:isbn|issn|doi|[备備证證第]|编号|书号|文号)[\s字:：]{0,3}\Z")


def announces_phone(before: str) -> bool:
    return _ANNOUNCEMENT.search(_bare(before)) is not None


def captions_phone(after: str) -> bool:
    """Tibetan may name a number after it: "99112233, this phone number"."""
    return _CAPTION.match(_bare(after)) is not None


def is_amount(before: str, after: str) -> bool:
    return bool(_AMOUNT_BEFORE.search(_bare(before)) or _AMOUNT_AFTER.match(_bare(after)))


def is_reference(before: str, after: str) -> bool:
    """A filing number, an ISBN or the like."""
    return after.startswith(("号", "號")) or _REFERENCE_BEFORE.search(_bare(before)) is not None


def _bare(text: str) -> str:
    return text.lower().translate(_SELECTORS)
