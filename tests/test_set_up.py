"""`run.py test` gets a Chromium where it may, and goes on where it may not."""

import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

RUN = runpy.run_path(str(Path(__file__).parents[2] / "run.py"))


@pytest.mark.parametrize(
    ("programs", "refused", "installs"),
    [
        (["chromium", "apt-get"], False, False),
        ([], False, False),
        (["apt-get"], False, True),
        (["apt-get"], True, True),
    ],
)
def test_chromium_is_found_or_installed(monkeypatch, capsys, programs, refused, installs):
    commands = []

    def run(command, **_):
        commands.append(" ".join(command))
        if refused:
            raise subprocess.CalledProcessError(1, command)

    monkeypatch.delenv("CHROMIUM", raising=False)
    monkeypatch.setattr(shutil, "which", lambda name: name if name in programs else None)
    monkeypatch.setattr(subprocess, "run", run)
    RUN["install_browser"]()
    assert any("install" in each and "chromium" in each for each in commands) == installs
    assert ("apt-get install chromium" in capsys.readouterr().err) == refused
