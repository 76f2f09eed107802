"""The location files and rank lists that a collection keeps."""

from pathlib import Path
from typing import Literal

FOLDER_NAME = "reference"
RankScope = Literal["world", "china"]


def location_files(folder: Path) -> list[Path]:
    """ip2region comes first: it knows China's provinces best."""
    return [path for pattern in ("*.xdb", "*.mmdb") for path in sorted((folder / FOLDER_NAME).glob(pattern))]


def rank_file(folder: Path, scope: RankScope) -> Path:
    return folder / FOLDER_NAME / f"{scope}-ranks.sqlite"
