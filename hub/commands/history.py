"""`tablebell history`: past games, as text, JSON or CSV."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

import click
import msgspec

from hub.commands.options import data_option
from hub.games import GAMES
from hub.store.history import History, spreadsheet
from hub.store.history.games import PastGame, read_game
from hub.store.history.moves import PastMove, read_moves

JSON_FORMAT = 1
GAME_FIELDS = ("number", "game", "title", "unit", "status", "outcome", "started", "ended")
PLAYER_FIELDS = ("name", "animal", "score", "won")
HIGHLIGHT_FIELDS = ("title", "players", "text")


@click.command("history")
@click.argument("number", type=int, required=False)
@data_option
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the latest N games.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every move.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV for a spreadsheet.")
def command(number: int | None, data: Path, last: int | None, as_json: bool, as_csv: bool) -> None:
    """List past games, or show game NUMBER move by move."""
    if as_json and as_csv:
        raise click.ClickException("Choose one of --json and --csv.")
    one = number is not None
    if one and last:
        raise click.ClickException("Choose one of a game's number and --last.")
    with History(data).open() as archive:
        numbers = range(1, archive.total + 1)[-(last or archive.total) :]
        if number is not None:
            numbers = range(number, number + 1) if number in numbers else range(0)
        if not numbers and (one or archive.trouble):
            has = "1 game" if archive.total == 1 else f"{archive.total} games"
            unknown = f"There is no game {number}. The journal has {has}."
            raise click.ClickException(f"{data}: {archive.trouble}" if archive.trouble else unknown)
        games = (read_game(archive, n) for n in numbers)
        told = ((game, read_moves(archive, game.number)) for game in games)
        if as_json:
            _print(_json(told))
        elif as_csv:
            _print((spreadsheet.moves(*next(told)) if one else spreadsheet.results(games)).csv())
        else:
            for line in _story(*next(told)) if one else _list(games, archive.total):
                click.echo(line)
        if archive.trouble:
            raise click.ClickException(f"{data}: {archive.trouble}")


def _print(pieces: Iterable[bytes]) -> None:
    """Print each piece as it comes, so that a long journal takes no more memory than a short
    one."""
    for piece in pieces:
        click.echo(piece, nl=False)


def _json(told: Iterable[tuple[PastGame, list[PastMove]]]) -> Iterator[bytes]:
    yield b'{\n  "format": %d,\n  "games": [' % JSON_FORMAT
    comma = b""
    for game, moves in told:
        text = msgspec.json.encode(_exported(game) | {"moves": moves})
        yield comma + (b"\n" + msgspec.json.format(text)).replace(b"\n", b"\n    ")
        comma = b","
    yield b"\n  ]\n}\n" if comma else b"]\n}\n"


def _exported(game: PastGame) -> dict[str, object]:
    """Leave out what only the pages need. Exported fields may be added, but never renamed."""
    return _only(game, GAME_FIELDS) | {
        "players": [_only(player, PLAYER_FIELDS) for player in game.players],
        "highlights": [_only(highlight, HIGHLIGHT_FIELDS) for highlight in game.highlights],
        "options": {option.name: option.value for option in game.options},
    }


def _only(record: object, fields: Iterable[str]) -> dict[str, object]:
    return {field: getattr(record, field) for field in fields}


def _list(games: Iterable[PastGame], total: int) -> Iterator[str]:
    if not total:
        yield "No game has been played yet."
    width = max(len(rules.title) for rules in GAMES.values())
    for game in games:
        number = f"{game.number:>{len(str(total))}}"
        yield f"{number}  {_when(game.started):16}  {game.title:{width}}  {_summary(game)}"


def _story(game: PastGame, moves: list[PastMove]) -> Iterator[str]:
    yield f"Game {game.number}: {game.title}  {_when(game.started)}".rstrip()
    yield _summary(game)
    if game.options:
        yield "; ".join(f"{option.label}: {option.choice}" for option in game.options)
    for highlight in game.highlights:
        yield ": ".join(filter(None, (highlight.title, highlight.who, highlight.text)))
    yield ""
    for move in moves:
        clock = "" if move.seconds is None else "{}:{:02}".format(*divmod(int(move.seconds), 60))
        fate = "" if move.status == "played" else f"  ({move.status})"
        yield f"{clock:>6}  {move.label}{fate}"


def _summary(game: PastGame) -> str:
    def scored(name: str, score: int | None) -> str:
        return f"{name} {'left' if score is None else score}" if game.status == "finished" else name

    players = ", ".join(scored(player.name, player.score) for player in game.players)
    return f"{game.outcome} ({players})" if players else game.outcome


def _when(date: datetime | None) -> str:
    return f"{date.astimezone():%Y-%m-%d %H:%M}" if date else ""
