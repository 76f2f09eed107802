import lzma

import pytest

from inkherd.maintain.checkup import check
from inkherd.maintain.reanalysis import reanalyse
from inkherd.store import Collection
from inkherd.store.formats import FORMAT_VERSION
from tests.support import format_sample as sample
from tests.support.stored import corpus_of


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_sample_of_each_format_opens_whole(web, version):
    web.folder.mkdir()
    packed = (sample.SAMPLES / f"format-{version}.sqlite.xz").read_bytes()
    (web.folder / "collection.sqlite").write_bytes(lzma.decompress(packed))
    with Collection.open(web.folder, write=True) as collection:
        assert not check(collection).faults, "A change to schema.sql needs a new format and a migration."
        assert collection.attachments("table") == [(sample.TABLE, "vendor.csv")]
    documents = corpus_of(web.folder)
    assert documents.keys() == {sample.COPY, *(f"{root}{number}.html" for root in sample.VOICES for number in (0, 1))}
    assert documents[sample.COPY].duplicate_of == sample.LABELLED
    assert documents[sample.LABELLED].topics == ("own",)
    assert documents["http://old.test/0.html"].encoding == "menksoft"
    assert web.sites() == list(sample.VOICES)
    asked = ("bo.test/moved.html", "mn.test/copy.html", "gone.test", sample.QUEUED)
    assert [web.fate(url).reason for url in asked] == ["redirect", "robots", "removed-site", "queued"]

    with Collection.open(web.folder, write=True) as collection:
        assert not reanalyse(collection).skipped
    added = web.add_site(sample.QUEUED)
    web.crawl(*sample.VOICES)
    assert corpus_of(web.folder).keys() == {*documents, *added}
