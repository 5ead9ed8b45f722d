"""`python3 -m tests.programs.apt` installs what is missing, and asks first if that needs sudo.

It never fails: a test whose program is still missing is skipped, and says how to get it.
Given the names of programs, it installs those in place of the usual ones.
"""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from tests.programs import missing

FONT = Path("/usr/share/fonts/truetype/dejavu")
"""Chromium and Graphviz draw with it what our own typefaces lack."""
CERTIFICATES = Path("/etc/ssl/certs/ca-certificates.crt")


def wanted(names=()):
    """For each thing that is missing, the packages that may have it."""
    absent = missing(names)
    choices = [program.apt for program in absent if program.apt and not program.optional]
    if not find_spec("ensurepip"):
        choices.append(("python{}.{}-venv".format(*sys.version_info),))
    if not FONT.exists():
        choices.append(("fonts-dejavu-core",))
    if not CERTIFICATES.exists():
        choices.append(("ca-certificates",))
    # Before its first update, apt may not know a package that it has.
    choices += [one.apt for one in absent if one.optional and (choices or known(one.apt[0]))]
    return list(dict.fromkeys(choices))


def agreed(names):
    print(f"The tests need these packages: {' '.join(names)}")
    if os.geteuid() == 0:
        return True
    if not shutil.which("sudo"):
        print("There is no sudo here to install them with.")
        return False
    if os.environ.get("CI"):
        return True
    try:
        return input("Install them now, with sudo? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        print()
        return False


def apt_get(*words):
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    command = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", *words]
    return subprocess.run(command, stdout=subprocess.DEVNULL).returncode == 0


def known(package):
    policy = subprocess.run(
        ["apt-cache", "policy", package], capture_output=True, env=os.environ | {"LC_ALL": "C"}
    ).stdout
    return b"Candidate:" in policy and b"Candidate: (none)" not in policy


def main(programs):
    choices = wanted(programs) if shutil.which("apt-get") else []
    if not choices:
        return
    if not agreed([names[0] for names in choices]):
        print("Going on without them. The tests that need them will be skipped.")
        return
    print("Installing them, which can take some minutes.", flush=True)
    apt_get("update")
    packages = [next(filter(known, names), None) for names in choices]
    if not apt_get("install", "--no-install-recommends", *filter(None, packages)):
        print("apt could not install them. The tests that need them will be skipped.")


if __name__ == "__main__":
    main(sys.argv[1:])
