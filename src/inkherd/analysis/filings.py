"""The ICP filing, ICP licence and police filing numbers that Chinese sites show in their footers."""

import re
import unicodedata
from functools import lru_cache

MAX_FILINGS = 20

# Every number holds one of these. They are found at the speed of `str.find`, and only their surroundings are read.
_MARKS = ("备", "備", "证", "證", "B2", "Ｂ２")
_MAX_MARKS = 200
_BEFORE_MARK = 12
_PROVINCE = "[京津冀晋蒙辽吉黑沪苏浙皖闽赣鲁豫鄂湘粤桂琼渝藏青宁新蜀川黔贵滇云陕秦陇甘]"
_SIMPLIFIED = str.maketrans("備證號網晉遼滬蘇閩贛魯粵瓊寧貴雲陝隴—–‐", "备证号网晋辽沪苏闽赣鲁粤琼宁贵云陕陇---")
# The site's number among its holder's sites has one to three digits, so a year that follows is not taken for it.
_SITE = r"(?: ?号)?(?: ?- ?(\d{1,3}[A-Z]?)(?![\dA-Z]))?"
_NUMBER = re.compile(
    rf"({_PROVINCE}) ?(?:(ICP ?[备证]|公网安备)[ :第字]{{0,4}}(\d{{6,14}})|(B2) ?- ?(\d{{8}}))(?!\d){_SITE}", re.ASCII
)
_DIGITS = {"ICP备": (8, 10), "ICP证": (6, 7, 8), "公网安备": (14,), "B2": (8,)}


def filings_in(text: str) -> tuple[str, ...]:
    """The numbers in a page's visible text, in order, each once and in its usual spelling."""
    numbers = (_number_at(text[max(place - _BEFORE_MARK, 0) : place + 40]) for place in sorted(_marks(text)))
    return tuple(dict.fromkeys(filter(None, numbers)))[:MAX_FILINGS]


def _marks(text: str) -> list[int]:
    places = []
    for mark in _MARKS:
        if mark[0] not in text:  # One character is found far faster than two.
            continue
        place = len(text)
        for _ in range(_MAX_MARKS):  # From the end, where the footer is.
            if (place := text.rfind(mark, 0, place)) < 0:
                break
            places.append(place)
    return places


@lru_cache(maxsize=1 << 10)  # A site has the same footer on every page.
def _number_at(surroundings: str) -> str | None:
    folded = unicodedata.normalize("NFKC", surroundings).upper().translate(_SIMPLIFIED)
    number = _NUMBER.search(re.sub(" +", " ", folded))
    if number is None or number.start() > _BEFORE_MARK:
        return None
    province, kind, digits = number[1], (number[2] or number[4]).replace(" ", ""), number[3] or number[5]
    # Templates come with fillers such as 88888888 and 12345678.
    if len(digits) not in _DIGITS[kind] or len(set(digits)) == 1 or digits in "01234567890":
        return None
    site = f"-{number[6]}" if number[6] else ""
    return f"{province}B2-{digits}{site}" if kind == "B2" else f"{province}{kind}{digits}号{site}"
