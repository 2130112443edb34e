"""What the providers would bill. It shares no price and no code with the ledger that it checks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime
from decimal import Decimal

import company
from traffic import Call

# Per million tokens: uncached input, cache read, cache write, output. DeepSeek's are off-peak.
LIST_PRICES = {
    "claude-haiku-4-5": "1 0.1 1.25 5",
    "claude-opus-5": "5 0.5 6.25 25",
    "claude-sonnet-5": "2 0.2 2.5 10",
    "deepseek-v4-flash": "1 0.02 1 4",
    "deepseek-v4-pro": "4.5 0.15 4.5 13.5",
    "gemini-3-flash-preview": "0.5 0.05 0.5 3",
    "gemini-3.1-pro-preview": "2 0.2 2 12",
    "gpt-5.4": "2.5 0.25 2.5 15",
    "gpt-5.4-mini": "0.75 0.075 0.75 4.5",
}
FLASH_PRICE_CUT = datetime(2026, 9, 10, 4, tzinfo=UTC)
FLASH_BEFORE_CUT = "1.5 0.05 1.5 4.5"
GPT_LONG_PROMPT_TOKENS = 272_000
GPT_LONG_PROMPT = "5 0.5 5 22.5"
SEARCH_FEE = Decimal("0.01")
OPENAI_DISCOUNT_STARTS = datetime(2026, 11, 1, tzinfo=UTC)
CHINESE_HOLIDAYS = {date(2026, 9, 25), *(date(2026, 10, day) for day in range(1, 8))}


def bill_lines(calls: Iterable[Call]) -> Iterator[dict[str, object]]:
    """A line for each provider, day and model. Search fees are a line with no model."""
    lines: defaultdict[tuple[str, date, str], list[tuple[Decimal, Call]]] = defaultdict(list)
    for call in calls:
        provider = company.PROVIDERS[call.model]
        day = call.ts.astimezone(company.SHANGHAI if provider == "deepseek" else UTC).date()
        if day > company.LAST_BILLED_DAY:
            continue
        lines[provider, day, call.model].append((_token_cost(call) * _factor(call), call))
        if call.web_searches:
            lines[provider, day, ""].append((call.web_searches * SEARCH_FEE * _factor(call), call))
    for (provider, day, model), charges in sorted(lines.items()):
        amount = sum((cost for cost, _ in charges), Decimal())
        yield {
            "date": day,
            "provider": provider,
            "model": model,
            "amount": f"{amount:.2f}" if provider == "anthropic" else f"{amount.normalize():f}",
            "currency": "CNY" if provider == "deepseek" else "USD",
            "input_tokens": sum(call.input_tokens for _, call in charges) if model else "",
            "output_tokens": sum(call.output_tokens for _, call in charges) if model else "",
            "timezone": "Asia/Shanghai" if provider == "deepseek" else "UTC",
        }


def _list_prices(call: Call) -> str:
    if call.model == "deepseek-v4-flash" and call.ts < FLASH_PRICE_CUT:
        return FLASH_BEFORE_CUT
    if call.model == "gpt-5.4" and call.input_tokens > GPT_LONG_PROMPT_TOKENS * call.calls:
        return GPT_LONG_PROMPT
    return LIST_PRICES[call.model]


def _token_cost(call: Call) -> Decimal:
    prices = map(Decimal, _list_prices(call).split())
    uncached = call.input_tokens - call.cached_tokens - call.cache_write_tokens
    counts = (uncached, call.cached_tokens, call.cache_write_tokens, call.output_tokens)
    per_million = (count * price for count, price in zip(counts, prices, strict=True))
    return sum(per_million, Decimal()).scaleb(-6)


def _factor(call: Call) -> Decimal:
    provider = company.PROVIDERS[call.model]
    factor = Decimal("0.5" if call.service_tier == "batch" else "1")
    if provider == "deepseek" and _is_peak(call.ts.astimezone(company.SHANGHAI)):
        factor *= 2
    if provider == "openai" and call.ts >= OPENAI_DISCOUNT_STARTS:
        factor *= Decimal("0.88")
    return factor


def _is_peak(moment: datetime) -> bool:
    is_working_day = moment.weekday() < 5 and moment.date() not in CHINESE_HOLIDAYS
    return is_working_day and (9 <= moment.hour < 12 or 14 <= moment.hour < 18)
