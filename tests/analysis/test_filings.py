import pytest

from inkherd.analysis.filings import filings_in
from tests.analysis.pages import MENU, page_of


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("青ICP备19004417号-2", ["青ICP备19004417号-2"]),
        ("备案号：青 icp 備： 2021004417", ["青ICP备2021004417号"]),
        ("青ＩＣＰ备１９００４４１７号－３Ａ", ["青ICP备19004417号-3A"]),
        ("青ICP备19004417-2号", ["青ICP备19004417号-2"]),
        ("青ICP备19004417号 - 2019", ["青ICP备19004417号"]),
        ("甘ICP证190441号 许可证：甘 B2-20190441", ["甘ICP证190441号", "甘B2-20190441"]),
        (
            "青公网安备 63010402000417号 青ICP备19004417号 青ICP备19004417号",
            ["青公网安备63010402000417号", "青ICP备19004417号"],
        ),
        ("青ICP备66666666号 青ICP备12345678号 青ICP备190044号 美ICP备19004417号 办理ICP备案", []),
    ],
)
def test_numbers_are_found_and_spelt_one_way(text, numbers):
    assert list(filings_in(text)) == numbers


def test_only_what_the_page_shows_counts():
    page = page_of(f"{MENU}<!-- 青ICP备19004411号 --><footer><a href=/><b>青</b>ICP备&nbsp;19004417号</a></footer>")
    assert page.filings == ("青ICP备19004417号",)
