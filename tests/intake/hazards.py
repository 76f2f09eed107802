"""Analysis that a marked page crashes, hangs or upsets, in whichever process it runs."""

import json
import os
import sys
import time
from pathlib import Path

from inkherd.analysis import Settings
from inkherd.intake.analysts import Analysts
from inkherd.model import Capture
from inkherd.topics import Classifier
from tests.support.web import article

CRASHED = 70


class Fragile(Classifier):
    def classify(self, text, language):
        if "crash" in text:
            os._exit(CRASHED)
        if "hang" in text:
            os.write(sys.stderr.fileno(), b"hanging\n")
            time.sleep(600)
        if "raise" in text:
            raise RecursionError


class Unloadable(Classifier):
    def __reduce__(self):
        return os._exit, (CRASHED,)


def refusals(folder, names, workers, classifier=Fragile):
    with Analysts(folder, Settings(classifier=classifier()), workers=workers) as analysts:
        for name in names:
            analysts.submit(
                name, Capture(f"http://a.test/{name}", article(name, head=f"<title>{name}</title>").encode())
            )
        found = {}
        while len(analysts):
            found |= {name: page.refusal for name, page in analysts.finished(wait=True)}
    return found


if __name__ == "__main__":
    json.dump(refusals(Path(sys.argv[1]), sys.argv[3:], int(sys.argv[2])), sys.stdout)
