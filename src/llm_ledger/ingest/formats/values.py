"""Single values, as programs and spreadsheets spell them.

What reads two ways (`03/08/2026`, `1,200`) is refused unless the caller says which way its column
goes. `settle_day_first` and `settle_decimal_mark` work that out from the column's other values.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import ROUND_HALF_EVEN, Context, Decimal, InvalidOperation
from typing import TypeVar

from llm_ledger.ingest.formats import currencies
from llm_ledger.ingest.privacy import is_quotable

_T = TypeVar("_T")

_LONGEST_QUOTE = 40
_BLANKS = frozenset({"", "-", "–", "—", "null", "none", "nan", "n/a", "na", "<na>", "\\n"})


class BadValue(ValueError):
    """A value cannot be read. The message quotes it, unless it could be a prompt."""

    def __init__(self, value: object, cause: str) -> None:
        super().__init__(f"{_quote(value)} {cause}")


class TwoWays(BadValue):
    """A value has two readings, and nothing says which is meant."""


def _quote(value: object) -> str:
    if isinstance(value, dict | list):
        return "a nested value"
    text = "" if value is None else str(value)
    is_shown = len(text) <= _LONGEST_QUOTE and is_quotable(text)
    return repr(text) if is_shown else f"a text of {len(text)} characters"


def _plain(value: object) -> str:
    """The text of a value, with full-width digits and no-break spaces made ordinary."""
    return unicodedata.normalize("NFKC", str(value)).strip().removeprefix("'")


def is_blank(value: object) -> bool:
    """Whether a number, time or flag is left empty, in any of the ways that exports do it."""
    return value is None or str(value).strip().lower() in _BLANKS


def parse_text(value: object) -> str | None:
    """A tag or an id. A whole number has no `.0`, whatever type held it."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, dict | list):
        raise BadValue(value, "is not text")
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float | Decimal):
        return None if is_blank(value) else re.sub(r"\.0+$", "", str(value))
    return str(value)


_TRUE = ("true", "t", "yes", "y", "1", "1.0", "是", "成功", "wahr", "ja", "vrai", "oui")
_FALSE = ("false", "f", "no", "n", "0", "0.0", "否", "失败", "falsch", "nein", "faux", "non")
_FLAGS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)


def parse_flag(value: object) -> bool | None:
    """Yes or no. None if blank."""
    if is_blank(value):
        return None
    flag = _FLAGS.get(_plain(value).lower())
    if flag is None:
        raise BadValue(value, "is not yes or no")
    return flag


_NUMBERS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}(?:[{group} '’]\d{{2,3}})*[{group} '’]\d{{3}})"
        rf"(?:[{mark}](\d*))?([eE][-+]?\d{{1,5}})?"
    )
    for mark, group in ((".", ","), (",", "."))
}
_TWELVE_PLACES = Decimal("1e-12")
_AMOUNT_DIGITS = Context(prec=24, rounding=ROUND_HALF_EVEN)
_TOO_LARGE = "is a trillion or more, which is too large for one line: split it over several"
LARGEST_COUNT = 10**15 - 1


def _sign_and_digits(value: object) -> tuple[str, str]:
    text = currencies.MARK.sub("", _plain(value)).replace("−", "-").strip()
    if text.startswith("(") and text.endswith(")"):
        return "-", text[1:-1].strip()
    if text.startswith("-"):
        return "-", text[1:].strip()
    if text.endswith("-"):
        return "-", text[:-1].strip()
    return "", text.removeprefix("+")


def _readings(value: object) -> dict[str, Decimal]:
    """The number that a value is under each decimal mark that fits it."""
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        number = Decimal(str(value))
        return dict.fromkeys(_NUMBERS, number) if number.is_finite() else {}
    sign, digits = _sign_and_digits(value)
    readings = {}
    for mark, pattern in _NUMBERS.items():
        match = pattern.fullmatch(digits)
        if match and (match[1] or match[2]):
            whole = re.sub(r"\D", "", match[1])
            readings[mark] = Decimal(f"{sign}{whole}.{match[2] or 0}{match[3] or ''}")
    return readings


def _whole_readings(value: object) -> dict[str, Decimal]:
    return {
        mark: number
        for mark, number in _readings(value).items()
        if number.copy_abs() <= LARGEST_COUNT and number == number.to_integral_value()
    }


def _agreed(choices: Iterable[Collection[_T]], default: _T | None) -> _T | None:
    """The choice of the values that leave just one: `default` if none does, None if they differ."""
    shown = {next(iter(found)) for found in choices if len(found) == 1}
    if not shown:
        return default
    return shown.pop() if len(shown) == 1 else None


def settle_decimal_mark(values: Iterable[object], default: str | None = ".") -> str | None:
    """The decimal mark that a column of amounts shows: `default` if none, None if both.

    No default settles `€1.200`, which most who write it mean as 1200.
    """
    shown = set()
    for value in values:
        readings = _readings(value)
        shown.add(tuple(readings))
        if len(set(readings.values())) > 1 and "." in (text := _plain(value)):
            default = None if currencies.may_group_with_points(text) else default
    return _agreed(shown, default)


def settle_count_mark(values: Iterable[object]) -> str | None:
    """The same for counts.

    Nobody writes one token as `1,000`. Programs do write `1.000`, but then never a bare `300`.
    """
    distinct = {value for value in values if isinstance(value, str)}
    default = None
    if any("," in value for value in distinct):
        default = "."
    elif any(value.strip().isdigit() for value in distinct):
        default = ","
    return _agreed(map(_whole_readings, distinct), default)


def _choose(value: object, readings: dict[str, Decimal], decimal_mark: str | None) -> Decimal:
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    if decimal_mark is None:
        raise TwoWays(value, "reads two ways: write it with no thousands separator")
    return readings[decimal_mark]


def parse_amount(value: object, decimal_mark: str | None = ".") -> Decimal | None:
    """Money, to 12 places. None if blank. `decimal_mark` decides only the likes of `1,200`."""
    if is_blank(value):
        return None
    readings = _readings(value)
    if not readings:
        raise BadValue(value, "is not an amount")
    try:
        return _AMOUNT_DIGITS.quantize(_choose(value, readings, decimal_mark), _TWELVE_PLACES)
    except InvalidOperation:
        raise BadValue(value, _TOO_LARGE) from None


def check_currency(amount: object, currency: str) -> None:
    """Raises if the amount has the sign or code of another currency."""
    if isinstance(amount, str) and not is_blank(amount):
        marks = currencies.MARK.findall(_plain(amount))
        if not all(currencies.suits(mark, _plain(currency).upper()) for mark in marks):
            raise BadValue(
                amount, f"is not in {_quote(currency)}: correct the sign or the currency"
            )
        if currencies.may_be_thousands_of_pesos(_plain(amount), _plain(currency).upper()):
            raise BadValue(amount, f"reads two ways in {currency}: write it with no sign or point")


def parse_count(value: object, decimal_mark: str | None = ".") -> int | None:
    """A whole number. None if blank. `decimal_mark` decides only the likes of `1.000`."""
    if type(value) is int and abs(value) <= LARGEST_COUNT:
        return value
    if is_blank(value):
        return None
    readings = _whole_readings(value)
    if not readings:
        raise BadValue(value, "is not a whole number of at most 15 digits")
    return int(_choose(value, readings, decimal_mark))


_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
_EPOCH = datetime(1970, 1, 1)
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d|\d{8}T\d\d")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ", re.IGNORECASE)
_DAYS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4}) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?) ?[日号]?",
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4}|\d\d)\b",
        r"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/](?P<year>\d{4}|\d\d)\b",
        r"(?P<day>\d\d?)\.?[-/ ](?P<month>[a-z]{3,9})\.?,?[-/ ](?P<year>\d{4}|\d\d)\b",
        r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})",
        r"(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)\b",
    )
]
_MONTHS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4}) ?[-/.年] ?(?P<month>\d\d?) ?月?",
        r"(?P<year>20\d\d)(?P<month>\d\d)",
        r"(?P<month>\d\d?)[-/.](?P<year>\d{4})",
        r"(?P<month>[a-z]{3,9})\.?,?[-/ ](?P<year>\d{4}|\d\d)",
    )
]
_HOUR = re.compile(
    r"(?:[T, ]|at)*(?P<before>上午|下午)? ?(?P<hour>\d\d?)[:时点](?P<minute>\d\d?)分?"
    r"(?::?(?P<second>\d\d?)(?:[.,](?P<fraction>\d+))?秒?)? ?(?P<after>[ap]\.?m\.?)?"
    r" ?(?P<zone>Z|UTC|GMT)? ?(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?: UTC)?)?",
    re.IGNORECASE,
)


def _match_day(value: object) -> re.Match[str] | None:
    text = _WEEKDAY.sub("", _plain(value))
    return next(filter(None, (pattern.match(text) for pattern in _DAYS)), None)


def _orders(match: re.Match[str] | None) -> set[bool]:
    """Which of day first (True) and month first (False) a date such as 03/08/2026 can be."""
    if match is None or "first" not in match.re.groupindex:
        return set()
    return {
        order for order, month in ((True, "second"), (False, "first")) if int(match[month]) <= 12
    }


def settle_day_first(values: Iterable[object]) -> bool | None:
    """Whether a column's dates put the day first. None if none shows it, or if they disagree."""
    return _agreed(map(_orders, map(_match_day, values)), None)


def _day(value: object, match: re.Match[str], day_first: bool | None) -> datetime:
    parts = match.groupdict()
    if "first" in parts:
        orders = _orders(match)
        if len(orders) == 1:
            day_first = orders.pop()
        elif orders and day_first is None and int(parts["first"]) != int(parts["second"]):
            raise TwoWays(value, "reads two ways, day or month first: write it as YYYY-MM-DD")
        day, month = ("first", "second") if day_first else ("second", "first")
        parts |= {"day": parts[day], "month": parts[month]}
    month = parts["month"].lower()
    if not month.isdigit():
        month = str([name.startswith(month) for name in _MONTH_NAMES].index(True) + 1)
    year = int(parts["year"]) + (2000 if len(parts["year"]) == 2 else 0)
    return datetime(year, int(month), int(parts.get("day", 1)))


def _at_hour(day: datetime, match: re.Match[str]) -> tuple[datetime, timedelta | None]:
    hour = int(match["hour"])
    if (half := (match["before"] or match["after"])) and hour <= 12:
        hour = hour % 12 + (12 if half[0] in "下pP" else 0)
    microsecond = int((match["fraction"] or "").ljust(6, "0")[:6])
    moment = day.replace(
        hour=hour,
        minute=int(match["minute"]),
        second=int(match["second"] or 0),
        microsecond=microsecond,
    )
    if not match["sign"]:
        return moment, timedelta() if match["zone"] else None
    offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
    return moment, -offset if match["sign"] == "-" else offset


def epoch_unit(number: Decimal) -> int | None:
    """How many to a second, if this counts seconds, or their thousandths, since 1970."""
    units = (1, 10**3, 10**6, 10**9)
    return next((unit for unit in units if 10**8 * unit <= number < 10**10 * unit), None)


def _from_number(number: Decimal) -> tuple[datetime, str]:
    """The ranges of a spreadsheet's day numbers and of the four epoch units do not meet."""
    if 36526 <= number < 73051:  # the years 2000 to 2099
        moment = datetime(1899, 12, 30) + timedelta(seconds=round(number * 86400))
        return moment, "local" if number % 1 else "date"
    if per_second := epoch_unit(number):
        return _EPOCH + timedelta(microseconds=int(number * 10**6 / per_second)), "utc"
    raise ValueError


def _written_time(value: object, day_first: bool | None) -> tuple[datetime, str]:
    """A time as it is written, with its offset if it has one, and its clock."""
    if isinstance(value, str) and _ISO_TIME.match(value):
        with suppress(ValueError):
            value = datetime.fromisoformat(value)
    if isinstance(value, datetime):
        return value, "utc" if value.tzinfo else "local"
    if isinstance(value, int | float | Decimal) and 10**8 <= float(value) < 10**13:
        return _from_number(Decimal(str(value)))  # the usual case, which needs no pattern
    if not (match := _match_day(value)):
        text = _plain(value)
        if re.fullmatch(r"20\d{12}", text):
            return datetime.strptime(text, "%Y%m%d%H%M%S"), "local"
        # A spreadsheet shows a long number as 1.78572E+09, and saves only those digits.
        if isinstance(value, str) and re.fullmatch(r"\d[.,]\d{1,8}E\+\d+", text):
            raise BadValue(value, "has lost its last digits: format the column as a whole number")
        return _from_number(max(_readings(value).values()))
    day = _day(value, match, day_first)
    if not (rest := match.string[match.end() :]):
        return day, "date"
    if not (hour := _HOUR.fullmatch(rest)):
        raise ValueError
    moment, offset = _at_hour(day, hour)
    if offset is None:
        return moment, "local"
    return moment.replace(tzinfo=timezone(offset)), "utc"


def parse_time(value: object, day_first: bool | None = None) -> tuple[datetime, str]:
    """A naive time and its clock: `utc`, `local` (no offset) or `date` (no hour). Blank is bad."""
    try:
        moment, clock = _written_time(value, day_first)
        return (moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment), clock
    except BadValue:
        raise
    except (ValueError, OverflowError):
        raise BadValue(value, "is not a time such as 2026-08-03T10:00:00Z") from None


def parse_date(value: object, day_first: bool | None = None) -> date:
    """The day as it is written, whatever hour and offset follow it. Blank is bad."""
    try:
        return _written_time(value, day_first)[0].date()
    except BadValue:
        raise
    except (ValueError, OverflowError):
        raise BadValue(value, "is not a date such as 2026-08-03") from None


def parse_month(value: object, day_first: bool | None = None) -> date:
    """The first day of a month, written as a month or as any day in it. Blank is bad."""
    text = _plain(value)
    if not isinstance(value, str) and text.endswith(".1"):
        raise BadValue(value, "reads two ways, January or October: write it as YYYY-MM")
    match = next(filter(None, (pattern.fullmatch(text) for pattern in _MONTHS)), None)
    if match is None:
        return parse_date(value, day_first).replace(day=1)
    try:
        return _day(value, match, None).date()
    except ValueError:
        raise BadValue(value, "is not a month such as 2026-08") from None
