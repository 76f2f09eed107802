import pytest

from tests.analysis.pages import HEADLINE, MENU, links, page_of, paragraphs

ARTICLE = f"{MENU}<h1>{HEADLINE}</h1>{paragraphs()}"
LOGIN_FORM = "<form>用户名 <input name=user> 密码 <input type=PASSWORD> 验证码 <img src=/captcha.php></form>"


@pytest.mark.parametrize(
    ("header", "head", "refusal", "followed"),
    [
        ("", '<meta name=ROBOTS content="NoIndex, follow">', "noindex", True),
        ("", "<meta name=robots content=nofollow>", None, False),
        ("", "<meta name=robots content=all><meta name=inkherd content=none>", "noindex", False),
        ("", "<meta name=otherbot content=none>", None, True),
        ("", '<meta name=robots content="max-image-preview:none">', None, True),
        ("noindex", "", "noindex", True),
        ("max-snippet: 20, none", "", "noindex", False),
        ("otherbot: noindex, nofollow", "", None, True),
        ("otherbot: nofollow, inkherd: noindex", "", "noindex", True),
        ("otherbot: noindex", "<meta name=robots content=nofollow>", None, False),
        ("unavailable_after: Friday, 25 Jun 2100 15:00:00 GMT, nofollow", "", None, False),
    ],
)
def test_robots_directives_for_us_are_obeyed(header, head, refusal, followed):
    page = page_of(ARTICLE, head, robots=header)
    assert (page.refusal, bool(page.links)) == (refusal, followed)


@pytest.mark.parametrize(
    ("title", "body", "refusal"),
    [
        ("", f"{LOGIN_FORM}<a href=/forgot>?</a>", "login"),
        ("", LOGIN_FORM, "login"),
        ("用户登录", f"{links(30)}{LOGIN_FORM}", "login"),
        ("Just a moment...", "<div id=challenge-running>Checking your browser.</div><a href=/help>?</a>", "captcha"),
        ("", '<p>One more step.</p><div class="g-recaptcha"></div>', "captcha"),
        ("", "<form>请输入验证码 <img src=/image><input name=vcode></form>", "captcha"),
    ],
)
def test_a_wall_is_refused_and_leads_nowhere(title, body, refusal):
    page = page_of(body, f"<title>{title}</title>")
    assert (page.refusal, page.links, page.text) == (refusal, (), "")


@pytest.mark.parametrize("body", [ARTICLE, paragraphs(), links(30)], ids=["article", "bare article", "home"])
@pytest.mark.parametrize("box", [LOGIN_FORM, '<form><textarea></textarea><div class="g-recaptcha"></div></form>'])
def test_a_box_in_a_corner_is_no_wall(body, box):
    assert page_of(f"<div>{box}</div><div>{body}</div>").refusal is None
