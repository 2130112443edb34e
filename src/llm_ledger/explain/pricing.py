"""The arithmetic of some calls: units times rates, under each price row and exchange rate."""

import json
from collections.abc import Iterator

from llm_ledger.explain.database import Ledger, Row
from llm_ledger.explain.text import call_count, exact, table, total

_WHOLE_AMOUNTS = {
    "charged": "Charged by the provider",
    "logged": "No usage was logged, so the logger's own cost is booked",
}


def pricing_lines(ledger: Ledger, calls: str, **values: object) -> Iterator[str]:
    """`calls` is a query for rows of int_llm__calls, or for their sums in int_llm__usage_daily."""
    # The formula is the build's own, so the two cannot drift apart.
    formula = json.loads(ledger.rows("select price_formula from int_llm__build")[0].price_formula)
    charges = ", ".join(_charge(rate, units) for rate, (_, units) in formula.items())
    groups = ledger.rows(
        f"""
        select
            rates.provider, rates.model, price_id, rates.price_currency, price_source, price_as_of,
            discount_rate, fx_rate, fx_source, kinds.cost_basis,
            response_cache is not distinct from 'gateway_hit' as is_free,
            min(call_date) as first_day, max(call_date) as last_day, sum(calls) as calls,
            sum(native_charged_cost) as native_charge, sum(charged_cost) as charge,
            [{charges}] as charges
        from (
            select columns(lambda name: name not in (
                'call_date', 'provider', 'model', 'price_id', 'price_currency', 'cost_basis'
            )) from ({calls})
        )
        join int_llm__rates as rates using (rate_key)
        join int_llm__call_kinds as kinds using (kind_key)
        left join dim_llm__prices as prices using (price_id)
        group by all
        order by rates.provider, rates.model, first_day, price_id, is_free, kinds.cost_basis
        """,
        **values,
    )
    for group in groups:
        yield from _group_lines(group)


def _charge(rate: str, units: str) -> str:
    name, _, per = rate.partition("_per_")
    return f"""{{
        'name': '{name.replace("_", " ")}', 'per': {1000 if per == "k" else 1_000_000},
        'units': sum({units}), 'listed': any_value(prices.{rate}), 'rate': any_value({name}_rate),
        'cost': sum(cast({units} as decimal(15, 0)) * {name}_rate)
    }}"""


def _group_lines(group: Row) -> Iterator[str]:
    days = " to ".join(map(str, sorted({group.first_day, group.last_day})))
    yield f"  {group.provider} {group.model}: {call_count(group.calls)}, {days}"
    if group.is_free:
        yield "    Served from the gateway's cache, so no provider was called: 0"
        return
    conversion = ""
    if group.fx_rate not in (1, None):
        fx_rate = exact(group.fx_rate)
        conversion = f" × {fx_rate}"
        yield f"    Exchange rate  {fx_rate} per {group.price_currency} ({group.fx_source})"
    if group.charge is not None:
        charged = f"USD {exact(group.native_charge)}{conversion}"
        yield f"    {_WHOLE_AMOUNTS[group.cost_basis]}: {charged} = {exact(group.charge)}"
        return
    charges = [Row(**charge) for charge in group.charges if charge["units"]]
    if not charges:
        yield "    No usage: 0"
        return
    yield f"    Price row      {group.price_id} (as of {group.price_as_of}, {group.price_source})"
    factors = (f" × (1 - {exact(group.discount_rate)})" if group.discount_rate else "") + conversion
    rows: list[tuple[object, ...]] = []
    for charge in charges:
        listed = f"{group.price_currency} {exact(charge.listed)}{factors}"
        rate = f"{exact(charge.rate * charge.per)} / {charge.per:,}"
        origin = f"from {listed}" if factors else ""
        rows.append((charge.name, charge.units, "×", rate, "=", charge.cost, origin))
    rows.append(("cost", "", "", "", "=", total(charge.cost for charge in charges), ""))
    yield from table(rows, indent=4)
