"""The pages in real Chromium."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from inkherd.demo.server import Reply, serving
from inkherd.demo.texts import typed
from inkherd.store import Collection
from tests.support.web import body_of
from tests.web.visitor import MENKSOFT_PAGE, MONGOL, SCHOOL, TIBETAN_PAGE, TIBETAN_SITE, article, store

PATIENCE_MS = 60_000
SWITCHES = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
CHARACTER_BOXES = """element => [...element.textContent].map((character, place) => {
    const range = new Range();
    range.setStart(element.firstChild, place);
    range.setEnd(element.firstChild, place + 1);
    return { character, ...range.getBoundingClientRect().toJSON() };
})"""


@pytest.fixture(scope="module")
def browser(crawled):
    """It waits for the crawl, which cannot start while Playwright's event loop runs."""
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests need Chromium: install Debian's chromium and fonts-noto-core.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=SWITCHES) as launched:
        yield launched


@pytest.fixture
def page(browser, served):
    """Whatever a test does, the pages must ask no other host, raise no error and break no rule of their own."""
    hosts, faults = set(), []
    with browser.new_context(base_url=served.url, locale="en") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        yield page
    assert (hosts, faults) == ({"127.0.0.1"}, [])


def expect_columns(element):
    expect(element).to_have_css("writing-mode", "vertical-lr")


def ranking(page):
    return page.locator(".card h3 a").evaluate_all("links => links.map(link => link.pathname)")


def test_a_search_shows_mongolian_in_columns_from_left_to_right(page):
    page.goto("/")
    page.get_by_role("searchbox").fill(MONGOL)
    page.get_by_role("button", name="Search").click()
    card = page.locator(".ranked .card").first
    expect(card.locator("mark").first).to_have_text(MONGOL)
    word, title, snippet = (card.locator(part).first.bounding_box() for part in ("mark", "h3", "p"))
    assert word["height"] > word["width"]
    assert title["x"] + title["width"] <= snippet["x"]


def test_filters_narrow_a_search(page):
    page.goto(f"/?q={MONGOL}")
    page.get_by_text("Filters").click()
    page.get_by_label("Encoding").select_option("Menksoft")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("summary .tag")).to_have_text("Menksoft")
    expect(page.locator(".card").first).to_be_visible()
    expect(page.locator(".card").filter(has_not_text="Menksoft")).to_have_count(0)


def test_marks_rank_a_search_again_until_they_are_cleared(page):
    page.goto(f"/?q={MONGOL}")
    before = ranking(page)
    page.get_by_role("link", name="Relevant", exact=True).last.click()
    expect(page.get_by_text("Re-ranked by your mark.")).to_be_visible()
    assert ranking(page).index(before[-1]) < 3
    page.locator(".card:not(.relevant)").first.get_by_role("link", name="Not relevant").click()
    expect(page.get_by_text("Re-ranked by your 2 marks.")).to_be_visible()
    page.get_by_role("link", name="Clear the marks").click()
    expect(page.get_by_text("Mark results")).to_be_visible()
    assert ranking(page) == before


def test_wylie_suggests_tibetan_words(page):
    page.goto("/")
    page.get_by_role("searchbox").fill("slob grwa")
    page.locator("#suggestions a", has_text=SCHOOL).first.click()
    expect(page.locator(".card mark").first).to_contain_text(SCHOOL)


def test_the_keyboard_alone_leads_from_latin_letters_to_a_text(page):
    page.goto("/?q=nothing")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
    page.keyboard.press("/")
    page.keyboard.insert_text("monggol")
    word = page.locator("#suggestions a", has_text=MONGOL).first
    expect_columns(word)
    for key, focused in (("ArrowDown", word), ("Escape", page.get_by_role("searchbox")), ("ArrowDown", word)):
        page.keyboard.press(key)
        expect(focused).to_be_focused()
    with page.expect_navigation():
        page.keyboard.press("Enter")
    for key in ("/", "Tab", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.locator(".card h3 a").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("article mark").first).to_have_text(MONGOL)


def test_search_and_suggestions_work_without_scripts(browser, served):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{served.url}?q=monggol")
        page.locator("#suggestions a").first.click()
        expect(page.locator(".card mark").first).to_have_text(MONGOL)


def test_the_directory_leads_to_a_site_and_its_own_search(page):
    page.goto("/sites")
    page.get_by_text("Filters and order").click()
    page.get_by_label("Encoding").select_option("Menksoft")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".cards .address")).to_have_text(["city-portal.test/mgl", "nutug.test"])
    expect_columns(page.locator(".cards h3").last)
    page.locator(".cards h3 a").last.click()
    expect_columns(page.locator("h1"))
    expect(page.get_by_text("蒙ICP备")).to_be_visible()
    page.get_by_role("searchbox").fill(MONGOL)
    page.keyboard.press("Enter")
    expect(page.locator(".ranked .source").first).to_be_visible()
    assert set(page.locator(".ranked .source").all_inner_texts()) == {"nutug.test"}


def test_a_long_mongolian_text_is_paged_sideways(page, visit, tmp_path):
    lines = [f"《{MONGOL}》 城市", *(line for key in range(20) for line in body_of(key, "mongolian")), "ᠲᠡᠮᠡᠭᠡ"]
    folder = store(tmp_path / "collection", article("http://a.test/1", "\n".join(lines), "mn-Mong"))
    page.goto(f"{visit(folder).address.url}texts/1?q=ᠲᠡᠮᠡᠭᠡ")
    first, match = page.locator("article p").first, page.locator("article mark")
    expect(first).to_have_css("text-orientation", "sideways")
    expect(first.get_by_text("城市", exact=True)).to_have_css("text-orientation", "mixed")
    expect(match).not_to_be_in_viewport()
    page.get_by_role("button", name="Next match").click()
    expect(match).to_be_in_viewport()
    page.get_by_role("region", name="Text").press("Home")
    expect(first).to_be_in_viewport()
    page.keyboard.press("PageDown")
    expect(first).not_to_be_in_viewport()


def test_tibetan_breaks_after_a_tsheg_and_has_room_for_stacks(page, documents):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(f"/texts/{documents[TIBETAN_PAGE].id}")
    paragraph = page.locator("article p").last
    lines = {box["top"]: box["character"] for box in paragraph.evaluate(CHARACTER_BOXES) if box["width"]}
    assert len(lines) > 3
    assert set(lines.values()) <= set("་། ")
    size = paragraph.evaluate("element => parseFloat(getComputedStyle(element).fontSize)")
    assert paragraph.bounding_box()["height"] / len(lines) >= 2 * size


def test_the_owner_corrects_a_subject_and_another_site_cannot(page, visit, copy, documents):
    address, number = visit(copy).address, documents[TIBETAN_PAGE].id
    page.goto(address.unlock_url)
    page.goto(f"{address.url}texts/{number}")
    token = page.locator("[name=token]").input_value()
    page.get_by_text("Correct the subjects").click()
    page.get_by_label("education").uncheck()
    page.get_by_label("medicine").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Corrected by a reader.")).to_be_visible()
    form = f'<form method=post action="{address.url}texts/{number}/topics"><input name=token value="{token}"><button>Go'
    with serving(lambda *_: Reply(form.encode())) as other_site:
        page.goto(other_site)
        page.get_by_role("button").click()
        expect(page.get_by_text("came from another site")).to_be_visible()
    with Collection.open(copy) as collection:
        assert collection.corpus.document(number).topics == ("medicine",)


def test_the_converter_turns_pasted_codes_into_columns_to_copy(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/convert")
    page.get_by_label("Legacy text").fill(typed(f"{MONGOL} ᠪᠢᠴᠢᠭ", "menksoft"))
    page.get_by_role("button", name="Convert").click()
    expect_columns(page.locator("#converted"))
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == f"{MONGOL} ᠪᠢᠴᠢᠭ"


def test_the_interface_changes_language_and_keeps_the_search(page):
    page.goto(f"/?q={SCHOOL}")
    page.get_by_role("link", name="中文").click()
    expect(page.get_by_role("button", name="搜索")).to_be_visible()
    expect(page.get_by_role("searchbox")).to_have_value(SCHOOL)


def test_no_page_is_wider_than_a_phone(page, served, visit, documents, tmp_path):
    unbroken = "w" * 300
    odd = [
        article(
            f"http://{'w' * 60}.{tag.lower()}.test/{unbroken}",
            f"{unbroken} {tag}",
            tag,
            title=unbroken,
            site_name=unbroken,
        )
        for tag in ("bo", "mn-Mong")
    ]
    odd_server = visit(store(tmp_path / "collection", *odd)).address
    usual = [
        "",
        f"?q={MONGOL}",
        f"?q={SCHOOL}&ui=zh",
        "?q=s",
        "sites",
        f"site?url={TIBETAN_SITE}",
        "overview",
        "convert",
    ]
    usual += [f"texts/{documents[url].id}?ui=en" for url in (TIBETAN_PAGE, MENKSOFT_PAGE)]
    others = [f"?q={unbroken}&site={odd[0].url}", "", "sites", "overview", "texts/1", "texts/2"]
    page.set_viewport_size({"width": 320, "height": 640})
    for url in (served.unlock_url, *(served.url + path for path in usual), *(odd_server.url + path for path in others)):
        assert page.goto(url).ok
        page.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
        assert page.locator("html").evaluate("root => root.scrollWidth <= root.clientWidth"), url
