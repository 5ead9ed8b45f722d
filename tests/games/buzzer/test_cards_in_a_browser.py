"""Questions from a workbook, on a real hub's TV and phones."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.games.buzzer.quiz import HEADINGS
from tests.support.browser import (
    LONG_NAMES,
    TV_SIZES,
    browser,
    check_layout,
    check_page,
    shows_rev,
    visit,
)
from tests.support.decks import workbook
from tests.support.hub import Hub
from tests.support.phones import QUICK_TIMERS, Phone, quick_tv

__all__ = ["browser", "visit"]

SAVED_BY_LIBREOFFICE = Path(__file__).with_name("quiz-night.xlsx")
ANSWERS = {
    "What is 6 times 7?": "42",
    "What is a half as a percentage?": "50%",
    "How many is half of 5?": "2.5",
    "Which tag makes text bold?": "<b>",
    "Who painted the Mona Lisa?": "Leonardo da Vinci",
    "Which city is 東京?": "Tokyo",
    "Is a whale a fish?": "No",
    "How many days are in a fortnight?": "14",
}
TEAMS = ("Kitchen", "Sofa", "Stairs", "Garden")
SMALL_PHONE = (320, 568)


def filled(words, length):
    return (words * length)[: length - 1] + "?"


PROSE = "Welches Bundesland grenzt an mehr Nachbarländer als jedes andere, und warum wohl "
ODD_ROWS = {
    "longest": (
        filled(PROSE, 200),
        *(filled(f"{n}. {PROSE}", 80) for n in range(4)),
        1000,
        filled(PROSE, 200),
    ),
    "one long word": (filled("Wm", 200), filled("Wm", 80), "", "", "", 1, filled("Wm", 200)),
    "markup and formulas": (
        '<img src=x onerror="alert(1)"> {{ 7*7 }} {player} &amp; **bold**?',
        "=SUM(A1:A2)",
        "</button><b>",
        '"; DROP TABLE rows',
        "@{0} %s",
        1,
        "<script>alert(2)</script>",
    ),
    "other scripts": (
        "ما هي عاصمة اليابان؟",
        "東京 🗼",
        "Київ",
        "ירושלים (2)",
        "नई दिल्ली",
        1,
        "Το Τόκιο είναι η πρωτεύουσα.",
    ),
}


def choice(phone, words):
    return phone.page.locator("button.option", has=phone.page.get_by_text(words, exact=True))


@pytest.mark.long
def test_twelve_phones_in_four_teams_play_a_workbook_from_the_upload_to_a_winner(tmp_path, visit):
    (tmp_path / "quick.toml").write_text(f"{QUICK_TIMERS}answer_shown = 3\nnote_shown = 3\n")
    with Hub(tmp_path / "data", "--config", tmp_path / "quick.toml") as hub:
        tv = quick_tv(visit, hub)
        teams = {name: [Phone(visit, hub).join(name)] for name in TEAMS}
        for name, members in teams.items():
            members += [Phone(visit, hub).join_team(name) for _ in range(2)]
        first = teams["Kitchen"][0]
        settings = visit(f"{hub.url}/settings", beside=first.page)
        settings.get_by_label("Upload a deck").set_input_files(SAVED_BY_LIBREOFFICE)
        expect(settings.get_by_role("heading", name="8 cards for Buzzer")).to_be_visible()
        settings.close()
        first.catch_up()
        first.tap("Choose the game")
        first.tap("Buzzer")
        hub.when(lambda state: state["lobby"]["game"] == "buzzer")
        first.catch_up()
        first.tap("quiz-night.xlsx")
        hub.when(lambda state: state["lobby"]["options"].get("deck") == "quiz-night.xlsx")
        first.tap("Start Buzzer")

        headline, others = tv.get_by_role("heading", level=1), ("Kitchen", "Stairs", "Garden")
        for number in range(1, 6):
            expect(tv.locator(".ask small")).to_contain_text(f"Question {number} ")
            answer = ANSWERS[tv.locator(".ask p").inner_text()]
            choices = tv.locator(".option span").all_inner_texts()
            if len(choices) > 2:
                rivals = teams[others[number % 3]]
                ring(rivals[number % 3])
                choice(rivals[0], next(one for one in choices if one != answer)).tap()
                expect(headline).to_have_text("Who else knows?")
                for rival in rivals:
                    expect(rival.button).to_contain_text("Wrong")
            ringer, teammate = (teams["Sofa"][(number + n) % 3] for n in range(2))
            ring(ringer)
            expect(headline).to_have_text("Sofa, your answer?")
            assert first.page.locator("button.option").count() == 0
            if choices:
                choice(teammate, answer).tap()
            else:
                teammate.tap("Show the answer")
                expect(tv.locator(".solution")).to_have_text(answer)
                first.page.get_by_role("button", name="Right", exact=True).tap()
            expect(tv.locator('[data-player="Sofa"] .score b')).to_have_text(str(2 * number))
            if number == 1:
                for route in ("deck.xlsx?name=quiz-night.xlsx", "deck.xlsx?game=buzzer"):
                    assert first.page.request.get(f"{hub.url}/settings/{route}").status == 404

        expect(headline).to_have_text("Sofa wins!")
        for member in teams["Sofa"]:
            expect(member.heading).to_have_text("You win!")
        assert hub.state["game"]["scores"] == dict.fromkeys(TEAMS, 0) | {"Sofa": 10}
        visit.close()


def ring(phone):
    expect(phone.button).to_contain_text("Ring!")
    phone.button.tap()


def odd_questions(data, visit):
    """Yields the TV and a small phone at each step of each of these questions, with a caption."""
    (data / "decks").mkdir()
    (data / "config.toml").write_text("[timers]\nanswer_shown = 600\nnote_shown = 600\n")
    for name, row in ODD_ROWS.items():
        (data / "decks" / f"{name}.xlsx").write_bytes(workbook([HEADINGS, row]))
    with Hub(data) as hub:
        tv, phone = quick_tv(visit, hub), Phone(visit, hub, size=SMALL_PHONE)
        players = [(LONG_NAMES[0], phone.id), *zip(LONG_NAMES[1:], "123456", strict=True)]

        def shown(caption):
            shows_rev(tv, hub.state)
            phone.catch_up()
            return caption, tv, phone

        for name, (text, answer, *_, note) in ODD_ROWS.items():
            hub.start_game("buzzer", *players, deck=f"{name}.xlsx", ring_with="seats", target=None)
            yield shown(f"{name}: asked")
            for player in LONG_NAMES:
                choices = hub.play("ring", player)["game"]["card"]["choices"]
            yield shown(f"{name}: answering")
            hub.play("answer", choice=choices.index(answer)) if choices else hub.play("reveal")
            yield shown(f"{name}: shown")
            for page in (tv, phone.page):
                expect(page.locator(".ask p")).to_have_text(text)
                expect(page.locator(".option.right span, .solution")).to_have_text(answer)
                expect(page.locator(".quiz .note")).to_have_text(note)
        visit.close()


@pytest.mark.long
def test_odd_questions_stay_text_and_fit_the_tv_and_a_small_phone(tmp_path, visit):
    for caption, tv, phone in odd_questions(tmp_path, visit):
        print(caption)
        check_page(tv, [TV_SIZES["1080p"], (768, 1024)])
        check_page(phone.page)
        check_layout(phone.page, [(360, 740), (740, 360)])
