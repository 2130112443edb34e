"""Charts as inline SVG. leather lays out the scales and axes, and the style sheet colours them."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

import leather  # type: ignore[import-untyped]
from markupsafe import Markup

from llm_ledger.pages.books import Row
from llm_ledger.pages.wording import Wording, exact, number, percent, places_for

WIDTH, HEIGHT = 420, 185
CAUSES = ("volume", "size", "mix", "cache", "price", "other")
COST_PARTS = ("input", "output", "cache_read", "cache_write", "other")
# More columns than this leave no room for a label on each.
MOST_LABELS = 8
ZERO = Decimal(0)


class Span(NamedTuple):
    """A column from one value to another. Every chart here is made of these."""

    place: int
    start: Decimal
    end: Decimal
    style: str
    tip: str
    label: Decimal | None = None
    is_change: bool = False


def trend(say: Wording, periods: Sequence[Row]) -> Markup:
    """The cost of the periods up to the page's own."""
    names = _period_names(say, periods)
    spans = [
        Span(
            place,
            ZERO,
            period.cost,
            "past" if period is not periods[-1] else "total" if period.is_complete else "partial",
            f"{names[place]}: {say.amount(period.cost)}",
            period.cost if len(periods) <= MOST_LABELS or period is periods[-1] else None,
        )
        for place, period in enumerate(periods)
    ]
    return _draw(say, "chart.trend", names, spans)


def waterfall(say: Wording, period: Row) -> Markup:
    """From the period before to this one, cause by cause."""
    effects = [getattr(period, f"{cause}_effect") or ZERO for cause in CAUSES]
    levels = list(accumulate(effects, initial=period.previous_cost))
    names = [say("chart.before"), *(say(f"effect.{cause}") for cause in CAUSES), say("chart.now")]
    steps = [
        (ZERO, period.previous_cost, "past", period.previous_cost),
        *(
            (level, level + effect, "rise" if effect > 0 else "fall", effect)
            for level, effect in zip(levels, effects, strict=False)
        ),
        (ZERO, period.cost, "total" if period.is_complete else "partial", period.cost),
    ]
    spans = []
    for place, (start, end, style, figure) in enumerate(steps):
        signed = style in ("rise", "fall")
        tip = f"{names[place]}: {say.amount(figure, signed)}"
        spans.append(Span(place, start, end, style, tip, figure, signed))
    return _draw(say, "chart.bridge", names, spans)


def payback(say: Wording, months: Sequence[Row]) -> Markup:
    """The saving so far as columns, against the investment so far as a line."""
    names = _period_names(say, months)
    spans = []
    for place, month in enumerate(months):
        saved, invested = month.cumulative_saving, month.cumulative_investment
        label = saved if len(months) <= MOST_LABELS or month is months[-1] else None
        tip = f"{names[place]}: {say.amount(saved)} / {say.amount(invested)}"
        spans.append(Span(place, invested, invested, "line", tip))
        spans.append(Span(place, ZERO, saved, "fall" if saved > 0 else "rise", tip, label))
    spans.sort(key=lambda span: span.style == "line")
    return _draw(say, "chart.payback", names, spans)


def structure(say: Wording, weeks: Sequence[Row]) -> Markup:
    """Each week's shares of cost, stacked."""
    spans = []
    for place, week in enumerate(weeks):
        level = ZERO
        for part in COST_PARTS:
            share = getattr(week, f"{part}_cost_share") or 0
            # A refund can push shares below 0 or above 1. The table beside the chart has them.
            top = min(level + max(Decimal(share), ZERO) * 100, Decimal(100))
            spans.append(Span(place, level, top, part, f"{say(f'part.{part}')}: {percent(share)}"))
            level = top
    return _draw(say, "weekly.structure", _period_names(say, weeks), spans, unit="%")


def _period_names(say: Wording, periods: Sequence[Row]) -> list[str]:
    return [say.date(period.period_start, f"{period.period}_tick") for period in periods]


def _draw(say: Wording, title: str, names: list[str], spans: list[Span], unit: str = "") -> Markup:
    ends = [ZERO, *(span.start for span in spans), *(span.end for span in spans)]
    # Long figures would overlap, so they are written in thousands or the like, and without cents.
    largest, size = max(map(abs, ends)), 1
    for symbol, multiple in say.words["format"]["multiples"].items():
        if largest >= 10 * multiple:
            unit, size = symbol, multiple
    places = 0 if largest >= 100 * size else 1 if size > 1 else places_for(largest)
    labels = [
        "" if span.label is None else number(span.label / size, places, span.is_change) + unit
        for span in spans
    ]
    every = -(-len(names) // MOST_LABELS)
    chart = leather.Chart()
    chart.set_x_scale(leather.Ordinal([str(place) for place in range(len(names))]))
    chart.add_y_scale(min(ends), max(ends))
    chart.add_x_axis(
        tick_formatter=lambda _, place, count: "" if (count - 1 - place) % every else names[place]
    )
    chart.add_y_axis(tick_formatter=lambda value, *_: exact(value / size) + unit)
    chart.add_series(leather.Series(spans, x=lambda span, _: str(span.place), y=2), _Spans(labels))
    # leather's margins are wide, so the view is cropped to what lies inside them.
    view = f"16 4 {WIDTH - 32} {HEIGHT - 16}"
    svg = Element("svg", {"viewBox": view, "role": "img", "aria-label": say(title)})
    svg.append(chart.to_svg_group(WIDTH, HEIGHT))
    return Markup(tostring(svg, encoding="unicode"))


class _Spans(leather.Shape):  # type: ignore[misc]
    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = labels

    def validate_series(self, series: Any) -> None:
        """Any series of spans will do."""

    def to_svg(
        self, width: float, height: float, x_scale: Any, y_scale: Any, series: Any, palette: Any
    ) -> Element:
        group = Element("g", {"class": "spans"})
        for point, label in zip(series.data(), self.labels, strict=True):
            span: Span = point.row
            left, right = map(float, x_scale.project_interval(point.x, 0, width))
            top, bottom = sorted(float(y_scale.project(y, height, 0)) for y in span[1:3])
            middle, breadth = (left + right) / 2, min((right - left) * 0.85, 48)
            if span.style == "line":
                breadth, top, bottom = (right - left) / 0.9, top - 1, bottom + 1
            box = {"x": middle - breadth / 2, "y": top, "width": breadth, "height": bottom - top}
            column = SubElement(group, "rect", {name: f"{box[name]:.1f}" for name in box})
            column.set("class", span.style)
            SubElement(column, "title").text = span.tip
            if label:
                SubElement(group, "text", x=f"{middle:.1f}", y=f"{top - 4:.1f}").text = label
        return group
