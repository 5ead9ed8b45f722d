"""The real programs that the tests run, and where each comes from.

This package needs only Python's own library, as it runs before there is a `.venv`.
"""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CONDA = ROOT / ".tools"
PATH = os.pathsep.join(
    [
        *map(str, sorted(CONDA.glob("*/bin"))),
        os.environ.get("PATH", ""),
        "/usr/sbin",
        "/usr/local/sbin",
        "/opt/homebrew/sbin",
        "/Applications/Chromium.app/Contents/MacOS",
    ]
)


@dataclass(frozen=True)
class Program:
    name: str
    apt: tuple[str, ...] = ()
    """The first of these that apt knows is installed."""
    conda: str | None = None
    """From conda-forge, into `.tools`, where apt has none."""
    other_names: tuple[str, ...] = ()
    optional: bool = False
    """The tests do without it, so nobody is asked for it where apt has none."""
    on_request: bool = False
    """`make test` does without it, so it is installed only when it is named."""
    oldest: int | None = None
    """The lowest major version that will do."""

    def find(self):
        found = (shutil.which(name, path=PATH) for name in (self.name, *self.other_names))
        return next((path for path in found if path and self._is_new_enough(path)), None)

    def _is_new_enough(self, path):
        if self.oldest is None:
            return True
        said = subprocess.run([path, "--version"], capture_output=True, text=True).stdout
        major = re.search(r"\d+", said)
        return bool(major) and int(major[0]) >= self.oldest

    @property
    def cure(self):
        if not self.apt:
            return f"`make programs`, which fetches {self.conda} from conda-forge"
        return f"`sudo apt install {self.apt[0]}` or `brew install {self.apt[0]}`"


PROGRAMS = {
    program.name: program
    for program in [
        Program(
            "chromium",
            apt=("chromium", "chromium-browser"),
            other_names=("chromium-browser", "Chromium", "google-chrome"),
        ),
        # The same engine with no window round it, which opens a page with half the work.
        Program("chromium-headless-shell", apt=("chromium-headless-shell",), optional=True),
        Program("curl", apt=("curl",)),
        Program("dbus-daemon", apt=("dbus-daemon", "dbus")),
        Program("dot", apt=("graphviz",)),
        Program("firefox-esr", apt=("firefox-esr",), conda="firefox", other_names=("firefox",)),
        Program("geckodriver", conda="geckodriver"),
        Program("make", apt=("make",)),
        Program("micropython", conda="micropython"),  # Debian 12 has none.
        Program("mosquitto", apt=("mosquitto",)),
        Program("ngspice", apt=("ngspice",)),
        Program("node", conda="nodejs=26", oldest=24),  # Debian's is too old for ESLint.
        Program("openscad", apt=("openscad",)),
        Program("pdftoppm", apt=("poppler-utils",)),
        Program("pdftotext", apt=("poppler-utils",)),
        # Not apt's, which would take the place of a desktop's own sound server.
        Program("pulseaudio", conda="pulseaudio-daemon"),
        Program("systemd-analyze", apt=("systemd",)),
        Program("WebKitWebDriver", apt=("webkit2gtk-driver", "webkitgtk-webdriver")),
        Program("wine", apt=("wine",), on_request=True),
        Program("Xvfb", apt=("xvfb",)),
    ]
}


def missing(names=()):
    """Of the named programs, or else of all that `make test` runs."""
    usual = [program for program in PROGRAMS.values() if not program.on_request]
    return [
        program for program in [PROGRAMS[name] for name in names] or usual if not program.find()
    ]
