"""The commands that the demo runs, and what it says of each."""

from pathlib import Path


def steps(address: str, scratch: Path) -> list[tuple[str, list[str]]]:
    """`address` is the made-up web's, which is both its proxy and its search engine."""
    network = ["--proxy", address, "--delay", "0"]
    return [
        ("Find sites with no seeds, through a search engine.", ["discover", "--searxng", address, *network]),
        ("Collect their pages, past Chinese portals, a calendar trap and Dzongkha.", ["crawl", *network]),
        ("The directory of sites.", ["sites"]),
        ("A Mongolian word is found in Unicode and in Menksoft pages alike.", ["search", "ᠰᠤᠷᠭᠠᠭᠤᠯᠢ", "--limit", "2"]),
        ("Tibetan pages have subjects.", ["search", "སློབ་གྲྭ", "--topic", "education", "--limit", "2"]),
        ("A clean corpus, with its dataset card.", ["export", "-o", str(scratch / "corpus.jsonl")]),
    ]
