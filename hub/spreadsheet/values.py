"""What a cell holds, apart from any language, and how a person would write that in theirs."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from unicodedata import category

from babel.dates import format_date
from babel.numbers import get_decimal_symbol, get_group_symbol

from hub.language import InContext, Language

WHOLE_DATE = "yMMMMd"
_ANY_FLOAT = Context(prec=700, rounding=ROUND_HALF_UP)


class FailedFormula(str):
    """The error that a spreadsheet shows instead of a result, such as #NAME?."""


@dataclass(frozen=True)
class Number:
    value: Decimal
    places: int | None = None
    """The decimal places that the cell is rounded to, if it is."""
    grouped: bool = False
    digits: int = 1
    """Zeros in front make up this many digits, as in 007."""
    before: str = ""
    after: str = ""
    """A percent sign, a currency or a unit may stand before or after the number."""


@dataclass(frozen=True)
class Day:
    day: date
    parts: str = WHOLE_DATE
    """The parts that the cell shows, as a Unicode date skeleton."""
    time: str = ""


Cell = str | bool | Number | Day


def worded(cell: Cell, say: Language) -> str:
    match cell:
        case bool():  # A spreadsheet makes one of these of the typed word.
            return say(InContext("in a cell", "True") if cell else InContext("in a cell", "False"))
        case Number():
            return _number(cell, say)
        case Day(day, parts, time):
            pattern = say.locale.datetime_skeletons.get(parts, parts)
            words = format_date(day, "long" if parts == WHOLE_DATE else pattern, say.locale)
            return f"{words}, {time}" if time else words
    return cell


def clock_time(since_midnight: timedelta, *, hours: bool = True) -> str:
    """Write 15:30, and the seconds only if there are any. Without `hours`, write 2:05."""
    minutes, seconds = divmod(round(abs(since_midnight.total_seconds()), 2), 60)
    ending = f":{seconds:05.2f}".removesuffix(".00")
    if not hours:
        return f"{minutes:.0f}{ending}"
    return f"{minutes // 60:.0f}:{minutes % 60:02.0f}{ending if seconds else ''}"


def _number(number: Number, say: Language) -> str:
    sign = (number.before + number.after).strip()
    is_money = any(category(letter) == "Sc" for letter in sign) or re.fullmatch("[A-Z]{3}", sign)
    value = abs(number.value)
    if number.places is not None:
        value = value.quantize(Decimal(10) ** -min(number.places, 30), context=_ANY_FLOAT)
    if not is_money or value == int(value):  # Only a price keeps a zero at its end, as in 3.50.
        value = value.normalize()
    whole, point, rest = format(value, ",f" if number.grouped else "f").partition(".")
    digits = whole.zfill(number.digits) + point + rest
    if abs(value.adjusted()) >= 15:
        digits = f"{value:E}"
    marks = {",": get_group_symbol(say.locale), ".": get_decimal_symbol(say.locale)}
    digits = digits.translate(str.maketrans(marks))
    minus = "-" if number.value < 0 and value else ""
    if sign == "%" or (is_money and not sign.isalpha()):
        formats = say.locale.currency_formats["standard"], say.locale.percent_formats[None]
        usual = formats[sign == "%"]
        return minus + f"{usual.prefix[0]}{digits}{usual.suffix[0]}".replace("¤", sign)
    return f"{number.before}{minus}{digits}{number.after}"
