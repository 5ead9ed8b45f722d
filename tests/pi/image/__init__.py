"""Builds the virtual Pi's disk in build/pi. A step is repeated only if its recipe changes."""

import hashlib
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.support.programs import ROOT

HERE = Path(__file__).parent
FOLDER = ROOT / "build/pi"
SYSTEM = FOLDER / "root"
DISK = FOLDER / "imager.raw"
KEY = FOLDER / "key"
LOCK = ROOT / "constraints.txt"
LAST_RELEASE = "d7051ec"


def build():
    assert sys.version_info[:2] == (3, 11), "The guest's wheels need a .venv of Python 3.11."
    FOLDER.mkdir(parents=True, exist_ok=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = "\n".join([*project["dependencies"], *project["optional-dependencies"]["flash"]])
    system = [HERE / "debian.sh", HERE / "kernel.sh"]
    dress = sorted(path for path in (HERE / "files").rglob("*") if path.is_file())
    _once("system", _unpack, system)
    _once("wheels", lambda: _gather_wheels(needs), [*system, LOCK], needs)
    _once("disk", _make_disk, [*system, LOCK, HERE / "pi.sh", *dress], needs)


def build_arm(system):
    FOLDER.mkdir(parents=True, exist_ok=True)
    _once("arm", lambda: _run(HERE / "arm.sh", system), [HERE / "arm.sh"])


def _once(name, step, files, more=""):
    recipe = hashlib.sha256(b"".join(map(Path.read_bytes, files)) + more.encode()).hexdigest()
    stamp = FOLDER / f"{name}.made"
    if not stamp.exists() or stamp.read_text() != recipe:
        stamp.unlink(missing_ok=True)
        step()
        stamp.write_text(recipe)


def _unpack():
    _run(HERE / "debian.sh", FOLDER)
    _inside("kernel.sh")


def _gather_wheels(needs):
    opt = SYSTEM / "opt"
    (opt / "requirements.txt").write_text(needs + "\n")
    wheels = [sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", opt / "wheels"]
    _run(*wheels, "-c", LOCK, "-r", opt / "requirements.txt", "hatchling", "lgpio==0.2.2.0")


def _make_disk():
    opt = SYSTEM / "opt"
    _run("git", "-C", ROOT, "archive", "--prefix=released/", "-o", opt / "a.tar", LAST_RELEASE)
    _run("tar", "-C", opt, "-xf", opt / "a.tar")
    (opt / "a.tar").unlink()
    if not KEY.exists():
        _run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", KEY)
    shutil.copy(KEY.with_suffix(".pub"), opt)
    shutil.copytree(HERE / "files", SYSTEM, dirs_exist_ok=True)
    _inside("pi.sh")
    DISK.unlink(missing_ok=True)
    _run("mkfs.ext4", "-q", "-E", "lazy_itable_init=0", "-d", SYSTEM, DISK, "3G")


def _inside(script):
    shutil.copy(HERE / script, SYSTEM / "opt")
    _run("chroot", SYSTEM, "env", "-i", "PATH=/usr/sbin:/usr/bin", "bash", f"/opt/{script}")


def _run(*command):
    subprocess.run(command, check=True)
