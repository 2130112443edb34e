"""What LiteLLM's cost breakdown holds beyond the price of a call's usage."""

from decimal import Decimal

from llm_ledger.ingest.logs.fields import Call, Record, amount, part
from llm_ledger.ingest.logs.tags import TAGS

FEES = ("tool_usage_cost", "guardrail_cost", "additional_costs")
_SHARED = (
    *("logged_at", "clock", "provider", "model", "service_tier", "region", "status", "api_key"),
    *("deployment", "is_read", "stored_id", "likeness", *TAGS),
)
# LiteLLM adds its costs up as floats.
_ROUNDING = Decimal("1e-9")


def without_margin(spend: Decimal | None, breakdown: Record) -> Decimal | None:
    """The proxy's owner can add a margin, which no provider bills."""
    names = ("margin_total_amount", "customer_margin_amount")
    margin = sum(amount(breakdown, name) or 0 for name in names if breakdown.get(name))
    return spend - margin if spend and 0 < margin <= spend else spend


def split_off_fees(call: Call, breakdown: Record, prices: Record) -> list[Call]:
    """Rows of no calls for the fees that the usage does not count. They leave its logged cost.

    `prices` is LiteLLM's entry for the model.
    """
    if not (call["input_tokens"] or call["output_tokens"]) and not call.get("web_searches"):
        return []  # its whole logged cost is booked
    fees: dict[str, Decimal | None] = {}
    if breakdown.get("tool_usage_cost") and call.get("charged_cost") is None:
        name = "other_tools" if call.get("web_searches") else "tools"
        fees[name] = _uncounted_tools(call, amount(breakdown, "tool_usage_cost"), prices)
    if breakdown.get("guardrail_cost"):
        fees["guardrail"] = amount(breakdown, "guardrail_cost")
    if further := part(breakdown, "additional_costs"):
        fees["fees"] = Decimal(sum(amount(further, name) or 0 for name in further))
    rows = []
    for name, fee in fees.items():
        if fee and call["logged_cost"] is not None:
            fee = min(fee, call["logged_cost"])
        if fee and fee > _ROUNDING:
            call["logged_cost"] = call["logged_cost"] and call["logged_cost"] - fee
            row = {key: call.get(key) for key in _SHARED} | {"calls": 0, "logged_cost": fee}
            row["request_id"] = call.get("request_id") and f"{call['request_id']}#{name}"
            rows.append(row)
            if name.endswith("tools"):  # so no tool is left unpriced
                call["notices"] = [n for n in call.get("notices", ()) if n.kind != "missing_usage"]
    return rows


def _uncounted_tools(call: Call, cost: Decimal | None, prices: Record) -> Decimal | None:
    """The ledger itself prices the searches that are counted, and the image tool's tokens."""
    if any(extra.get("output_image_tokens") for extra in call.get("extra_calls", ())):
        return None
    if not cost or not call.get("web_searches"):
        return cost
    by_size = part(prices, "search_context_cost_per_query")
    rate = max(filter(None, (amount(by_size, size) for size in by_size)), default=None)
    return rate and cost - rate * call["web_searches"]
