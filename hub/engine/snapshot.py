"""Builds the `State` that is sent to the screens."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from hub import state
from hub.engine.controls.buttons.binding import legend
from hub.engine.controls.controls import Controls
from hub.engine.controls.countdown import Countdown
from hub.engine.controls.lobby import options
from hub.engine.controls.newcomer import PlaceChooser
from hub.engine.controls.pickers import Item, Picker
from hub.engine.controls.places import places
from hub.engine.lobby import Lobby
from hub.engine.lobby.kit import must_ask
from hub.engine.play.match import Match
from hub.engine.play.referee import Referee
from hub.engine.play.setup import ANIMALS, COLOURS
from hub.engine.standings import records, tonight
from hub.games.contract import Light
from hub.games.moves import Offer, listed
from hub.inputs.seats.buttons import Health
from hub.inputs.timing.span import MS, SECOND
from hub.language import Language

LOG_LINES = 12


def snapshot(
    controls: Controls,
    health: Sequence[Health],
    language: Language,
    notice: state.Notice | None,
    faults: Sequence[str],
    before: state.State | None,
) -> state.State:
    """If only moves were played since the state `before`, its seats and lobby are reused."""
    lobby, referee, overlay = controls.lobby, controls.referee, controls.overlay
    match = referee.match
    picker, offers = overlay.picker, listed(referee.offers)
    plays = list(islice(match.plays(), LOG_LINES)) if match else []
    # Only a result changes the standings, so other moves reuse them.
    was_on = before and before.game and before.game.phase != "over"
    same = before if was_on and match and not match.result else None
    return state.State(
        rev=referee.rev,
        language=language,
        languages=lobby.languages,
        game=_game(referee, match) if match else None,
        paused=referee.paused,
        offers=tuple(_offers(offers, referee.rev)),
        players=tuple(_players(referee, language)),
        tonight=same.tonight if same else tonight(referee.table_state, language),
        records=same.records if same else records(referee.table_state),
        newcomer=_newcomer(overlay.newcomer),
        no_room=referee.table_state.no_room,
        seats=before.seats if before else tuple(_seat(referee, seat) for seat in health),
        buttons=lobby.buttons,
        lobby=before.lobby if before else _lobby(lobby),
        legend=legend(controls.button_map.bindings(referee.now)),
        picker=_picker(picker, referee.rev) if picker else None,
        how_to=_how_to(referee, overlay.how_to) if overlay.how_to else None,
        timer=_timer(controls.countdown),
        sound=referee.setup.sound,
        gamepad=referee.setup.gamepad,
        undo=match.undo_label if match else None,
        redo=match.redo_label if match else None,
        resume=lobby.take_up_label,
        last=state.LastMove(move=plays[0].name, player=plays[0].player) if plays else None,
        log=tuple(play.label for play in plays),
        notice=notice,
        faults=tuple(faults),
        tried=controls.button_test.tried,
    )


def _game(referee: Referee, match: Match) -> state.Game:
    game, now, view = match.game, match.state, match.view
    return state.Game(
        id=game.id,
        title=referee.setup.title,
        number=referee.table_state.number,
        unit=game.unit,
        units={player: game.unit_for(score) for player, score in now.scores.items()},
        options=referee.setup.chosen,
        phase=now.phase,
        moment=match.moment,
        turn=view.turn,
        scores=dict(now.scores),
        winners=tuple(now.winners),
        prompt=view.prompt,
        detail=view.detail,
        highlights=tuple(
            state.Highlight(title=one.title, players=tuple(one.players), text=one.text)
            for one in match.highlights
        ),
        fields=match.fields,
    )


def _body(offer: Offer, rev: int) -> state.Json:
    return {"move": offer.move.name, "player": offer.move.player, **offer.move.args, "rev": rev}


def _offers(offers: Sequence[Offer], rev: int) -> Iterator[state.Offer]:
    for offer, place in zip(offers, places(offers), strict=True):
        yield state.Offer(
            move=offer.move.name,
            player=offer.move.player,
            args=dict(offer.move.args),
            label=offer.label,
            legend=offer.legend or offer.label,
            group=offer.group,
            body=_body(offer, rev),
            place=place,
            drastic=offer.drastic,
        )


def _players(referee: Referee, language: Language) -> Iterator[state.Player]:
    match = referee.match
    waiting = {guest.name: guest.until for guest in match.top.waiting} if match else {}
    players = referee.setup.players
    lights: Mapping[str, Light] = (
        match.view.lights if match else {one.name: "on" for one in players if not one.out}
    )
    for player in players:
        yield state.Player(
            name=player.name,
            label=language.name(player.name),
            seat=player.seat,
            teammates=player.teammates,
            colour=COLOURS[player.animal],
            animal=player.animal,
            animal_word=ANIMALS[player.animal],
            light=lights.get(player.name, "off"),
            out=player.out,
            head_start=player.head_start,
            waiting=waiting.get(player.name),
        )


def _newcomer(guest: PlaceChooser) -> state.Newcomer | None:
    if guest.seat is None:
        return None
    after, team = (None, guest.player) if guest.for_a_team else (guest.player, None)
    return state.Newcomer(seat=guest.seat, after=after, team=team)


def _seat(referee: Referee, seat: Health) -> state.Seat:
    player = referee.setup.player_at(seat.id)
    known = seat.online and seat.error is not None
    return state.Seat(
        id=seat.id,
        link=seat.link,
        online=seat.online,
        error_ms=round((seat.error or 0) / MS, 1) if known else None,
        player=player.name if player else None,
        stuck=seat.stuck and seat.online,
        firmware=seat.firmware,
    )


def _lobby(lobby: Lobby) -> state.Lobby:
    setup = lobby.setup
    return state.Lobby(
        game=setup.game,
        title=setup.title,
        options=setup.chosen,
        starter=next(iter(setup.order), None),
        starter_hint=setup.rules.ask_starter,
        starter_chosen=setup.starter_chosen,
        problem=lobby.problem,
        too_many=setup.too_many,
        choices=tuple(options(lobby)),
        ask_box=must_ask(setup, lobby.buttons),
        head_starts=setup.head_starts,
        alone=setup.rules.alone,
    )


def _picker(picker: Picker, rev: int) -> state.Picker:
    page = picker.page()
    items = tuple(_item(item, rev) for item in page.items)
    return state.Picker(kind=picker.kind, title=page.title, cursor=picker.cursor, items=items)


def _item(item: Item, rev: int) -> state.Item:
    return state.Item(
        label=item.label,
        value=item.value,
        player=item.player,
        hold=item.hold,
        chosen=item.chosen,
        opens=item.opens is not None,
        moves=tuple(_body(offer, rev) for offer in item.offers),
    )


def _how_to(referee: Referee, page: int) -> state.HowTo:
    game, pages = referee.setup.game, referee.setup.rules.how_to
    heading, text = pages[page - 1]
    return state.HowTo(game=game, page=page, pages=len(pages), heading=heading, text=text)


def _timer(countdown: Countdown) -> state.Timer | None:
    if countdown.offer is None or not countdown.offer.label:
        return None
    return state.Timer(
        label=countdown.offer.label,
        seconds=countdown.length / SECOND,
        left=round(countdown.left / SECOND, 2),
        paused=countdown.paused,
    )
