"""`tablebell deck`: your own cards for Dinner for One."""

from pathlib import Path

import click

from hub import installed
from hub.games.dinner import deck
from hub.games.dinner.deck import sheet
from hub.games.dinner.house_deck import HOUSE_CARDS, deck_file
from hub.games.moves import Malformed
from hub.language import Language
from hub.text_file import MAX_BYTES, WORKBOOKS


@click.group("deck")
def command() -> None:
    """Write and check your own cards for Dinner for One."""


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--language", default="en", metavar="CODE", help="The deck's language, such as de.")
def new(file: Path, language: str) -> None:
    """Write the built-in deck to FILE, as a start for your own.

    Name it ours.csv or ours.tsv for a spreadsheet, or ours.toml for a text editor.
    """
    say, suffix = _language(language), file.suffix.lower()
    if suffix in sheet.SUFFIXES:
        content = sheet.written(HOUSE_CARDS, say, tabs=suffix == ".tsv")
    elif suffix in WORKBOOKS:
        raise click.ClickException(
            f"A deck cannot be a workbook. Name it {file.with_suffix('.csv')}, "
            "which any spreadsheet opens."
        )
    else:
        content = deck_file(say).encode()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as out:
            out.write(content)
    except OSError as error:
        raise click.ClickException(f"Cannot create {file}: {error.strerror}.") from None
    click.echo(f"Wrote {file}. Change its words, then run `tablebell deck check` on it.")


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--language", default="en", metavar="CODE", help="The table's language, such as de.")
def check(file: Path, language: str) -> None:
    """Show the cards in FILE as they will be read out, or say what is wrong and where."""
    say = _language(language)
    try:
        with file.open("rb") as stream:
            found = deck.read(stream.read(MAX_BYTES + 1), str(file))
    except OSError as error:
        cause = "Is a directory" if file.is_dir() else error.strerror  # Windows blames permissions.
        raise click.ClickException(f"Cannot read {file}: {cause}.") from None
    except Malformed as error:
        raise click.ClickException(str(error)) from None
    for card in found.cards:
        click.echo(f"[{card.id}] {say(card.text)}")
    if found.guess:
        click.echo(f"All {len(found.cards)} cards were read. {found.guess}")
    else:
        click.echo(f"All {len(found.cards)} cards are ready to play.")


def _language(id: str) -> Language:
    catalogues = installed.catalogues()
    if id not in catalogues.languages:
        known = ", ".join(catalogues.languages)
        raise click.ClickException(f"There is no language {id!r}. The languages are: {known}.")
    return catalogues.get(id, "dinner")
