"""The books' charges for some calls, under each price row and exchange rate."""

from collections.abc import Iterator

from llm_ledger.explain.database import Ledger, Row
from llm_ledger.explain.text import call_count, exact, table, total

_WHOLE_AMOUNTS = {
    "charged": "Charged by the provider",
    "logged": "No usage was logged, so the logger's own cost is booked",
}
# The order of the lines: the rare meters first, and plain input and output next to the total.
_METER_ORDER = """[
    'web_search', 'response_hit', 'response_write', 'input_audio', 'input_image',
    'cache_read_audio', 'cache_read_image', 'output_audio', 'output_image',
    'cache_write_long', 'cache_write', 'cache_read', 'input', 'output'
]"""


def usage_lines(ledger: Ledger, usage: str, **values: object) -> Iterator[str]:
    """`usage` is a query for rows of int_llm__usage_daily."""
    for group in _groups(ledger, usage, **values):
        charges = ledger.rows(
            """
            select meter, sum(quantity) as quantity, sum(cost) as cost from int_llm__charges
            where usage_key in $keys group by meter
            """,
            keys=group.usage_keys,
        )
        yield from _group_lines(ledger, group, charges)


def call_charge_lines(ledger: Ledger, call: Row) -> Iterator[str]:
    """`call` is a row of int_llm__priced_calls, which has a cost for each meter."""
    usage = "select row_key as usage_key, * from int_llm__calls where row_key = $key"
    [group] = _groups(ledger, usage, key=call.row_key)
    [metered] = ledger.rows("from int_llm__metered_calls where row_key = $key", key=call.row_key)
    columns = vars(metered) | vars(call)
    charges = [
        Row(meter=meter, quantity=columns[f"{meter}_quantity"], cost=columns[f"{meter}_cost"])
        for meter in (row.meter for row in ledger.rows("from int_llm__meters"))
    ]
    yield from _group_lines(ledger, group, charges)


def _groups(ledger: Ledger, usage: str, **values: object) -> list[Row]:
    """The usage under each price row, discount and exchange rate."""
    return ledger.rows(
        f"""
        select
            rates.provider, rates.model, price_key, rates.price_id, rates.price_currency,
            price_source, price_as_of, discount_rate, fx_rate, fx_source, rates.cost_basis,
            response_cache is not distinct from 'gateway_hit' as is_free,
            min(rates.call_date) as first_day, max(rates.call_date) as last_day,
            sum(calls) as calls, list(usage_key) as usage_keys,
            sum(native_charged_cost) as native_charge, sum(charged_cost) as charge
        from ({usage}) join int_llm__rates as rates using (rate_key)
        group by all
        order by rates.provider, rates.model, first_day, rates.price_id, is_free, rates.cost_basis
        """,
        **values,
    )


def _group_lines(ledger: Ledger, group: Row, charges: list[Row]) -> Iterator[str]:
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
    used = {charge.meter: charge for charge in charges if charge.quantity}
    if not used:
        yield "    No usage: 0"
        return
    yield f"    Price row      {group.price_id} (as of {group.price_as_of}, {group.price_source})"
    factors = (f" × (1 - {exact(group.discount_rate)})" if group.discount_rate else "") + conversion
    rows: list[tuple[object, ...]] = []
    for price in ledger.rows(
        f"""
        from int_llm__unit_prices join int_llm__meters using (meter)
        where price_key = $key and meter in $meters order by list_position({_METER_ORDER}, meter)
        """,
        key=group.price_key,
        meters=list(used),
    ):
        charge, name = used[price.meter], price.meter.replace("_", " ")
        listed = f"{group.price_currency} {exact(price.listed_price)}{factors}"
        rate = f"{exact(price.unit_price * price.listed_per)} / {price.listed_per:,}"
        origin = f"from {listed}" if factors else ""
        rows.append((name, charge.quantity, "×", rate, "=", charge.cost, origin))
    rows.append(("cost", "", "", "", "=", total(charge.cost for charge in used.values()), ""))
    yield from table(rows, indent=4)
