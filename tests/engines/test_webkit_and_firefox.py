"""Each engine is a TV and a phone at one table. In one file, so that one worker starts them."""

import time

import pytest

from tests.engines.browsers import PATIENCE
from tests.support.playing import best_tile
from tests.support.sampling import sample
from tests.support.waiting import until

pytestmark = pytest.mark.engines


def start(room, phone, game, **options):
    room.hub.post("lobby", game=game, options=options)
    room.check_layout()
    phone.tap("Start", ".seat button")
    room.hub.when(lambda state: state["game"])


def start_cooking(room, dealer):
    """With no tap, for the tests that are not about the lobby."""
    players = [(phone.name, phone.seat) for phone in room.phones]
    room.hub.start_game("omelette", *players, dealer=dealer, ring_with="seats")
    room.hub.play("deal" if dealer == "box" else "count_down")


def check_win(room, name):
    for window in room.windows:
        won = window in room.phones and window.name == name
        window.shows("h1", "You win!" if won else f"{name} wins")
    room.check_layout()


def wait_for_score(room, phone, score):
    room.hub.when(lambda state: state["game"]["scores"][phone.name] == score, "the score")


def test_omelette_express_is_cooked_by_dragging(room):
    webkit, firefox = room.phones
    start(room, webkit, "omelette", dealer="screen", ring_with="seats")
    room.hub.play("adjust", firefox.name, by=1)
    for cook, other, deal in ((webkit, firefox, "First order"), (firefox, webkit, "Next order")):
        score = room.hub.state["game"]["scores"][cook.name]
        other.tap(deal)
        cook.cook(cook.seen_order())
        other.drag("tomato", 0)
        room.check_layout()
        other.press()
        other.shows("[data-button]", "You rang 1st")
        cook.press()
        wait_for_score(room, cook, score + 1)
        if cook is webkit:
            for _ in range(3):  # To one card short of the win.
                room.hub.play("adjust", firefox.name, by=1)
    check_win(room, firefox.name)


@pytest.mark.long
def test_dinner_for_one_is_lost_by_false_alarms(room):
    webkit, firefox = room.phones
    start(room, firefox, "dinner", dealer="screen", chip_limit=2)
    webkit.tap("Bottles are wedged")
    webkit.tap("Curtain up!")
    for chips in (1, 2):
        room.hub.when(lambda state: state["game"]["phase"] == "acting")
        firefox.tap("Stop!")
        firefox.shows("h1", "Did WebKit get it right?")
        if chips == 1:
            room.check_layout()
        firefox.tap("Yes, no mistake")
        wait_for_score(room, firefox, chips)
    check_win(room, webkit.name)


@pytest.mark.long
def test_dish_it_up_is_won_by_turning_tiles(room):
    hub, phones, seen = room.hub, {phone.name: phone for phone in room.phones}, {}
    start(room, room.phones[0], "dish", dealer="screen", target=1, checks=2, cranks=0, matts=1)
    room.check_layout()
    while not (game := hub.state["game"])["winners"]:
        if game["phase"] != "playing":
            hub.play("next")
            continue
        place = best_tile(game, seen)
        row, column = divmod(place, game["columns"])
        phones[game["turn"]].tap(selector=f'[aria-label="Row {row + 1}, tile {column + 1}"]')
        turned = hub.when(lambda state, place=place: state["game"]["tiles"][place] != "down")
        seen[place] = turned["game"]["tiles"][place]
    check_win(room, *game["winners"])


@pytest.mark.long
def test_the_quiz_is_won_by_buzzing(room):
    webkit, firefox = room.phones
    start(room, firefox, "buzzer", target=2)
    for phone, score in ((firefox, 1), (webkit, 1), (webkit, 2)):
        phone.press()
        phone.shows("[data-button]", "Answer!")
        if phone is firefox:
            room.check_layout()
        room.hub.play("correct")
        wait_for_score(room, phone, score)
    check_win(room, webkit.name)


@pytest.mark.parametrize("way", sample([1, -1], 1), ids=["WebKit", "Firefox"])
def test_the_first_to_press_is_first_though_its_press_is_held_up(room, way):
    first, second = phones = room.phones[::way]
    start_cooking(room, "box")
    for phone in phones:
        phone.wait_until_online()
        phone.catch_up()
    buttons = [phone.middle("[data-button]") for phone in phones]
    with room.network.delaying_presses(first.seat, seconds=0.8):
        first.stroke(buttons[0])
        time.sleep(0.25)
        second.stroke(buttons[1])
        rings = room.hub.when(lambda state: len(state["game"]["rings"]) == 2)["game"]["rings"]
    # A busy machine blurs the stamps. The hub may then be unsure, but never sure and wrong.
    assert rings[0]["player"] == first.name or any(ring["photo_finish"] for ring in rings)


@pytest.mark.parametrize("engine", [0, 1], ids=["WebKit", "Firefox"])
def test_the_bell_comes_out_of_the_loudspeaker_after_a_click(room, engine, tmp_path):
    hub, tv, other = room.hub, room.tvs[engine], room.tvs[1 - engine]
    start_cooking(room, "box")
    other.driver.get("about:blank")
    tv.open()
    hub.post("sound", sound="on")
    tv.tap("Sound is blocked")
    tv.shows("#unmute[hidden]")
    with room.loudspeaker.recording(tmp_path / "sound.raw") as listen:
        until(lambda: listen() < 0.005, "silence", PATIENCE)
        hub.tap("bell")
        until(lambda: listen() > 0.05, f"a ding from {tv}", PATIENCE)
    hub.post("sound", sound="off")
    other.open()


def test_webkit_holds_off_the_screen_saver_after_a_tap_and_nothing_is_heard(room, tmp_path):
    phone, held_off = room.phones[0], room.screen_saver.held_off
    clip = "document.querySelector('video')"
    # A TV that has been clicked hums to keep its loudspeaker awake, and that is not the clip.
    for window in (*room.tvs, phone):
        window.driver.get("about:blank")
    held_off.clear()
    phone.open()
    phone.tap(selector=".says")
    until(lambda: held_off, "WebKit to keep the screen on", PATIENCE)
    with room.loudspeaker.recording(tmp_path / "sound.raw") as listen:
        phone.run(f"{clip}.currentTime = 6")
        phone.wait(f"return {clip}.currentTime > 0.5 && {clip}.currentTime < 5")
        until(lambda: not any(listen() for _ in range(4)), "a second of silence", PATIENCE)
    assert held_off
    assert not phone.run(f"return {clip}.paused || {clip}.muted")
    assert not phone.run("return 'wakeLock' in navigator")
    for tv in room.tvs:
        tv.open()


@pytest.mark.long
def test_a_reload_and_a_restart_of_the_hub_keep_each_seat_and_pan(room):
    hub = room.hub
    start_cooking(room, "screen")
    for phone in room.phones:
        phone.cook(phone.seen_order())
    pans = [phone.tiles() for phone in room.phones]
    for window in room.windows:
        window.reload()
        window.shows("h1", "Cook!")
    assert [phone.tiles() for phone in room.phones] == pans

    hub.kill()
    try:
        for window in room.windows:
            window.shows("#cut-off:not([hidden])")
    finally:
        hub.start()
    for window in room.windows:
        window.shows("#cut-off[hidden]")
    assert [phone.tiles() for phone in room.phones] == pans
    for phone in room.phones:
        phone.press()
    hub.when(lambda state: sum(state["game"]["scores"].values()) == 1, "a right pan")
    room.check_layout()


def test_what_a_page_throws_is_noticed(room):
    """Or every other test would pass with a broken script."""
    for tv in room.tvs:
        tv.run("""return import("/static/js/taps.js").then(({ landing }) => {
            window.addEventListener("mishap", landing, { once: true });
            window.dispatchEvent(new Event("mishap"));
        })""")
        assert len(until(tv.new_faults, f"{tv} to note it", PATIENCE)) == 1
