import pytest

from tests.analysis.pages import HEADLINE, MENU, SLOGAN, TIBETAN, VERSE, links, page_of, paragraphs

TEXT = "\n".join(TIBETAN)
TITLE = f"<title>{HEADLINE} - ས་གནས་དྲ་བ།</title>"
FOOTER = f"<p>{SLOGAN}<br>版权所有 © 2020</p>"
BREAKS = "<br><br>".join(TIBETAN)
CHINESE = "本网站所刊登的各种新闻、信息和各种专题专栏资料，均为本网站所有，未经协议授权，禁止下载使用。"

LAYOUTS = {
    "semantic": f"<header>{SLOGAN}<nav>{MENU}</nav></header><article><h1>{HEADLINE}</h1>{paragraphs()}</article>"
    f"<aside>{SLOGAN}{links(5)}</aside><footer>{FOOTER}</footer>",
    "table": f"<table><tr><td>{SLOGAN}<tr><td>{MENU}<tr><td>{links(40)}"
    f"<td><b>{HEADLINE}</b><br>{BREAKS}</table>{FOOTER}",
    "bare divs": f"<div>{SLOGAN}</div><div>{MENU}</div><div><div>{HEADLINE}</div><div>{paragraphs()}</div>"
    f"<div>{links(60)}</div></div><div>{FOOTER}</div>",
    "one cell": f"<table><tr><td>{MENU}<h2>{HEADLINE}</h2>{BREAKS}<br>{links(80, item='{}<br>')}</table>",
    "no boxes": f"{SLOGAN}<br>{links(6, item='{} | ')}<hr>{HEADLINE}<p>{BREAKS}</p>{links(30, item='{}<br>')}",
    "misleading wrapper": f'<div class="page sidebar-right">{MENU}<h1>{HEADLINE}</h1>{paragraphs()}</div>{FOOTER}',
    "unclosed tags": f"{MENU}<h1>{HEADLINE}</h1>" + "".join(f"<p><font size=3><span>{line}" for line in TIBETAN),
    "chinese frame": f"{links(12, '新闻中心')}<div><h1>{HEADLINE}</h1>{paragraphs()}</div>"
    f"{links(9, '关于我们')}<p>{CHINESE}",
    "lead in a header": f"{MENU}<header><h1>{HEADLINE}</h1><p>{TIBETAN[0]}</p></header>"
    f"<div>{paragraphs(TIBETAN[1:])}</div>{MENU}",
    "related links": f"{MENU}<div><h1>{HEADLINE}</h1>{paragraphs()}<h3>འབྲེལ་ཡོད་རྩོམ་ཡིག</h3>{links(6)}</div>",
    "links in the middle": f"{MENU}<article><h1>{HEADLINE}</h1><p>{TIBETAN[0]}</p>{links(20)}"
    f"{paragraphs(TIBETAN[1:])}</article>",
    "comments": f"{MENU}<div><h1>{HEADLINE}</h1>{paragraphs()}</div>"
    f"<div id=commentList>{paragraphs([SLOGAN] * 12)}</div>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_article_comes_out_whole_and_alone(layout):
    page = page_of(LAYOUTS[layout], TITLE)
    assert (page.kind, page.language, page.title, page.text) == ("article", "bo", HEADLINE, TEXT)


@pytest.mark.parametrize(
    "stamp",
    [
        "<time>2026-01-02</time>",
        "<p>2026年1月2日 08:30</p>",
        "<p>༢༠༢༦ལོའི་ཟླ་༡པའི་ཚེས་༢ཉིན།</p>",
        "<div>发布时间：2026-01-02 来源：县融媒体中心 浏览：318次</div>",
    ],
)
def test_the_date_under_a_headline_is_the_pages_and_no_part_of_its_text(stamp):
    page = page_of(f"{MENU}<article><h1>{HEADLINE}</h1>{stamp}{paragraphs()}</article>")
    assert (page.date, page.text) == ("2026-01-02", TEXT)


def signed(template, count=3):
    return "".join(template.format(f"网友{n} 2026-01-0{n} 09:4{n}", SLOGAN) for n in range(1, count + 1))


UNNAMED_COMMENTS = {
    "signed above": signed("<div><div>{}</div><div>{}</div></div>"),
    "signed below": "<ul>" + signed("<li><p>{1}</p><span>{0}</span></li>") + "</ul>",
    "in a table": "<table>" + signed("<tr><td>{}<tr><td>{}") + "</table>",
    "longer than the text": signed("<div><b>{}</b><br>{}</div>", 9),
    "one under a label": "<div>网友评论(1)</div>" + signed("<p>{}</p><p>{}</p>", 1),
    "under a heading": f"<h3>དཔྱད་མཆན།</h3>{paragraphs([SLOGAN] * 2)}",
}


@pytest.mark.parametrize("layout", UNNAMED_COMMENTS)
def test_comments_are_known_by_their_label_or_their_signatures(layout):
    assert page_of(f"{MENU}<div><h1>{HEADLINE}</h1>{paragraphs()}{UNNAMED_COMMENTS[layout]}</div>").text == TEXT


@pytest.mark.parametrize(
    "middle",
    [
        "<p>2026-01-02 09:00</p><p>ཚོགས་འདུ།</p><p>2026-01-02 14:00</p>",
        "<div>评论(3)</div>",
        "<div>2026-01-02 09:00</div>",
    ],
)
def test_a_timetable_or_a_count_of_comments_does_not_end_a_text(middle):
    page = page_of(f"{MENU}<div><h1>{HEADLINE}</h1><p>{TIBETAN[0]}</p>{middle}{paragraphs(TIBETAN[1:])}</div>")
    assert page.text.endswith(TIBETAN[-1])


def test_an_opening_sentence_with_a_date_stays():
    opening = "༢༠༢༦ལོའི་ཟླ་༡པའི་ཚེས་༢ཉིན་གངས་ཆེན་པོ་ཞིག་བབས་སོང་།"
    assert page_of(f"{MENU}<article><h1>{HEADLINE}</h1>{opening}{paragraphs()}</article>").text == f"{opening}\n{TEXT}"


@pytest.mark.parametrize("item", ["<li>{}</li>", "{}<br>", "<div>{}</div>", "<p>{}</p>"])
def test_verse_keeps_its_lines_and_its_invisible_letters(item):
    page = page_of(f"{MENU}<div><h2>ᠨᠤᠲᠤᠭ</h2><ul>{''.join(map(item.format, VERSE))}</ul></div>{links(30)}")
    assert (page.language, page.text) == ("mn-Mong", "\n".join(VERSE))


def test_a_poem_keeps_the_line_that_is_its_title_and_its_refrain():
    lines = [*VERSE, VERSE[2]]
    assert page_of("<br>".join(lines), f"<title>{VERSE[2]}</title>").text == "\n".join(lines)


def test_an_anchor_that_is_never_closed_does_not_turn_the_text_into_a_link():
    text = " ".join(TIBETAN * 3)
    assert page_of(f"{MENU}<a href=/>ཀ<p>{text}").text == text


def test_preformatted_text_keeps_its_lines():
    assert page_of(f"<pre>\n{TEXT}\n</pre>").text == TEXT


def test_words_split_across_elements_are_joined_and_white_space_is_collapsed():
    split = "".join(f"<span>{character}</span>" for character in TIBETAN[0])
    page = page_of(f"<p>\n &nbsp; {split}\n\t See <a href=/4>page</a>  4\x03 </p>")
    assert page.text == f"{TIBETAN[0]} See page 4\x03"


@pytest.mark.parametrize(
    "unseen",
    [
        f'<p style="DISPLAY: none">{SLOGAN}</p>',
        f"<p hidden>{SLOGAN}</p>",
        f"<script>'{SLOGAN}'</script>",
        f"<select><option>{SLOGAN}</select>",
        f"<!-- {SLOGAN} -->",
        '<i class="material-icons">\ue2c4</i>',
    ],
)
def test_what_a_reader_does_not_see_is_left_out(unseen):
    assert page_of(f"<p>{TIBETAN[0]}</p>{unseen}{paragraphs(TIBETAN[1:])}").text == TEXT


def test_a_page_that_waits_for_a_script_to_show_it_is_read():
    assert page_of(f'<div style="display:none"><h1>{HEADLINE}</h1>{paragraphs()}</div>').text == TEXT


def each(template):
    return "".join(template.format(n=n, text=TIBETAN[n % 3]) for n in range(1, 9))


INDEXES = {
    "slogan": f"<div>{SLOGAN}</div>{MENU}{links(12)}<div>{FOOTER}</div>",
    "site name and slogan": f"<div><h1>{HEADLINE}</h1><p>{SLOGAN}</p></div>{MENU}{links(12)}",
    "section": f"{MENU}<h1>{HEADLINE}</h1><p>{SLOGAN}</p>{links(12)}<p>共 25 条 1/3 页</p>",
    "dated rows": f"{MENU}<h1>{HEADLINE}</h1><table>{links(20, item='<tr><td>{}<td>2020-05-17')}</table>",
    "calendar": f"{SLOGAN}{MENU}<h1>{HEADLINE}</h1><table><tr>{''.join(f'<td>{day}' for day in range(1, 32))}</table>",
    "teasers": f"{MENU}<h1>{HEADLINE}</h1>" + each(f"<div><a href=/{{n}}>{HEADLINE}</a><p>{{text}}{{n}}</p></div>"),
    "whole posts": MENU + each(f"<article><h2><a href=/{{n}}>{HEADLINE}</a></h2>{paragraphs(TIBETAN * 3)}</article>"),
    "long footer": f"{MENU}{links(30)}<div>{paragraphs()}<p>Copyright 2020</p></div>",
    "links in one line": f"<div>{links(40, item='{} | ')}</div><div>{links(60, 'ཀ', item='{} | ')}</div>",
    "labelled lists": each(f"<p>{SLOGAN}{{n}}</p><a href=/{{n}}>ཀ</a>"),
    "named footer": f"{MENU}<footer>{paragraphs()}</footer>",
}


@pytest.mark.parametrize("layout", INDEXES)
def test_home_and_list_pages_have_a_language_but_no_text(layout):
    page = page_of(INDEXES[layout], TITLE)
    assert (page.kind, page.language, page.text, page.topics) == ("index", "bo", "", ())


def test_the_main_text_decides_the_language_not_the_menus():
    assert page_of(f"{links(40)}<div><h1>通知</h1>{paragraphs([CHINESE * 3] * 4)}</div>").language is None
