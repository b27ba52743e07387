"""Reference material that lies beside the checkout, and is not part of the project."""

from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
SHARED = CHECKOUT.parent / "shared"


def shared(name):
    """The path of a file or folder there. Skips the test where it is absent."""
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/{name} is not beside this checkout")
    return SHARED / name
