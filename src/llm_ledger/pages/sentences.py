"""What a page says in words. Each sentence must be true in a bad period too."""

from collections.abc import Sequence

from llm_ledger.pages.books import Row
from llm_ledger.pages.wording import Wording, percent


def conclusion(say: Wording, month: Row) -> str:
    """The monthly page's first sentence: net saving, hit rate and payback."""
    return say(
        "conclusion.sentence",
        when=_when(say, month),
        saving=_saving(say, month),
        payback=_payback(say, month),
        bills=say.words["conclusion_bills"].get(month.bill_status, "") if month.calls else "",
    )


def assumed_fall(say: Wording, risks: Sequence[Row]) -> str:
    """How far each of the user's own caches falls in the risk scenario."""
    scenarios = {risk.scenario: vars(risk) for risk in risks}
    now, then = scenarios["as_it_is"], scenarios["hit_rate_falls"]
    return " ".join(
        say(f"fall.{rate}", now=percent(now[rate]), then=percent(then[rate]))
        for rate in ("prompt_hit_rate", "response_hit_rate")
        if now[rate]
    )


def cost_summary(say: Wording, period: Row) -> str:
    """The cost against the period before. Part of a period is not compared with a whole one."""
    cost, kind = say.money(period.cost), period.period
    if not period.is_complete:
        return say("summary.so_far", cost=cost, day=say.date(period.data_through))
    if period.cost_change is None:
        return say("summary.alone", cost=cost)
    change = percent(abs(period.cost_change))
    direction = "level" if change == percent(0) else "up" if period.cost_change > 0 else "down"
    return say(f"summary.{direction}", cost=cost, change=change, before=say(f"before.{kind}"))


def top_move(say: Wording, period: Row) -> str:
    """What moved most, and why."""
    if period.top_feature is None or period.previous_cost is None or not period.is_complete:
        return ""
    direction = "up" if period.top_feature_move > 0 else "down"
    return say(
        f"summary.move_{direction}",
        feature=period.top_feature,
        amount=say.money(abs(period.top_feature_move)),
        cause=say(f"cause_{direction}.{period.top_feature_cause}"),
    )


def bills(say: Wording, period: Row) -> str:
    if period.bill_status == "no_bill":
        return say("bills.no_bill")
    return say(
        f"bills.{period.bill_status}",
        billed=say.money(period.billed_cost),
        variance=say.amount(period.variance, signed=True),
        rate=percent(period.variance_rate, signed=True),
    )


def closing(say: Wording, month: Row) -> list[str]:
    """When the month was closed, and why. Nothing while it is open."""
    notes = [say("books.closed", day=say.date(month.closed_on))] if month.closed_on else []
    if month.closing_reason:
        notes.append(say("books.reason", reason=month.closing_reason))
    return notes


def state_of_books(say: Wording, month: Row) -> list[str]:
    """Whether the month is closed, what was restated, and what was left out."""
    notes = closing(say, month) or [say("books.open")]
    for figure in ("restated_later", "restatements_posted"):
        if (amount := getattr(month, figure)) is not None:
            notes.append(say(f"books.{figure}", amount=say.money(amount)))
    if month.excluded_calls:
        notes.append(say("books.excluded", calls=f"{month.excluded_calls:,}"))
    return notes


def _when(say: Wording, month: Row) -> str:
    if month.is_complete:
        return say("conclusion.whole_month", month=say.date(month.period_start, "month"))
    return say("conclusion.part_month", day=say.date(month.data_through))


def _saving(say: Wording, month: Row) -> str:
    if not month.calls:
        return say("conclusion.no_calls")
    outcome = "saved" if month.saving > 0 else "lost" if month.saving < 0 else "saved_nothing"
    amount = say.money(abs(month.saving))
    return say(f"conclusion.{outcome}", amount=amount, hit_rates=_hit_rates(say, month))


def _hit_rates(say: Wording, month: Row) -> str:
    """The hit rate of each kind of cache that the month used."""
    uses_responses = month.response_hit_tokens or month.response_write_tokens
    uses_prompts = month.cached_tokens or month.cache_write_tokens
    kind = "both" if uses_responses and uses_prompts else "response" if uses_responses else "prompt"
    return say(
        f"hit_rates.{kind}",
        prompt=percent(month.prompt_hit_rate or 0),
        response=percent(month.response_hit_rate or 0),
    )


def _payback(say: Wording, month: Row) -> str:
    progress = month.payback_progress
    if progress is None or month.cumulative_investment < 0:
        return say("conclusion.no_investment")
    stage = "paid_back" if progress >= 1 else "paying_back" if progress > 0 else "not_paying_back"
    investment = say.money(month.cumulative_investment)
    # Rounding must not declare payback early.
    shown = percent(progress if progress >= 1 else min(progress, 0.999))
    return say(f"conclusion.{stage}", investment=investment, progress=shown)
