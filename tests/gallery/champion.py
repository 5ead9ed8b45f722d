"""The scenes of an evening's standings, and of a record that falls."""


def three_games(party):
    hub, (first, second, *_) = party.hub, party.names
    games = ((first, 3, "The first win"), (second, 4, "A record falls"), (second, 2, "A champion"))
    for winner, run, caption in games:
        party.start("buzzer", ring_with="seats", target=run)
        for _ in range(run):
            hub.play("ring", winner)
            hub.when(lambda state: state["game"]["turn"])
            hub.play("correct")
        yield caption
    hub.post("end")
    yield "Tonight's standings in the lobby"
    hub.post("lobby", game="dinner")
    yield "With a question for the table"
