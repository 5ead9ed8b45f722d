"""The PDF as a printer sees it: every check here reads the pixels that poppler draws."""

import subprocess
from itertools import groupby

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from hub import installed
from hub.games.omelette.pans import BACK_OF, TILES
from hub.setup.printing import gather
from hub.sheets.crib import Crib
from hub.sheets.crib import draw as draw_crib
from hub.sheets.paper import Box, Paper
from tests.support.programs import need
from tests.support.sampling import sample

BOOK = gather()
draw = BOOK.draw
DOTS = 5  # To the millimetre.
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
UNDER_HEADING = 28 * DOTS
TILE = 28


def printed(pdf, folder, dots=DOTS):
    command = [need("pdftoppm"), "-r", str(dots * 25.4), "-", folder / "page"]
    subprocess.run(command, input=pdf, check=True)
    return [Image.open(page).convert("RGB") for page in sorted(folder.glob("page*"))]


def ink(page, darker_than=250):
    return page.convert("L").point(lambda level: 255 * (level < darker_than))


def stretches(marks):
    """Where each unbroken run starts and ends."""
    runs = (list(run) for on, run in groupby(enumerate(marks), lambda each: each[1]) if on)
    return [(run[0][0], run[-1][0] + 1) for run in runs]


def middles(page):
    """Of the things that stand in a grid under the heading."""
    across, down = ink(page).crop((0, UNDER_HEADING, *page.size)).getprojection()
    return [
        ((left + right) / 2, UNDER_HEADING + (top + bottom) / 2)
        for top, bottom in stretches(down)
        for left, right in stretches(across)
    ]


def patch(page, x, y):
    """The largest square inside a tile's ring."""
    x, y, half = round(x), round(y), 9 * DOTS
    return page.crop((x - half, y - half, x + half, y + half))


def unlike(one, other):
    return sum(ImageStat.Stat(ImageChops.difference(one, other)).mean)


@pytest.fixture(scope="module")
def faces(tmp_path_factory):
    paper = Paper("a4", folders=installed.folders())
    paper.page("Faces")
    spots = {face: (30 + n % 4 * 40, 60 + n // 4 * 40) for n, face in enumerate(BACK_OF)}
    for face, (x, y) in spots.items():
        paper.picture(f"omelette/{face}", Box.around(x, y, TILE))
    [page] = printed(paper.finish(), tmp_path_factory.mktemp("faces"))
    return {face: patch(page, x * DOTS, y * DOTS) for face, (x, y) in spots.items()}


@pytest.mark.parametrize("size", PAPERS)
def test_each_tile_has_its_other_face_right_behind_it(size, faces, tmp_path):
    front, back = printed(draw(size, ["tiles"], 5)[0], tmp_path)

    def face_at(page, x, y):
        return min(faces, key=lambda face: unlike(faces[face], patch(page, x, y)))

    found = []
    for x, y in middles(front):
        behind = PAPERS[size][0] * DOTS - x
        found.append((face_at(front, x, y), face_at(back, behind, y)))
        shifts = [(dx, dy) for dx in range(-4, 5) for dy in range(-4, 5)]
        wanted = faces[found[-1][1]]
        dx, dy = min(shifts, key=lambda by: unlike(wanted, patch(back, behind + by[0], y + by[1])))
        assert max(abs(dx), abs(dy)) <= 0.2 * DOTS
    assert found == list(TILES) * 5


def test_a_back_keeps_its_colour_a_millimetre_past_the_cut(tmp_path):
    front, back = printed(draw("a4", ["tiles"], 2)[0], tmp_path)
    x, y = middles(front)[0]
    tint = front.getpixel((x - 12 * DOTS, y))
    for mm in (-15, -14, -13.5, 13.5, 14, 15):
        assert back.getpixel((210 * DOTS - x + mm * DOTS, y)) == tint


@pytest.mark.parametrize("size", PAPERS)
def test_the_folded_plate_lands_on_the_pan(size, tmp_path):
    page = printed(draw(size, ["pans"], 2)[0], tmp_path)[0]
    fold, band = page.width // 2, (55 * DOTS, 150 * DOTS)
    dark = ink(page, darker_than=80)
    pan = dark.crop((12 * DOTS, band[0], fold - DOTS, band[1]))
    plate = ImageOps.mirror(dark.crop((fold + DOTS, band[0], page.width - 12 * DOTS, band[1])))
    assert pan.getbbox() == pytest.approx(plate.getbbox(), abs=0.4 * DOTS)
    left, _, right, _ = pan.getbbox()
    assert (right - left) / DOTS == pytest.approx(4 * TILE, abs=1)


@pytest.mark.parametrize("language", sample(["en", "de"], "de"))
@pytest.mark.parametrize("size", sample(PAPERS, "letter"))
def test_every_page_fits_a_home_printer_and_every_picture_and_letter_is_understood(
    size, language, tmp_path, caplog
):
    pdf, _ = draw(size, BOOK.sheets, 7, language)
    assert not [record.message for record in caplog.records if record.levelname != "INFO"]
    pages = printed(pdf, tmp_path, dots=2)
    assert len(pages) == 19
    for page in pages:
        assert sorted(side / 2 for side in page.size) == pytest.approx(PAPERS[size], abs=0.6)
        left, top, right, bottom = ink(page).getbbox()
        assert min(left, top, page.width - right, page.height - bottom) >= 6.4 * 2
        assert bottom > page.height / 2


def test_there_are_fifteen_chips(tmp_path):
    [page] = printed(draw("letter", ["chips"], 2)[0], tmp_path)
    inked = [spot for spot in middles(page) if ink(patch(page, *spot)).getbbox()]
    assert len(inked) == 15


@pytest.mark.parametrize(("players", "pans", "bottles"), [(2, 2, 1), (3, 3, 2), (7, 5, 4)])
def test_each_player_gets_a_pan_and_half_a_page_of_bottles(players, pans, bottles):
    _, pages = draw("a4", ["pans", "bottles"], players)
    assert (len(pages["pans"]), len(pages["bottles"])) == (pans, bottles)


def test_a_text_that_is_too_long_shrinks_into_its_box(tmp_path):
    paper = Paper("a4")
    paper.page("Long")
    paper.text("„Größer“ und länger. " * 20, Box(50, 100, 60, 20), 12, "L")
    [page] = printed(paper.finish(), tmp_path)
    _, top, _, bottom = ink(page).crop((0, 50 * DOTS, *page.size)).getbbox()
    assert 50 * DOTS <= top < 65 * DOTS < bottom <= 70 * DOTS


def test_a_crib_of_many_games_goes_on_to_a_second_page():
    paper = Paper("a4")
    draw_crib({str(n): Crib(title=f"Game {n}", bell=["Tap"] * 3) for n in range(10)}, paper, 2)
    assert paper.pages == 2
