"""Every screen of an evening, played on a real hub: for the pictures and the layout tests.

A scene plays on, and yields a caption whenever there is something new to see.
"""

import time

from hub.games import GAMES
from hub.games.buzzer.deck import PACKS
from hub.games.omelette.pans import flipped
from tests.gallery import champion, people
from tests.games.omelette.cooks import PHONES
from tests.support.phones import press_apart
from tests.support.playing import best_tile


def lobby(party):
    hub = party.hub
    party.start("dinner")
    hub.post("end")
    hub.post("lobby", game="omelette", players=[])
    yield "An empty lobby"
    players = [{"name": name, "seat": seat} for name, seat in party.players("dinner")]
    hub.post("lobby", game="dinner", players=players)
    yield "A full lobby"
    hub.hold("bell")
    yield "Do you have the box?"
    hub.post("start")
    hub.play("next")
    hub.hold("bell", "challenge")
    yield "The menu"
    hub.post("end")
    for id, game in GAMES.items():
        hub.post("lobby", game=id)
        for page in range(1, len(game.how_to) + 1):
            hub.post("how-to", page=page)
            yield f"How to play {game.title}, {page}"
    hub.post("how-to", page=None)


def omelette_with_the_box(party):
    hub = party.hub
    first, second, *_ = party.start("omelette", hunger_memory=True)
    yield "Ready"
    hub.play("deal")
    yield "Hunger Memory"
    hub.play("cover")
    yield "One hand on your seat, one on the bell"
    for _ in range(3):
        time.sleep(0.6)
        hub.tap("bell")
    hub.play("claim", first)
    hub.play("last_call")
    yield "Three slams, and the last call"
    hub.play("check")
    hub.play("wrong")
    yield "Who rang?"
    hub.play("claim", second)
    hub.play("wrong")
    hub.play("claim", party.names[2])
    hub.play("wrong")
    yield "Nobody got it right"
    party.start("omelette", ring_with="seats")
    hub.play("deal")
    yield "Cooking"
    press_apart(*party.phones, gap=0.02)
    hub.when(lambda state: len(state["game"]["rings"]) == 2)
    hub.tap("wired-1")
    yield "A photo finish"
    hub.play("check")
    hub.play("reorder")
    yield "Setting the order"
    hub.play("stop_picking")
    hub.play("wrong")
    yield "Checking"
    winner = party.game["turn"]
    hub.play("correct")
    yield "A card is won"
    for _ in range(4):
        hub.play("adjust", winner, by=1)
    yield "The master chef"


def omelette_on_the_screen(party):
    hub = party.hub
    first, second, *_ = party.start("omelette", dealer="screen", ring_with="seats")
    yield "The screen's tiles"
    hub.play("count_down")
    yield "The countdown"
    orders = hub.play("deal")["game"]["orders"]
    party.phones[0].catch_up()
    party.phones[0].cook([*orders[first][:3], None, None, None])
    hub.play("ring", second, pan=orders[second])
    yield "The order from each seat"
    hub.play("ring", first, pan=flipped(orders[first]))
    hub.play("check")
    yield "A pan that was copied unflipped"
    hub.play("judge")
    yield "A right pan"


def omelette_with_a_head_start(party):
    hub, players = party.hub, party.players("omelette")
    # The head start follows from the whole evening, so the child is one who has not cooked yet.
    players[0] = party.names[-1], party.phones[0].id
    child, *others = (name for name, _ in players)
    guests = [{"name": name, "seat": seat, "head_start": name == child} for name, seat in players]
    hub.post("game", game="omelette", players=guests, options=PHONES)
    for first in (True, False):
        orders = hub.play("deal")["game"]["orders"]
        for name in others:
            hub.play("ring", name, pan=flipped(orders[name]))
        if first:
            time.sleep(3)
            hub.play("ring", child, pan=orders[child])
            hub.play("judge")
            yield "A verdict for everybody, and a head start"
    hub.play("ring", child, pan=flipped(orders[child]))
    assert party.game["turn"] == child
    yield "Last to ring, and first to flip"


def omelette_alone(party):
    hub = party.hub
    hub.start_game("omelette", party.names[0], dealer="screen")
    party.phones[0].give_up_its_place()
    hub.play("deal")
    yield "Alone, with a mouse"
    hub.play("check")
    yield "The robot's pan"


def _dinner(party, **options):
    hub, names = party.hub, party.start("dinner", chip_limit=3, **options)
    party.play_until("drink", course=2)
    yield "A drink"
    party.play_until("draw", row=8)
    yield "A draw"
    hub.play("next")
    hub.play("row_done")
    cast = hub.play("next")["game"]["cast"]
    yield "Acting the row"
    others = [name for name in names if name != cast[3]]
    hub.play("stop")
    yield "Who called Stop?"
    for name in others[:2]:
        hub.play("stop", name)
    yield "Which card was it?"
    hub.play("move_james", card=4)
    yield "Two challengers"
    hub.play("lock")
    yield "The verdict"
    hub.hold("wired-5")
    yield "A dropped bottle?"
    hub.play("not_dropped")
    hub.play("no_mistake")
    yield "A false alarm"
    hub.post("undo")
    hub.play("mistake", reason="no_stumble")
    yield "The review"
    party.play_until("curtain")
    yield "The curtain"
    while party.game["phase"] != "over":
        hub.play("dropped", min(others, key=lambda name: party.game["scores"][name] or 2))
    yield "The soberest"


def dinner_with_the_box(party):
    yield from _dinner(party)


def dinner_on_the_screen(party):
    yield from (f"{caption} (screen)" for caption in _dinner(party, dealer="screen"))


def dish_with_the_box(party):
    hub = party.hub
    first, second, *_ = party.start("dish")
    hub.play("served", second)
    yield "A check is served"
    hub.hold("challenge")
    yield "Who found the mitt?"
    hub.play("mitt", first)
    hub.hold("bell")
    yield "A picker asks"
    hub.play("served", second)
    yield "The end of a round"
    while party.game["phase"] != "over":
        party.play_until("playing")
        hub.play("served", second)
    yield "The best server"
    party.start("dish", cooperative=True, checks=7)
    hub.play("served")
    yield "All together"


def dish_on_the_screen(party):
    hub, seen, shown = party.hub, {}, set()
    party.start("dish", dealer="screen")
    yield "Forty tiles"
    captions = {None: "The first tile", "match": "A match", "miss": "No match"}
    while len(shown) < len(captions):
        party.play_until("playing")
        place = best_tile(party.game, seen)
        game = hub.play("flip", tile=place)["game"]
        seen[place] = game["tiles"][place]
        if game["result"] in captions.keys() - shown:
            shown.add(game["result"])
            yield captions[game["result"]]


def dish_for_little_ones(party):
    hub = party.hub
    first, *_ = party.start("dish", little=True)
    hub.play("claim_check", first)
    yield "Little ones: a grown-up confirms a tip"
    hub.start_game("dish", *party.players("dish")[:2], little=True, dealer="screen")
    hub.play("adjust", first, by=1)
    yield "Little ones: the highlight"


def quiz(party):
    hub = party.hub
    first, *_, last = party.start("buzzer", false_starts=True, penalty=1)
    hub.play("ring", first)
    yield "A false start"
    hub.play("open")
    hub.when(lambda state: not state["game"]["locked_out"])
    yield "The buzzers are open"
    press_apart(*party.phones, gap=0.12)
    for seat in range(1, 6):
        hub.tap(f"wired-{seat}")
    hub.when(lambda state: state["game"]["turn"] and len(state["game"]["rings"]) == 7)
    hub.play("wrong")
    yield "Seven have rung, and the first was wrong"
    hub.play("correct")
    yield "A point"
    hub.play("open")
    hub.play("ring", last)
    hub.play("wrong")
    yield "Open again for the others"
    party.start("buzzer", ring_with="bell", target=None)
    hub.tap("bell")
    hub.when(lambda state: state["game"]["phase"] == "claiming")
    yield "A slam with no name"
    hub.play("claim", last)
    hub.play("correct")
    hub.play("finish")
    yield "The host finishes"
    party.start("buzzer", scoring=False)
    press_apart(*party.phones, gap=0.12)
    hub.when(lambda state: state["game"]["turn"] and len(state["game"]["rings"]) == 2)
    yield "Just the bell"
    hub.play("pass")
    yield "Just the bell: the name stays up"


def quiz_with_questions(party):
    hub = party.hub
    first, second, *_ = party.start("buzzer", deck="built-in")
    yield "The TV asks"
    hub.play("ring", second)
    choices = hub.play("ring", first)["game"]["card"]["choices"]
    answers = {row[0]: row[1] for rows in PACKS.values() for row in rows}
    right = choices.index(answers[party.game["card"]["text"]])
    hub.play("answer", choice=(right + 1) % len(choices))
    yield "One pick was wrong, and the next in line picks"
    hub.play("answer", choice=right)
    yield "The answer"


def history(party):
    hub = party.hub
    for scene in (omelette_with_the_box, dinner_with_the_box, dish_with_the_box):
        list(scene(party))
    for caption, path in (("Tonight's standings", "/history"), ("A past game", "/history/6")):
        for page in party.pages.values():
            page.goto(hub.url + path)
        yield caption


SHEETS = {
    "lobby": [lobby],
    "omelette": [
        omelette_with_the_box,
        omelette_on_the_screen,
        omelette_alone,
        omelette_with_a_head_start,
    ],
    "dinner": [dinner_with_the_box, dinner_on_the_screen],
    "dish": [dish_with_the_box, dish_on_the_screen, dish_for_little_ones],
    "buzzer": [quiz, quiz_with_questions],
    "people": [people.sitting_out, people.a_late_guest, people.teams],
    "history": [champion.three_games, history],
}
