import pytest


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test touches the user's saved matches, or depends on their language."""
    monkeypatch.setenv("DAIFUGO_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("LANGUAGE", "en")
