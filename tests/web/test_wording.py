import ast
import re
from pathlib import Path

import jinja2
import pytest
from jinja2 import nodes

import inkherd.web
from inkherd import languages
from inkherd.directory import SORT_ORDERS, STATUSES
from inkherd.languages.tables import with_shipped
from inkherd.model import UNICODE, UNKNOWN_LEGACY
from inkherd.topics import Classifier
from inkherd.web.wording import INTERFACES, catalogue

PACKAGE = Path(inkherd.web.__file__).parent
CODES = {UNICODE, UNKNOWN_LEGACY, *STATUSES, *languages.known(), *(f"order:{order}" for order in SORT_ORDERS)}


def phrases_of_templates():
    for path in PACKAGE.glob("templates/*.html"):
        for call in jinja2.Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
            if getattr(call.node, "name", None) == "say":
                said = call.args[0]
                choices = (said.expr1, said.expr2) if isinstance(said, nodes.CondExpr) else (said,)
                yield from (choice.value for choice in choices if isinstance(choice, nodes.Const))


def phrases_of_code():
    for path in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) in ("say", "abort"):
                constants = (given.value for given in call.args if isinstance(given, ast.Constant))
                yield from (constant for constant in constants if isinstance(constant, str))


def test_every_phrase_has_its_chinese():
    phrases = {*phrases_of_templates(), *phrases_of_code(), *Classifier().subjects("bo")}
    assert len(phrases) > 100
    assert {phrase for phrase in phrases - catalogue("zh").keys() if re.sub(r"\{\w+\}", "", phrase)} == set()


@pytest.mark.parametrize("interface", INTERFACES)
def test_every_code_has_a_name(interface):
    assert CODES | {table.name for table in with_shipped(())} | catalogue("en").keys() <= catalogue(interface).keys()


def test_a_translation_has_the_blanks_of_its_english():
    for english, chinese in catalogue("zh").items():
        assert set(re.findall(r"\{\w+\}", chinese)) == set(re.findall(r"\{\w+\}", english))


def test_no_template_has_english_of_its_own():
    for path in PACKAGE.glob("templates/*.html"):
        text = re.sub(r"<[^>]*>", "", re.sub(r"\{[{%#].*?[}%#]\}", "", path.read_text("utf-8"), flags=re.DOTALL))
        assert set(re.findall("[A-Za-z]{2,}", text)) <= {"inkherd", "lang", "class", "text"}, path.name


def test_the_browsers_language_holds_until_the_reader_chooses(visitor):
    chinese = {"Accept-Language": "bo, zh-CN;q=0.9, en;q=0.5"}
    assert visitor.get("/", {"Accept-Language": "fr"}).texts("nav a")[0] == "Search"
    assert visitor.get("/", chinese).texts("nav a")[0] == "搜索"
    visitor.get("/", ui="en")
    assert visitor.get("/sites", chinese).texts("nav a")[0] == "Search"
