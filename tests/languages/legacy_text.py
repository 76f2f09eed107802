"""Sentences that we wrote, and typists who put them into legacy codes."""

import random
import re

from mongol_norm import MongolianShaper

from inkherd.languages.mongolian.roman import to_script
from inkherd.languages.tables import shipped_tables

MONGOLIAN = [
    to_script(line)
    for line in (
        "OnOdOr qota-yin nom-un saN-du olan surugci irebe",
        "malcid qabur-un ularil-du qoni imag_a-ban agula-yin eNger-tU qarigulun_a",
        "egeci mini yeqe surgaguli-aca tegUsUged emci bolba",
        "ebUl-Un sOni urtu bOged salqi qUyiten bayidag",
        "tariyacin tariy_a-ban quriyaju gool-un qObege-dU amaraba",
        "bagsi sin_e Uge-yi sambar_a deger_e bicijU tayilburilaba",
        "temege elesU-yi gatulju bulag-un usu uuguba",
        "jun-u nagadum-du mori uruldugulju bOqe barildun_a",
    )
]
TIBETAN = [
    "ཁ་སང་ཞིང་པ་རྣམས་ཀྱིས་ནས་བརྔས་ནས་གྲོང་ཚོར་ཕྱིར་ལོག་པ་རེད།",
    "དགུན་ཁ་སླེབས་དུས་རི་མགོར་གངས་མང་པོ་འབབ་ཀྱི་ཡོད།",
    "སྨན་པས་ནད་པར་སྨན་སྤྲད་ནས་ངལ་གསོ་བྱེད་དགོས་ཞེས་བཤད།",
    "འབྲོག་པའི་ཁྱིམ་ཚང་རེ་རེར་གཡག་དང་ལུག་མང་པོ་ཡོད་པ་ཡིན།",
]
DZONGKHA = [
    "ཁ་ཙ་ སོ་ནམ་པ་ཚུ་གིས་ བྱཱ་བརྔ་ཞིནམ་ལས་ ཁྱིམ་ནང་ལོག་འགྱོ་ནུག།",
    "དྲུང་འཚོ་གིས་ ནདཔ་ལུ་ སྨན་བྱིན་ཏེ་ ངལ་འཚོ་དགོ་ཟེར་ སླབ་ཅི།",
    "དགུན་ལུ་ རི་གུ་ཁཝ་སྦོམ་སྦེ་ རྐྱབ་དོ་ཡོདཔ་ཨིན།",
]
CHINESE = ["今年春天雨水充足，草场返青比往年早了十天左右。", "县里新建的图书馆下个月开放，藏书三万多册。"]

TABLES = {table.name: table for table in shipped_tables()}
_SHAPER = MongolianShaper(locale="MNG")
_STACKS = {glyph.text: code for code, glyph in TABLES["gbt20542"].glyphs.items()}
_WORD = re.compile("[\u202f ]?[\u1820-\u1842\u180b-\u180e]+")


def menksoft(text, *, by_look=None):
    """With a random source as `by_look`, any glyph that looks right will do, as for many real typists."""
    return _WORD.sub(lambda word: _type_word(word[0], by_look), text)


def _type_word(word, by_look):
    codes = " " if word[0] in " \u202f" else ""
    for letter in _SHAPER.shape_detailed(word.lstrip(" ")):
        text = chr(int(letter["cp"].removeprefix("U+"), 16))
        if "ᠠ" <= text <= "ᡂ":
            shape = " ".join(letter["written"])
            alike = {code: glyph for code, glyph in TABLES["menksoft"].glyphs.items() if glyph.shape == shape}
            placed = {code: glyph for code, glyph in alike.items() if glyph.position == letter["position"]} or alike
            own = [code for code, glyph in placed.items() if glyph.text == text] or list(placed)
            codes += by_look.choice(list(placed)) if by_look else own[0]
    return codes


def precomposed(text):
    return re.sub("[\u0f40-\u0f6c][\u0f71-\u0f7e\u0f80-\u0fbc]+", lambda stack: _STACKS[stack[0]], text)


def other_vendor(table, *, first=None):
    """For `str.translate`: a made-up vendor's codes for a table's glyphs, in the same range unless `first` moves it."""
    codes = sorted(map(ord, TABLES[table].glyphs))
    others = [code - codes[0] + (first or codes[0]) for code in codes]
    random.Random(7).shuffle(others)
    return dict(zip(codes, others, strict=True))


def table_file(table, vendor, columns=("position", "shape")):
    rows = []
    for code, glyph in TABLES[table].glyphs.items():
        # Without positions, only a vowel separator can show that a final vowel is detached.
        separator = "\u180e" if not columns and (glyph.position, glyph.shape) == ("isol", "Aa") else ""
        letters = " ".join(f"{ord(letter):04X}" for letter in separator + glyph.text)
        rows.append([f"{vendor[ord(code)]:04X}", letters, *(getattr(glyph, column) for column in columns)])
    return "\n".join(map("\t".join, [["code", "unicode", *columns], *rows])).encode()
