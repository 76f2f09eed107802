"""Small pages to analyse. The sentences are our own."""

from inkherd.analysis import analyse
from inkherd.model import Capture

URL = "http://example.org/news/page.html"
NNBSP, MVS = "\N{NARROW NO-BREAK SPACE}", "\N{MONGOLIAN VOWEL SEPARATOR}"

TIBETAN = [
    "ང་ཚོའི་ཕ་ཡུལ་ནི་རི་མཐོན་པོ་དང་རྩྭ་ཐང་ཆེན་པོ་ཡོད་པའི་ས་ཆ་ཞིག་ཡིན། དབྱར་ཁར་མེ་ཏོག་སྣ་ཚོགས་བཞད་ཅིང་ཆུ་བོ་དྭངས་མོ་འབབ་ཀྱི་ཡོད།",
    "འབྲོག་པ་རྣམས་ཀྱིས་ཞོགས་པ་སྔ་མོ་ནས་གཡག་དང་ལུག་རི་ལ་འདེད་ཀྱི་ཡོད། དགོང་མོ་ནང་དུ་ལོག་ནས་ཇ་འཐུང་བ་དང་གཏམ་རྒྱུད་བཤད་པ་རེད།",
    "དགུན་ཁར་གངས་མང་པོ་འབབ་པས་ལམ་འགྲོ་དཀའ་བ་རེད། འོན་ཀྱང་བྱིས་པ་རྣམས་ནི་གངས་ཀྱི་སྟེང་དུ་རྩེད་མོ་རྩེ་བར་ཧ་ཅང་དགའ་པོ་ཡོད་པ་རེད།",
]
HEADLINE = "ཕ་ཡུལ་གྱི་དུས་བཞིའི་ཡུལ་ལྗོངས།"
SLOGAN = "དྲ་བ་འདིར་ཕེབས་པར་དགའ་བསུ་ཞུ། ཉིན་རེར་གསར་འགྱུར་དང་རྩོམ་ཡིག་གསར་པ་ཀློག་རྒྱུ་ཡོད་པས་ཡང་ཡང་ཕེབས་རོགས།"
VERSE = [
    f"ᠠᠭᠤᠯᠠ{NNBSP}ᠶᠢᠨ ᠣᠷᠣᠢ ᠳᠡᠭᠡᠷ{MVS}ᠡ ᠴᠠᠰᠤ ᠣᠷᠣᠪᠠ᠂",
    f"ᠲᠠᠯ{MVS}ᠠ{NNBSP}ᠶᠢᠨ ᠳᠤᠮᠳᠠ ᠮᠣᠷᠢ ᠭᠦᠶᠦᠪᠡ᠂",
    f"ᠭᠣᠣᠯ{NNBSP}ᠤᠨ ᠤᠰᠤ ᠲᠤᠩᠭᠠᠯᠠᠭ ᠤᠷᠤᠰᠤᠪᠠ᠂",
    f"ᠡᠵᠢ ᠮᠢᠨᠢ ᠭᠡᠷ{NNBSP}ᠲᠦ ᠴᠠᠢ ᠴᠢᠨᠠᠪᠠ᠃",
]


def paragraphs(lines=TIBETAN):
    return "".join(f"<p>{line}</p>" for line in lines)


def links(count, text="ལེ་ཚན་གཞན་པ་ཞིག་གི་ཁ་བྱང་།", item="<li>{}</li>"):
    items = "".join(item.format(f'<a href="/{len(text)}/{n}.html">{text}{n}</a>') for n in range(count))
    return f"<ul>{items}</ul>" if item.startswith("<li") else items


MENU = links(8, "སྡེ་ཚན།")


def page_of(body, head="", **capture):
    markup = f"<!doctype html><html><head><meta charset=utf-8>{head}</head><body>{body}</body></html>"
    return analyse(Capture(URL, markup.encode(), **capture))


def page_of_bytes(body, content_type="text/html"):
    return analyse(Capture(URL, body, content_type=content_type))
