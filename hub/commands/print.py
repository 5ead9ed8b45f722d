"""`tablebell print`: the sheets for playing without a box."""

from pathlib import Path

import click

from hub import installed
from hub.commands.options import data_option
from hub.engine.play.setup import COLOURS
from hub.setup.printing import gather
from hub.sheets.paper import SIZES
from hub.store.history import History

BOOK = gather()
SHEETS = BOOK.sheets
GAMES = dict.fromkeys(game for game, _ in SHEETS.values() if game)


@click.command("print", epilog=f"The sheets are: {', '.join(SHEETS)}.")
@click.argument("sheets", nargs=-1, type=click.Choice([*SHEETS, *GAMES]), metavar="[SHEET]...")
@click.option(
    "--paper", type=click.Choice(list(SIZES), case_sensitive=False), default="a4", show_default=True
)
@click.option(
    "--players",
    type=click.IntRange(2, len(COLOURS)),
    default=4,
    show_default=True,
    help="How many sets, of what each player needs.",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="tablebell-sheets.pdf",
    show_default=True,
    help="The PDF to write.",
)
@click.option(
    "--language",
    type=click.Choice(list(installed.catalogues().languages), case_sensitive=False),
    help="By default the table's, or English if it has never been played.",
)
@data_option
def command(
    sheets: tuple[str, ...], paper: str, players: int, out: Path, language: str | None, data: Path
) -> None:
    """Make a PDF of the sheets for playing without a box: all, or the named sheets and games."""
    for game, cause in (installed.set_aside() | BOOK.left_out).items():
        click.echo(f"The sheets of {game} cannot be loaded ({cause}).", err=True)
    if language is None:
        with History(data).open() as archive:
            language = archive.language()
    wanted = [name for name, (game, _) in SHEETS.items() if name in sheets or game in sheets]
    pdf, pages = BOOK.draw(paper, wanted or SHEETS, players, language)
    try:
        out.write_bytes(pdf)
    except OSError as error:
        raise click.ClickException(f"Cannot write {out}: {error.strerror}.") from None
    click.echo(f"Wrote {out}. Print it at actual size, on card if you have some.")
    for name, on in pages.items():
        where = f"page {on[0]}" if len(on) == 1 else f"pages {on[0]}-{on[-1]}"
        _, sheet = SHEETS[name]
        sides = "double-sided, flipped on the long edge" if sheet.two_sided else "single-sided"
        click.echo(f"  {name:8} {where:12} {sides}")
