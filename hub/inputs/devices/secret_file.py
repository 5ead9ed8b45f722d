"""Files that only their owner may read, and that a power cut leaves old or new but whole."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from filelock import FileLock

from hub import system


def write_secret(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            hand_over(draft)
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(descriptor)
        system.once_nobody_reads(partial(draft.replace, path))
    finally:
        draft.unlink(missing_ok=True)
    system.sync_folder(path.parent)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits until no other process or thread has this lock file, and holds it."""
    with FileLock(path, mode=0o600):
        hand_over(path)
        yield


def hand_over(path: Path) -> None:
    """Gives what root made to the folder's owner, or one `sudo` would lock the hub out."""
    if system.is_root():
        folder = path.parent.stat()
        os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)
