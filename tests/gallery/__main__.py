"""`make pictures`: the manual's pictures, taken of the running product.

The contact sheets and the recording go in docs/pictures, and each screen whole in build/pictures.
Name some of them to take only those: `make pictures ARGS="dinner demo"`. With `--de` first, the
contact sheets are of a German table, and stay in build/pictures.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.gallery import first_evening, recording, sheets
from tests.gallery.scenes import SHEETS
from tests.support.browser import Visits, chromium

PICTURES = (*SHEETS, "demo", "evening")
AS_THE_KIOSK = "--autoplay-policy=no-user-gesture-required"


def main(wanted):
    language = wanted.pop(0)[2:] if wanted and wanted[0].startswith("--") else "en"
    if unknown := set(wanted) - set(PICTURES):
        sys.exit(f"There is no picture {unknown.pop()!r}. They are: {', '.join(PICTURES)}.")
    for name in wanted or (PICTURES if language == "en" else SHEETS):
        print(f"Taking {name}...", flush=True)
        with (
            chromium(AS_THE_KIOSK, f"--accept-lang={language}") as browser,
            TemporaryDirectory(prefix="tablebell-") as folder,
        ):
            visit, data = Visits(browser, lively=name == "demo"), Path(folder, "data")
            if name == "demo":
                recording.record(visit, data)
            elif name == "evening":
                first_evening.take(visit, data)
            else:
                sheets.take(name, visit, data, language)


if __name__ == "__main__":
    main(sys.argv[1:])
