"""The scenes in which people come and go."""


def sitting_out(party):
    hub = party.hub
    party.start("dinner")
    hub.post("end")
    hub.post("lobby", game="omelette")
    yield "Too many for the game"
    hub.hold("bell")
    hub.post("sit-out", player=party.names[0])
    yield "Who sits out?"
    hub.post("sit-out", player=party.names[3])
    hub.post("start")
    hub.play("leave", party.names[4])
    yield "Two sit out"


def a_late_guest(party):
    hub, (guest, *others) = party.hub, party.players("dinner")
    hub.start_game("dinner", *others, dealer="screen")
    party.play_until("acting", row=3, james=2)
    hub.tap("wired-6")
    party.pages["host"].locator("[data-key='late-guest'] summary").click()
    yield "A late guest, at a spare seat or on a phone"
    hub.post("join", name=guest[0], seat=guest[1], after=others[0][0])
    yield "In from the next round"
    party.play_until("acting", row=4, james=2)
    hub.hold("bell", "challenge")
    yield "The menu"
    hub.post("pause", paused=True)
    hub.post("menu", open=False)
    hub.play("leave", others[-1][0])
    yield "An interval"
    hub.post("pause", paused=False)
    yield "Review the row?"
    hub.play("review")
    yield "A review in mid-round"


def teams(party):
    hub, phone = party.hub, party.phones[0]
    players = party.players("buzzer")
    hub.start_game("buzzer", (players[0][0], "wired-7"), *players[1:])
    hub.post("end")
    phone.give_up_its_place()
    yield "The eighth guest is offered a team"
    hub.post("join", team=players[1][0], seat=phone.id)
    hub.tap("wired-6")
    yield "A team of two, and a button that chooses one"
