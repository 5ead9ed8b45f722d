"""`tablebell deck`: your own cards for a game that has decks."""

from contextlib import closing
from pathlib import Path

import click

from hub import installed
from hub.file_reader import FileReader
from hub.language import Language
from hub.store.decks.deck import BadDeck, as_file, deck_options, read_deck
from hub.text_file import MAX_BYTES

OPTIONS = deck_options()
_OTHER_WORKBOOKS = (".xlsm", ".xlsb", ".xls", ".ods", ".numbers")


@click.group("deck")
def command() -> None:
    """Write and check your own cards for a game that has decks."""


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--language", default="en", metavar="CODE", help="The deck's language, such as de.")
@click.option(
    "--game",
    type=click.Choice(list(OPTIONS)),
    default=next(iter(OPTIONS), None),
    show_default=True,
    help="The game that the deck is for.",
)
def new(file: Path, language: str, game: str) -> None:
    """Write the built-in deck to FILE, as a start for your own.

    Name it ours.xlsx for a spreadsheet. It can also be .csv, .tsv or, for Dinner for One, .toml.
    """
    option, say, suffix = OPTIONS[game], _language(language, game), file.suffix.lower()
    if suffix in (".xlsx", ".csv", ".tsv"):
        content = as_file(game, option.built_in(say), say, suffix)
    elif option.as_toml and suffix not in _OTHER_WORKBOOKS:
        content = option.as_toml(say).encode()
    else:
        better = file.with_suffix(".xlsx")
        raise click.ClickException(f"Name it {better}, which any spreadsheet opens.")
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
    """Show the cards in FILE as they will be read out, or list what is wrong and where."""
    _language(language, None)
    try:
        with file.open("rb") as stream, closing(FileReader()) as reader:
            deck = read_deck(stream.read(MAX_BYTES + 1), str(file), reader)
    except OSError as error:
        cause = "Is a directory" if file.is_dir() else error.strerror  # Windows blames permissions.
        raise click.ClickException(f"Cannot read {file}: {cause}.") from None
    except BadDeck as error:
        raise click.ClickException(str(error)) from None
    cards, say = deck.cards[language], _language(language, deck.game)
    for line in (*(OPTIONS[deck.game].describe(card, say) for card in cards), *deck.left_out):
        click.echo(line)
    if deck.guess:
        click.echo(f"All {len(cards)} cards were read. {deck.guess}")
    else:
        click.echo(f"All {len(cards)} cards are ready to play.")


def _language(id: str, game: str | None) -> Language:
    catalogues = installed.catalogues()
    if id not in catalogues.languages:
        known = ", ".join(catalogues.languages)
        raise click.ClickException(f"There is no language {id!r}. The languages are: {known}.")
    return catalogues.get(id, game)
