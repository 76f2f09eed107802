FIELD = "vocabulary"


def terms_of(text: str, tag: str) -> str:
    return ""
