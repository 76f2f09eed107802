import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd.analysis import analyse
from inkherd.export import Treatment, mask, records
from inkherd.languages.tables import shipped_tables
from inkherd.model import Capture, Selection
from inkherd.store import Collection

ZEROS = "0༠᠐０"
PHONES = [
    "13912345678", "139 1234 5678", "139-1234-5678", "139—1234—5678", "8613912345678", "+8613912345678",
    "+86 139 1234 5678", "(+86) 139 1234 5678", "0086-471-6543210", "+86 0471 6543 2109", "+976 9911 2233",
    "+975 2 323456", "+91-9812345678", "+1 (212) 555-0123", "0471-6543210", "(0891) 6543210", "（0891）6543210",
    "010-65432109", "0471 6543210", "04716543210", "01892-222333", "9812345678", "400-123-4567", "212-555-0123",
]  # fmt: skip
NOT_CONTACTS = [
    "2024-03-01", "2024.03.01", "2024 3 1", "01/03/2024", "20240301", "20240301123456", "2024-03-01 12:30:45",
    "1455-1510", "(1978—2008)", "1991 1992 1993 1994", "138 1990-2000", "1 2 3 4 5 6 7 8 9 10 11 12", "010010",
    "1,391,234,567", "13.912.345.678", "3 500 000 000", "15000000000", "13912345678元", "སྒོར་13912345678",
    "9812345678 ལྷག", "13912345678.50", "0.13912345678", "3.14159265358", "+1234567", "192.168.100.200",
    "蒙ICP备05000123号-1", "藏ICP备2020123456号", "藏公网安备 54010202000123号", "ISBN 978-7-223-01234-5",
    "ISBN 7223012345", "ISBN 0-306-40615-2", "http://a.example/mobile/13912345678.html", "a13912345678f",
    "http://a.example/" + "%E0%BD%80" * 20 + "/13912345678", "logo@2x.png", "follow @tibet.example", "3@5.50",
    "电话 2024-03-01", "ཁ་པར་ 1200000", "ཁ་པར་ 1234567 ལྷག", "ཁ་པར་སྤྱོད་མཁན་ 1234567", "hotel 6543210",
]  # fmt: skip


def in_digits(text, zero):
    return text.translate({ord("0") + digit: ord(zero) + digit for digit in range(10)})


@pytest.mark.parametrize("zero", ZEROS)
def test_phone_numbers_are_masked_in_every_script(zero):
    for phone in PHONES:
        assert mask(f"ཀ་ཁ་{in_digits(phone, zero)}ག 2024") == "ཀ་ཁ་[phone]ག 2024", phone
        assert mask(f"ᠠᠪᠤ {in_digits(phone, zero)} 2024") == "ᠠᠪᠤ [phone] 2024", phone


@pytest.mark.parametrize("zero", ZEROS)
def test_dates_amounts_and_references_stay(zero):
    for text in NOT_CONTACTS:
        written = f"ཀ་ཁ། {text if '%' in text else in_digits(text, zero)} ᠠᠪᠤ"
        assert mask(written) == written


@pytest.mark.parametrize("number", ["6543210", "9911 2233", "99-11-22-33", "976 9911 2233", "654-3210", "6543210-801"])
@pytest.mark.parametrize("cue", ["Tel. ", "电话：", "ཁ་པར་ཨང་གྲངས་ནི། ", "ᠤᠲᠠᠰᠤ ᠄ ", "ᠣᠳᠠᠰᠣᠨ ᠤ ᠨᠣᠮᠧᠷ\n", "Утас: "])
def test_a_local_number_is_masked_only_where_it_is_announced(cue, number):
    assert mask(f"{cue}{number} 2024") == f"{cue}[phone] 2024"
    assert mask(f"ཀ་ཁ། {number}") == f"ཀ་ཁ། {number}"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("ཀ་a.b+c@mail.example.cn།", "ཀ་[email]།"),
        ("ᠠᠪᠤName@Example.COM.", "ᠠᠪᠤ[email]."),
        ("ａｂ＠ｅｘａｍｐｌｅ．ｃｎ", "[email]"),
        ("༡༢༣༤༥@qq.example", "[email]"),
        ("13912345678@example.cn", "[email]"),
        ("name [at] example.org, name @ example.org", "[email], [email]"),
        ("http://a.example/?to=mailto%3Aname%40example.org&p=2", "http://a.example/?to=mailto%3A[email]&p=2"),
        ("http://a.example/?tel=%2B8613912345678&id=13912345670", "http://a.example/?tel=%2B[phone]&id=13912345670"),
        ("www.a.example，13912345678", "www.a.example，[phone]"),
        ("电话：6543210 / 6543211、6543212。", "电话：[phone] / [phone]、[phone]。"),
        ("6543210 ཀ ཁ་པར། ༦༥༤༣༢༡༠", "[phone] ཀ ཁ་པར། [phone]"),
        ("ཀ(13912345678)ཁ (+8613912345678)", "ཀ([phone])ཁ ([phone])"),
        ("ཀ 99112233 ཁ་པར་ཨང་གྲངས་འདི།", "ཀ [phone] ཁ་པར་ཨང་གྲངས་འདི།"),
        ("𐀀😀 13912345678 😀", "𐀀😀 [phone] 😀"),
    ],
)
def test_only_the_contact_is_replaced(text, masked):
    assert mask(text) == masked


@given(st.lists(st.sampled_from([*PHONES, *"@.- (0༡᠒aཀི་ᠠ\u180e\u202f\ue264\n", "b@c.cn", "ཁ་པར"])).map("".join))
def test_no_letter_of_our_scripts_or_line_is_lost(text):
    ours = re.compile("[ཀི་ཁཔརᠠ\u180e\ue264\n]")
    assert ours.findall(mask(text)) == ours.findall(text)


PROSE = st.text("ཀི་།ᠠ\u180e\u202f᠃ \n", max_size=12)
MOBILES = st.from_regex(r"(\+86 ?)?1[3-9][0-9]([ -]?)[0-9]{4}\2[0-9]{3}[1-9]", fullmatch=True)
EMAILS = st.from_regex(r"[a-z0-9][a-z0-9._]{0,12}@[a-z0-9]{1,9}\.(com|cn|gov\.mn)", fullmatch=True)


@given(PROSE, MOBILES, PROSE, EMAILS, PROSE, st.sampled_from(ZEROS))
def test_any_contact_in_any_digits_is_masked_and_stays_so(start, phone, middle, email, end, zero):
    masked = mask(f"{start}{in_digits(phone, zero)}།{middle}{in_digits(email, zero)}{end}")
    assert masked == mask(masked) == f"{start}[phone]།{middle}[email]{end}"


def test_every_text_field_is_masked_unless_asked_not_to(shelf):
    url = "http://a.example/news?from=name%40example.org"
    page = shelf.add(url, title="ཁ་པར། 6543210", text=shelf.prose() + " 6543210 name@example.org")
    with shelf.open() as collection:
        (masked,), (bare,) = records(collection), records(collection, treatment=Treatment(mask=False))
    assert (masked["url"], masked["title"]) == ("http://a.example/news?from=[email]", "ཁ་པར། [phone]")
    assert masked["text"].endswith(" [phone] [email]")
    assert (bare["url"], bare["title"], bare["text"]) == (url, page.title, page.text)


def test_a_legacy_original_is_masked_in_its_own_digits(shelf):
    glyphs = next(table for table in shipped_tables() if table.name == "menksoft").glyphs
    codes = {(glyph.text, glyph.position): code for code, glyph in reversed(glyphs.items())}

    def typed(word):
        positions = [""] * len(word) if word.isdecimal() else ["init", *["medi"] * (len(word) - 2), "fina"]
        return "".join(map(codes.__getitem__, zip(word, positions, strict=True)))

    prose = " ".join(map(typed, shelf.prose("mn-Mong").split()))
    lines = [prose, f"{prose} {typed('᠑᠓᠙᠑᠒᠓᠔᠕᠖᠗᠘')} name@example.test {typed('᠒᠐᠒᠔')}"]
    capture = Capture("http://a.example/1.html", f"<meta charset=utf-8><p>{'<p>'.join(lines)}".encode())
    with Collection.open(shelf.folder, write=True) as collection:
        collection.pages.put(capture, analyse(capture))
    with shelf.open() as collection:
        (record,) = records(collection)
    assert record["conversion"] == "menksoft-to-unicode"
    assert record["text"].endswith(" [phone] [email] ᠒᠐᠒᠔")
    assert record["original_text"] == f"{prose}\n{prose} [phone] [email] {typed('᠒᠐᠒᠔')}"


def test_a_number_announced_in_legacy_codes_is_masked_in_the_original(shelf):
    text = shelf.prose("mn-Mong") + " ᠤᠲᠠᠰᠤ 6543210"
    shelf.add("http://a.example/1", language="mn-Mong", encoding="menksoft", text=text, original_text="\ue28c 6543210")
    with shelf.open() as collection:
        assert next(records(collection))["original_text"] == "\ue28c [phone]"


def test_an_unknown_encoding_loses_its_contacts_but_not_its_letters(shelf):
    original = "k-@m.zq-b name@example.com 13912345678"
    shelf.add("http://a.example/1", encoding="unknown-legacy", text="", original_text=original)
    with shelf.open() as collection:
        assert next(records(collection, Selection(unknown_legacy=True)))["original_text"] == "k-@m.zq-b [email] [phone]"
