"""The pictures of docs/first-evening.md: its steps, each as the TV beside one guest's phone."""

from io import BytesIO

from PIL import Image

from hub.games.omelette.pans import flipped
from tests.gallery.party import party_at
from tests.gallery.sheets import NAMES, PICTURES
from tests.support.browser import TV_SIZES, settle
from tests.support.phones import Phone

HEIGHT, GAP = 540, 16


def take(visit, data):
    with party_at(data, visit, NAMES, TV_SIZES["720p"], gpio="off") as party:
        party.pages.pop("host").close()
        party.pages["tv"].emulate_media(reduced_motion="reduce")
        party.phones.append(Phone(visit, party.hub))
        for name in party.show([_steps]):
            picture = _side_by_side(party.pages["tv"], party.pages["seat"])
            picture.save(PICTURES / f"evening-{name}.webp", quality=80, method=6)


def _steps(party):
    hub, (cleo, ana, ben) = party.hub, party.phones
    ana.join("Ana")
    ben.join("Ben")
    cleo.page.get_by_label("Your name").fill("Cleo")
    yield "join"
    cleo.join("Cleo")
    yield "start"
    cleo.tap("Start without it")
    hub.when(lambda state: state["game"])
    hub.play("count_down")
    orders = hub.play("deal")["game"]["orders"]
    cleo.catch_up()
    cleo.cook(orders["Cleo"])
    yield "cook"
    cleo.tap("Order up!")
    hub.when(lambda state: state["game"]["rings"])
    for name in ("Ben", "Ana"):
        hub.play("ring", name, pan=flipped(orders[name]))
    hub.play("judge")
    yield "check"


def _side_by_side(*pages):
    shots = []
    for page in pages:
        settle(page)
        shot = Image.open(BytesIO(page.screenshot()))
        shots.append(shot.resize((shot.width * HEIGHT // shot.height, HEIGHT), Image.LANCZOS))
    picture, left = Image.new("RGBA", (sum(shot.width + GAP for shot in shots) - GAP, HEIGHT)), 0
    for shot in shots:
        picture.paste(shot, (left, 0))
        left += shot.width + GAP
    return picture
