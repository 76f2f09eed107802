"""Models as files: a zip of NumPy arrays, which can hold no code."""

import io
import json
import math
import os
import zipfile
import zlib
from dataclasses import fields
from pathlib import Path

import numpy as np

from inkherd import duplicates, languages, userfiles
from inkherd.errors import InkherdError, cannot_read
from inkherd.topics.model import MAX_SUBJECTS, Scorer, TopicModel
from inkherd.wholefile import whole

FORMAT = 1
MAX_MODEL_MB = 100
MAX_RUN = 12
_DAMAGE = (
    *(ValueError, KeyError, TypeError, IndexError, OSError, EOFError, MemoryError, RuntimeError),
    *(zipfile.BadZipFile, zlib.error),
)


def load_model(path: str | os.PathLike[str]) -> TopicModel:
    return parse_model(userfiles.read_bytes(Path(path)), os.fspath(path))


def save_model(model: TopicModel, path: str | os.PathLike[str]) -> None:
    """A file that is already there stays whole until the new one is."""
    header = {name: getattr(model, name) for name in ("language", "subjects", "method", "longest")}
    header |= {"version": version_for(model.language), "scorers": len(model.scorers)}
    arrays = {
        f"{field.name}{at}": getattr(scorer, field.name)
        for at, scorer in enumerate(model.scorers)
        for field in fields(Scorer)
    }
    if not _may_replace(Path(path)):
        raise InkherdError(f"{os.fspath(path)} exists and is not a subject model: choose another name.")
    with whole(Path(path)) as file:
        # Not compressed: every worker loads a model, and unpacking would be most of that time.
        np.savez(file, header=json.dumps(header), keys=model.keys, seen=model.seen, **arrays)


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return not path.exists()
    try:
        with path.open("rb") as file:
            start = file.read(64)
    except OSError as error:
        raise InkherdError(cannot_read(error)) from error
    return not start or b"header.npy" in start


def version_for(language: str) -> str:
    """A model's keys mean something only while the language's terms stay as they were."""
    return f"{FORMAT}/{languages.known()[language].terms.VERSION}"


def parse_model(data: bytes, file_name: str) -> TopicModel:
    model, version = unpack(data, file_name)
    if version != version_for(model.language):
        raise InkherdError(f"{file_name} was made by another version of inkherd: train it again.")
    return model


def unpack(data: bytes, file_name: str) -> tuple[TopicModel, str]:
    """The model, and the version that made it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            if sum(member.file_size for member in archive.infolist()) > MAX_MODEL_MB * 1_000_000:
                raise InkherdError(f"{file_name} is larger than a subject model may be ({MAX_MODEL_MB} MB).")
            header = json.loads(str(arrays["header"]))
            model = TopicModel(
                language=header["language"],
                subjects=tuple(header["subjects"]),
                method=header["method"],
                longest=header["longest"],
                keys=arrays["keys"],
                scorers=tuple(_scorer(arrays, at) for at in range(header["scorers"])),
                seen=arrays["seen"].astype("<u2", copy=False),
            )
        if _is_sound(model):
            return model, header["version"]
    except _DAMAGE:
        pass
    raise InkherdError(f"{file_name} is damaged, or is not a model from `inkherd topics train`.")


def _scorer(arrays: "np.lib.npyio.NpzFile[np.generic]", at: int) -> Scorer:
    return Scorer(
        np.asarray(arrays[f"rarities{at}"], np.float32),
        np.asarray(arrays[f"weights{at}"], np.int8),
        float(arrays[f"gain{at}"]),
        np.asarray(arrays[f"biases{at}"], np.float32),
    )


def _is_sound(model: TopicModel) -> bool:
    """Whether no text can make the model fail, in the middle of a crawl."""
    rows, columns = len(model.keys) + 1, len(model.subjects)
    return (
        model.language in languages.known()
        and model.method in ("best", "bayes", "keywords")
        and type(model.longest) is int
        and 1 <= model.longest <= MAX_RUN
        and 1 <= columns == len({name for name in model.subjects if isinstance(name, str)}) <= MAX_SUBJECTS
        and (model.keys.dtype.str, model.keys.ndim, model.seen.shape[1:]) == ("<u4", 1, (duplicates.SIZE,))
        and rows > 1
        and bool((model.keys[1:] > model.keys[:-1]).all())
        and len(model.scorers) in (1, 2)
        and all(
            (scorer.rarities.shape, scorer.weights.shape) == ((rows,), (rows, columns))
            and scorer.biases.shape[1:] == (columns,)
            and 1e-6 < scorer.rarities.min() <= scorer.rarities.max() < 1e6
            and math.isfinite(1e20 * scorer.gain + scorer.biases.max() + scorer.biases.min())
            for scorer in model.scorers
        )
    )
