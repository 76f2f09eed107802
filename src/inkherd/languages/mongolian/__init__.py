"""Mongolian in its traditional script."""

from inkherd.languages.language import Language

LANGUAGE = Language(
    tag="mn-Mong",
    name="Mongolian",
    chinese_name="蒙古文",
    package=__name__,
    script=((0x1800, 0x18AF),),
    aliases=("mn",),
    vertical=True,
    fonts=("Mongolian Baiti", "Noto Sans Mongolian"),
    link_words=("蒙古文", "蒙文", "蒙古语", "蒙语", "蒙古語", "mongolian", "монгол бичиг"),
    url_words=("mgl", "mongol", "mongolian", "monggol", "mn", "mw", "mengwen", "mgw"),
    common_crawl_labels=("mon.cn",),
    comment_words=("ᠰᠡᠳᠬᠢᠭᠳᠡᠯ",),
)
