"""System programs that tests start. Without one a test skips and names its package; CI fails."""

import glob
import os
import shutil

import pytest


def find(program):
    beyond = ["/usr/sbin", *sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)]
    return shutil.which(program, path=os.pathsep.join([os.environ["PATH"], *beyond]))


def require(program, package):
    if find(program) is None:
        excuse = pytest.fail if os.environ.get("CI") else pytest.skip
        excuse(f"{program} is missing: install the package {package}")
