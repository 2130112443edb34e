"""`focus_bills/`: the generative-AI lines of a cloud's FOCUS export."""

import re
from datetime import timedelta

import duckdb

from llm_ledger.ingest.bills.cells import BadLine, Cells
from llm_ledger.ingest.bills.combine import combine
from llm_ledger.ingest.bills.exports import Exports, Layout, Skipped
from llm_ledger.ingest.bills.lines import (
    COST,
    ONE_DAY,
    Line,
    money,
    part_of_day,
    whole_day,
    whole_month,
)
from llm_ledger.ingest.bills.meters import is_token_meter, model_of, possible_models
from llm_ledger.ingest.queries import queried
from llm_ledger.ingest.reader import Reader

_SERVICE = ("service_name", "x_sku_meter_category", "x_sku_meter_subcategory")
_METER = ("sku_meter", "x_sku_meter_name", "x_usage_type", "charge_description")
_SELLER = ("service_provider_name", "provider_name")
_MAKERS = ("anthropic", "openai", "deepseek")
# Stands before the models that a meter in doubt may be for.
_IN_DOUBT = "?"
_AZURE_MODELS = re.compile(r"azure openai|foundry models")
_ANY_AI = re.compile(
    r"ai and machine learning|vertex ai|azure ai|claude|anthropic|openai|cohere\b|mistral"
)
_AZURE_AI = re.compile(r"azure ai|cognitive services|foundry")


def _joined(cells: Cells, names: tuple[str, ...]) -> str:
    return " | ".join(filter(None, map(cells.word, names)))


def _provider(cells: Cells) -> str | None:
    """Who serves the model, as call logs name it. None for a line that is not about models."""
    service = _joined(cells, _SERVICE)
    if "bedrock" in service and "agentcore" not in service:
        return "bedrock"
    if _AZURE_MODELS.search(service):
        return "azure"
    if "gemini api" in service or "generative language" in service:
        return "google"
    is_generative = cells.word("service_subcategory") == "generative ai"
    # These services also sell machines, training and speech.
    if _AZURE_AI.search(service):
        meter = _joined(cells, _METER)
        return "azure" if "token" in meter or "openai" in meter else None
    if "vertex ai" in service:
        is_model = re.search(r"gemini|claude|token|grounding|embedding", _joined(cells, _METER))
        return "vertex" if is_model or is_generative else None
    seller = _joined(cells, _SELLER)
    if service.startswith("claude") and "google" in seller:
        return "vertex"
    return next((maker for maker in _MAKERS if seller.startswith(maker)), None)


def _period(cells: Cells, is_usage: bool) -> Line:
    starts_at, ends_at = cells.time("charge_period_start")[0], cells.time("charge_period_end")[0]
    if cells.text("billing_period_start"):
        invoiced_from = cells.time("billing_period_start")[0]
        # On its own day, a correction would pass for a new version of an earlier export.
        if starts_at < invoiced_from:
            return whole_day(invoiced_from.date())
    # Tax and credits span the whole month, even in an export that was made on its third day.
    if not is_usage or starts_at == ends_at:
        return whole_day(starts_at.date())
    if ends_at - starts_at <= ONE_DAY:
        return part_of_day(starts_at, ends_at)
    month = starts_at.date().replace(day=1)
    if (ends_at - timedelta.resolution).date().replace(day=1) != month:
        raise BadLine(f"the period from {starts_at} to {ends_at} is not within one month")
    return whole_month(month, ends_at)


def _charge(cells: Cells) -> Line | None:
    provider = _provider(cells)
    if provider is None:
        kind = _joined(cells, ("service_category", "service_name", "publisher_name"))
        if _ANY_AI.search(kind):
            service = (cells.text("service_name") or "")[:60]
            raise Skipped(
                f"lines of {service} are not for a known provider's model calls, and are left out:"
                " put them in costs/ to book them, or in bills/ to compare calls with them"
            )
        return None
    is_usage = cells.word("charge_category") in ("", "usage") and not cells.text("charge_class")
    meter = _joined(cells, _METER)
    model = None
    if is_usage and (is_token_meter(meter) or not meter):
        text = f"{meter} | {cells.word('service_name')}"
        model = model_of(provider, text) or " ".join((_IN_DOUBT, *possible_models(provider, text)))
    line = {"provider": provider, "report": COST, "model": model} | _period(cells, is_usage)
    return line | money(cells, "billed_cost", cells.text("billing_currency"))


# AWS, Azure and BigQuery each number the parts of one export in their own way.
_PART_NUMBER = r"(-0\d{4}|part_\d+_\d{4}|0{8}\d{4})(\.[^/]*)$"


def _combine(lines: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    texts = {"in_doubt": _IN_DOUBT, "part_number": _PART_NUMBER}
    return combine(queried(lines, "focus_lines", "bills/focus_parts.sql", **texts))


_COLUMNS = (
    "charge_period_start",
    "charge_period_end",
    "billed_cost",
    "billing_currency",
    "service_name",
)

_EXPORTS = Exports(
    [Layout("a FOCUS export", _COLUMNS, _charge)],
    nothing_read="none of its lines is for model calls, so all are left out: check its filter",
)

READER = Reader("bills", _EXPORTS.read, _combine)
