import os
import subprocess

import pytest

from tests.languages.legacy_text import MONGOLIAN, TIBETAN, menksoft, other_vendor, precomposed, table_file
from tests.support.web import INKHERD

ASCII_LOCALE = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def converted(text, *options):
    command = [*INKHERD, "text", "convert", *options]
    return subprocess.run(
        command, input=text.encode(), capture_output=True, env=ASCII_LOCALE, check=True
    ).stdout.decode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_long_input_is_converted_line_for_line_in_any_locale(newline):
    lines = [*MONGOLIAN, "", *TIBETAN, "plain"]
    typed = [menksoft(precomposed(line)) for line in lines]
    assert converted(newline.join(typed * 500)) == newline.join(lines * 500)


def test_a_vendors_table_is_given_as_a_file(tmp_path):
    vendor = other_vendor("menksoft", first=0xE600)
    (table := tmp_path / "vendor.tsv").write_bytes(table_file("menksoft", vendor))
    typed = menksoft(MONGOLIAN[0]).translate(vendor)
    assert (converted(typed), converted(typed, "--table", table)) == (typed, MONGOLIAN[0])
