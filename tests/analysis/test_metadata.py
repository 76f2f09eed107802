import pytest

from tests.analysis.pages import HEADLINE, MENU, TIBETAN, links, page_of, paragraphs

SITE = "ས་གནས་ཀྱི་དྲ་བ།"


@pytest.mark.parametrize(
    "headline", ["<h1>{}</h1>", "<h3>{}</h3>", "<div class=newsTitle>{}</div>", "<p><font size=5><b>{}</b></font></p>"]
)
def test_the_headline_is_the_title_when_the_head_only_names_the_site(headline):
    body = f"<h1>{SITE}</h1>{MENU}<div>{headline.format(HEADLINE)}{paragraphs()}</div>"
    page = page_of(body, f"<title>{SITE}</title>")
    assert (page.title, page.text) == (HEADLINE, "\n".join(TIBETAN))


@pytest.mark.parametrize("title", [f"{HEADLINE} | {SITE}", f"{SITE} - {HEADLINE}", HEADLINE])
def test_a_stated_site_name_is_taken_off_the_title(title):
    page = page_of(paragraphs(), f'<title>\n{title}\n</title><meta property="og:site_name" content="{SITE}">')
    assert (page.title, page.site_name) == (HEADLINE, SITE)


@pytest.mark.parametrize(
    ("head", "dateline"),
    [
        ('<meta property="article:published_time" content="2021-03-09T10:00:00+08:00">', ""),
        ('<meta name="PubDate" content="2021/3/9 10:00">', ""),
        ('<script type="application/ld+json">{"datePublished": "2021-03-09"}</script>', ""),
        ("", '<time datetime="2021-03-09">ཁ་སང་།</time>'),
        ("", "发布时间：2021年3月9日 来源：本站"),
        ("", "༢༠༢༡ལོའི་ཟླ་༣པའི་ཚེས་༩ཉིན།"),
        ("", "᠒᠐᠒᠑ ᠣᠨ ᠤ ᠓ ᠰᠠᠷᠠ ᠶᠢᠨ ᠙"),
        ('<meta name="date" content="0000-00-00">', "2021.03.09"),
    ],
)
def test_a_stated_date_is_read(head, dateline):
    assert (
        page_of(f"{MENU}<h1>{HEADLINE}</h1><div>{dateline}</div><div>{paragraphs()}</div>", head).date == "2021-03-09"
    )


@pytest.mark.parametrize(
    "body",
    [
        f"<div>2021-03-09</div>{MENU}<h1>{HEADLINE}</h1>{paragraphs()}",
        f"<h1>{HEADLINE}</h1>{paragraphs()}{links(5, item='<li>{} 2021-03-09</li>')}",
        f"<h1>{HEADLINE}</h1>{paragraphs()}{links(5, item='<div>{}</div><div>2021-03-09</div>')}",
        f"<h1>{HEADLINE}</h1><p>2021-02-30</p>{paragraphs()}",
        f"<h1>{HEADLINE}</h1><p>2021年3月9日，会议在拉萨举行。</p>{paragraphs()}",
    ],
)
def test_other_dates_are_not_the_pages_own(body):
    assert page_of(body).date is None
