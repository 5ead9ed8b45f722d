"""`python -m hub.language de hub web_dashboard` has pybabel bring the catalogues up to date."""

import sys
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from babel import localedata
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po

EXTRACT = (
    *("extract", "--no-default-keywords", "-k", "Text Plural:1,2 InContext:1c,2"),
    *("--mapping-file", Path(__file__).with_name("babel.cfg")),
    *("--no-location", "--sort-output", "--omit-header"),
)
# With no new dates or line numbers, only a change of words changes a catalogue.
UPDATE = (
    *("update", "--init-missing", "--no-fuzzy-matching", "--no-wrap"),
    *("--ignore-obsolete", "--ignore-pot-creation-date"),
)


def sources_by_catalogue(id: str, folders: Sequence[Path]) -> dict[Path, list[Path]]:
    """A file's messages go in the nearest `language/ID.po` above it, or else the first folder's."""
    own, found = Path("language", f"{id}.po"), dict[Path, list[Path]]()
    for folder in folders:
        for source in (*folder.rglob("*.py"), *folder.rglob("*.html")):
            above = (one / own for one in source.parents if one.is_relative_to(folder))
            found.setdefault(next(filter(Path.is_file, above), folders[0] / own), []).append(source)
    return found


def update(file: Path, id: str, sources: Sequence[Path]) -> None:
    file.parent.mkdir(exist_ok=True)
    file, sources = file.absolute(), [source.absolute() for source in sources]
    # On Windows, pybabel can read only from the drive that it runs in.
    with TemporaryDirectory() as scratch, chdir(sources[0].anchor):
        template = Path(scratch, "messages.pot")
        _pybabel(*EXTRACT, "-o", template, *sources)
        _pybabel(*UPDATE, "-l", id, "-i", template, "-o", file)


def untranslated(file: Path) -> list[object]:
    with file.open("rb") as source:
        messages = [one for one in read_po(source) if one.id]
    return [one.id for one in messages if not one.string or "" in tuple(one.string)]


def _pybabel(*words: str | Path) -> None:
    CommandLineInterface().run(["pybabel", "--quiet", *map(str, words)])  # type: ignore[no-untyped-call]


def main(id: str = "", *folders: str) -> None:
    if not localedata.exists(id):
        sys.exit(f"{id!r} is not a language's code. Give one, such as fr, and then the folders.")
    for file, sources in sources_by_catalogue(id, [Path(one) for one in folders or "."]).items():
        update(file, id, sources)
        print(f"{file}: {len(untranslated(file))} still to translate")


if __name__ == "__main__":
    main(*sys.argv[1:])
