"""Files for the kernels, functions and constraints that are given as strings."""

import atexit
import hashlib
import os
import re
import shutil
import tempfile
from pathlib import Path

from ._errors import InputError
from ._values import StrPath


def write_whole(file: Path, text: bytes) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        draft.write(text)
    return Path(draft.name).replace(file)


def stored(name: str, source: str) -> Path:
    """A program is cached under its file's path, so the same text gets the same path, in the cache's own folder."""
    text = source.encode()
    name = re.sub(r"[^\w.]", "_", name)[-60:]
    cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")).absolute()
    try:
        return write_whole(cache / "sluice/sources" / hashlib.sha256(text).hexdigest()[:32] / name, text)
    except OSError:
        # No run fails for want of a cache.
        folder = tempfile.mkdtemp(prefix="sluice-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        return write_whole(Path(folder, name), text)


def file_or_source(file: StrPath | None, source: str | None, name: str) -> StrPath:
    if file is not None and source is None:
        if "\n" in os.fspath(file) and not os.path.exists(file):
            raise InputError(f"{name}: there is no such file; give code as source=")
        return file
    if source is not None and file is None:
        return stored(name, source)
    raise InputError(f"{name}: give either a file or source=")
