from click.testing import CliRunner

from inkherd.cli import inkherd


def test_each_source_and_the_docker_command_have_a_line_of_their_own(tmp_path):
    result = CliRunner().invoke(inkherd, ["discover", "-c", str(tmp_path / "new")])
    first_words = {line.split()[0] for line in result.stderr.splitlines()}
    assert result.exit_code == 1
    assert first_words >= {"--wikipedia", "--seeds", "--searxng", "docker"}
