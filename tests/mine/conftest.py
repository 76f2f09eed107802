import pytest


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "mined"


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr("inkherd.mine.files.PIECE_BYTES", 16_000)


@pytest.fixture
def short_steps(monkeypatch):
    monkeypatch.setattr("inkherd.mine.step.STEP_BYTES", 1)


@pytest.fixture
def short_waits(monkeypatch):
    monkeypatch.setattr("inkherd.mine.remote.BACK_OFF", (0.01, 0.01))
    monkeypatch.setattr("inkherd.mine.remote.REST_AFTER_429", 0.01)
