"""Tibetan."""

from inkherd.languages.language import Language

LANGUAGE = Language(
    tag="bo",
    name="Tibetan",
    chinese_name="藏文",
    package=__name__,
    script=((0x0F00, 0x0FFF),),
    fonts=("Microsoft Himalaya", "Kailasa", "Noto Serif Tibetan", "Noto Sans Tibetan"),
    link_words=("藏文", "藏语", "藏語", "tibetan"),
    url_words=("tb", "tibetan", "tibet", "tib", "ti", "bo", "bod", "zw", "zangwen"),
    common_crawl_labels=("bod", "dzo"),  # Its detector may take one for the other.
    comment_words=("དཔྱད་མཆན", "དཔྱད་མཆན་སྤེལ་བ", "མཆན་འགོད"),
)
