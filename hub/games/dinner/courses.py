"""The four courses and the four guests.

Each has its own whole sentences, because German changes a noun's article with its case.
"""

from collections.abc import Callable
from dataclasses import dataclass

from hub.language import Text


@dataclass(frozen=True, kw_only=True)
class Course:
    id: str
    drink: str
    drink_title: str
    is_served: str
    was_served: str
    wedge: str
    """The built-in deck's instruction for where to wedge the bottle."""
    wedge_at: Callable[[str], str]
    """Builds that instruction around a custom deck's words, which may be in any language."""
    dish: str
    """The name of the dish's picture."""
    dish_title: str
    serve: str


COURSES = (
    Course(
        id="sherry",
        drink=Text("sherry"),
        drink_title=Text("The sherry"),
        is_served=Text("The sherry is served"),
        was_served=Text("The sherry was served"),
        wedge=Text("Wedge the sherry under your left arm."),
        wedge_at=lambda where: Text("Wedge the sherry here: {where}.", where=where),
        dish="soup",
        dish_title=Text("The soup"),
        serve=Text("Serve the soup, unless you just cleared it."),
    ),
    Course(
        id="white-wine",
        drink=Text("white wine"),
        drink_title=Text("The white wine"),
        is_served=Text("The white wine is served"),
        was_served=Text("The white wine was served"),
        wedge=Text("Wedge the white wine under your right arm."),
        wedge_at=lambda where: Text("Wedge the white wine here: {where}.", where=where),
        dish="fish",
        dish_title=Text("The fish"),
        serve=Text("Serve the fish, unless you just cleared it."),
    ),
    Course(
        id="champagne",
        drink=Text("champagne"),
        drink_title=Text("The champagne"),
        is_served=Text("The champagne is served"),
        was_served=Text("The champagne was served"),
        wedge=Text("Wedge the champagne between your knees."),
        wedge_at=lambda where: Text("Wedge the champagne here: {where}.", where=where),
        dish="chicken",
        dish_title=Text("The chicken"),
        serve=Text("Serve the chicken, unless you just cleared it."),
    ),
    Course(
        id="port",
        drink=Text("port"),
        drink_title=Text("The port"),
        is_served=Text("The port is served"),
        was_served=Text("The port was served"),
        wedge=Text("Wedge the port under your chin."),
        wedge_at=lambda where: Text("Wedge the port here: {where}.", where=where),
        dish="fruit",
        dish_title=Text("The fruit"),
        serve=Text("Serve the fruit, unless you just cleared it."),
    ),
)
GUESTS = {
    "toby": Text("Sir Toby"),
    "admiral": Text("Admiral von Schneider"),
    "pommeroy": Text("Mr. Pommeroy"),
    "winterbottom": Text("Mr. Winterbottom"),
}
RAISE_GLASS = {
    "toby": Text("Raise Sir Toby's glass to Miss Sophie."),
    "admiral": Text("Raise Admiral von Schneider's glass to Miss Sophie."),
    "pommeroy": Text("Raise Mr. Pommeroy's glass to Miss Sophie."),
    "winterbottom": Text("Raise Mr. Winterbottom's glass to Miss Sophie."),
}
