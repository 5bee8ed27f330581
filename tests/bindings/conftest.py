import os
from pathlib import Path

import pytest

BUILD = Path(os.environ["SLUICE_TEST_BUILD"])
os.environ["XDG_CACHE_HOME"] = str(BUILD / "tests/cache")
os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
os.environ.pop("SLUICE_MEMORY", None)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
