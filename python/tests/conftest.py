import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "examples"))
os.environ.setdefault("NODEVICE_SELECT", "1")


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def room():
    """The text of a map: a corridor that runs east, with these cells after the start."""

    def text(cells="000", legend="", wall="builtin:stone"):
        keys = "".join(f"{key} {wall}\n" for key in ("NO", "SO", "WE", "EA"))
        edge = "1" * (len(cells) + 3)
        return f"{keys}F 90,80,70\nC 120,170,220\n{legend}\n{edge}\n1E{cells}1\n{edge}\n"

    return text


@pytest.fixture
def red():
    """The bytes of an image."""
    return b'/* XPM */ static char *red[] = {"1 1 1 1", ". c #ff0000", "."};'
