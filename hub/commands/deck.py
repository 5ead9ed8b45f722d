"""`tablebell deck`: your own cards for a game that has decks."""

from pathlib import Path

import click

from hub import installed
from hub.games.decks import SHEET_SUFFIXES
from hub.games.moves import Malformed
from hub.language import Language
from hub.store.decks import deck_options
from hub.text_file import MAX_BYTES, WORKBOOKS

OPTIONS = deck_options()
game_option = click.option(
    "--game",
    type=click.Choice(list(OPTIONS)),
    default=next(iter(OPTIONS), None),
    show_default=True,
    help="The game that the deck is for.",
)


@click.group("deck")
def command() -> None:
    """Write and check your own cards for a game that has decks."""


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--language", default="en", metavar="CODE", help="The deck's language, such as de.")
@game_option
def new(file: Path, language: str, game: str) -> None:
    """Write the built-in deck to FILE, as a start for your own.

    Name it ours.csv or ours.tsv for a spreadsheet, or ours.toml for a text editor.
    """
    option, say, suffix = OPTIONS[game], _language(language, game), file.suffix.lower()
    if suffix in WORKBOOKS:
        raise click.ClickException(
            f"A deck cannot be a workbook. Name it {file.with_suffix('.csv')}, "
            "which any spreadsheet opens."
        )
    if suffix in SHEET_SUFFIXES:
        content = option.sheet(option.built_in, say, tabs=suffix == ".tsv")
    elif option.as_toml:
        content = option.as_toml(say).encode()
    else:
        raise click.ClickException(
            f"This game's decks are spreadsheets. Name it {file.with_suffix('.csv')}."
        )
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
@game_option
def check(file: Path, language: str, game: str) -> None:
    """Show the cards in FILE as they will be read out, or say what is wrong and where."""
    option, say = OPTIONS[game], _language(language, game)
    try:
        with file.open("rb") as stream:
            found = option.parse(stream.read(MAX_BYTES + 1), str(file))
    except OSError as error:
        cause = "Is a directory" if file.is_dir() else error.strerror  # Windows blames permissions.
        raise click.ClickException(f"Cannot read {file}: {cause}.") from None
    except Malformed as error:
        raise click.ClickException(str(error)) from None
    for card in found.cards:
        click.echo(option.describe(card, say))
    if found.guess:
        click.echo(f"All {len(found.cards)} cards were read. {found.guess}")
    else:
        click.echo(f"All {len(found.cards)} cards are ready to play.")


def _language(id: str, game: str) -> Language:
    catalogues = installed.catalogues()
    if id not in catalogues.languages:
        known = ", ".join(catalogues.languages)
        raise click.ClickException(f"There is no language {id!r}. The languages are: {known}.")
    return catalogues.get(id, game)
