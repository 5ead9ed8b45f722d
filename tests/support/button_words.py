"""The words and pictures by which a screen would name a button that the table does not have."""

import re
from html.parser import HTMLParser

REAL_BUTTON = re.compile(r"(?i)\b(bell|challenge|slam|seats?|Glocke|Veto|Knopf|Knöpfe)\b")
NO_BUTTON = re.compile(
    "Take a seat|Seat the guest|from (that|each) seat|gelben Knopf|Was die Knöpfe|"
    "Just the bell|Nur die Glocke"
)
"""A chair, something that is drawn on the screen, the keys taken together, or a game's title."""
KEY = re.compile(r"\b(Space|Enter|your( own)? key|Leertaste|Eingabe\w*|dein\w* Taste)\b")
READ_OUT = ("alt", "aria-label", "title", "placeholder", "data-sure")


class Words(HTMLParser):
    """All that a page shows or reads out."""

    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.texts += [value or "" for name, value in attributes if name in READ_OUT]

    def handle_data(self, data):
        self.texts.append(data.strip())


def missing_buttons(html, has_keys):
    """The texts that name one. Folded parts count, and so do pictures, by their `alt`."""
    return {
        text
        for text in Words(html).texts
        if REAL_BUTTON.search(NO_BUTTON.sub("", text)) or (KEY.search(text) and not has_keys)
    }
