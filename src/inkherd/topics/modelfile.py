import io

import numpy as np

from inkherd.errors import InkherdError
from inkherd.topics.model import TopicModel


def parse_model(data: bytes, file_name: str) -> TopicModel:
    try:
        a = np.load(io.BytesIO(data))
        return TopicModel(
            language=str(a["language"]),
            subjects=tuple(a["subjects"].tolist()),
            method="best",
            longest=2,
            keys=a["keys"],
            rarities=a["rarities"],
            weights=a["weights"].astype(np.float32),
            gain=float(a["gain"]),
            biases=a["biases"],
        )
    except (ValueError, KeyError, OSError, EOFError) as error:
        raise InkherdError(f"{file_name} is not a subject model.") from error
