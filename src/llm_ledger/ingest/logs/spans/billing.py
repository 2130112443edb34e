"""How a model span is billed: by whom, in which region and tier, and whether at all."""

import re
from functools import lru_cache

from llm_ledger.ingest.logs.fields import Call, Record, amount, free_part, text
from llm_ledger.ingest.logs.spans.traces import Span
from llm_ledger.ingest.logs.usage.anthropic import messages_usage
from llm_ledger.ingest.logs.usage.failures import settle_failure
from llm_ledger.ingest.logs.usage.gemini import from_resource_name
from llm_ledger.ingest.logs.usage.providers import (
    BEDROCK_PROFILE,
    biller_of_client,
    biller_of_id,
    region_of_host,
)
from llm_ledger.ingest.logs.usage.terms import add_asked_terms

REQUESTED_MODELS = ("gen_ai.request.model", "ai.model.id")
_PROVIDERS = (
    *("gen_ai.provider.name", "gen_ai.system", "llm.provider", "llm.system", "ai.model.provider"),
)
_ADDRESSES = ("server.address", "gen_ai.openai.api_base", "openai.api_base", "url.full")
_LITELLM = ("gen_ai.cost", "litellm.cost")
_TIERS = (
    *(f"{who}.response.service_tier" for who in ("openai", "gen_ai.openai", "gen_ai", "anthropic")),
    *(f"{costs}.service_tier" for costs in _LITELLM),
)
_ASKED_TIERS = tuple(f"{who}.request.service_tier" for who in ("openai", "gen_ai.openai", "gen_ai"))
_SPEEDS = ("speed", "anthropic.response.speed", "anthropic.request.speed")
_REGIONS = (
    *("anthropic.response.inference_geo", "anthropic.request.inference_geo"),
    *(f"{costs}.{name}" for costs in _LITELLM for name in ("data_residency", "vertex_location")),
)
_CHARGES = ("gen_ai.usage.cost", "gen_ai.usage.total_cost")
COSTS = (
    *(*_CHARGES, "llm.cost.total", "operation.cost"),
    *("gen_ai.cost.total_cost", "litellm.cost.total", "cost_usd"),
)
_ERRORS = ("error.type", "error.code", "http.response.status_code", "status_code")
_PARAMETERS, _HIDDEN = "llm.invocation_parameters", "hidden_params"
_STOP_REASON, _REFUSAL = "anthropic.message.stop_reason", "anthropic.message.stop_details.category"
_TERMS = frozenset({*_TIERS, *_ASKED_TIERS, *_SPEEDS, *_REGIONS, _PARAMETERS})
BILLING_KEYS = _TERMS | {
    *(*REQUESTED_MODELS, *_PROVIDERS, *_ADDRESSES, *COSTS, *_ERRORS, _HIDDEN),
    *("success", "litellm.cache_hit", _STOP_REASON, _REFUSAL),
}
_USAGE_TERMS = frozenset({"service_tier", "speed", "inference_geo"})


def add_biller(row: Call, attributes: Record) -> None:
    address = text(attributes, *_ADDRESSES)
    if not address and _HIDDEN in attributes:
        address = text(free_part(attributes, _HIDDEN), "api_base")
    named = biller_of_client(text(attributes, *_PROVIDERS), address)
    row["provider"] = biller_of_id(row["request_id"]) or named
    if address:
        row["region"] = region_of_host(address)


def add_terms(row: Call, span: Span, usage: Record) -> None:
    """What the row already has came from the host or the provider's own usage, and stays."""
    attributes = span.attributes
    if not (_TERMS.isdisjoint(attributes) and _USAGE_TERMS.isdisjoint(usage)):
        _add_tier_and_region(row, attributes, usage)
    if requested := text(attributes, *REQUESTED_MODELS):
        row |= _shown_by_request(requested, row["model"], row["provider"])
    if "logged_cost" not in row:
        _add_cost(row, span, usage)
    failed = span.failed or "error.type" in attributes or _is(attributes, "success", "false")
    row["status"] = "error" if failed else "ok"
    if failed:
        codes = " status ".join(filter(None, (text(attributes, key) for key in _ERRORS)))
        settle_failure(row, codes or span.error)
    if attributes.get(_STOP_REASON) == "refusal" and not row.get("output_tokens"):
        _settle_refusal(row, attributes)
    if _is(attributes, "litellm.cache_hit", "true"):
        # It repeats the id of the call that was paid for, and must not be taken for that call.
        hit_id = f"{row['request_id'] or span.trace_id}_cache_hit{span.span_id}"
        row |= {"request_id": hit_id, "is_logger_id": True}
        row |= {"response_cache": "gateway_hit", "charged_cost": None}


def _is(attributes: Record, key: str, flag: str) -> bool:
    return key in attributes and str(attributes[key]).lower() == flag


def _add_tier_and_region(row: Call, attributes: Record, usage: Record) -> None:
    """What was served comes before what was asked for."""
    tier = row.get("service_tier") or text(attributes, *_TIERS) or text(usage, "service_tier")
    region = row.get("region") or text(usage, "inference_geo") or text(attributes, *_REGIONS)
    row |= {"service_tier": tier, "region": region}
    asked = free_part(attributes, _PARAMETERS)
    named = {
        "service_tier": text(attributes, *_ASKED_TIERS),
        "speed": text(usage, "speed") or text(attributes, *_SPEEDS),
    }
    add_asked_terms(row, {**asked, **{name: value for name, value in named.items() if value}})
    if row["region"] == "not_available":
        row["region"] = None


@lru_cache(maxsize=1024)
def _shown_by_request(requested: str, model: str, provider: str | None) -> Call:
    """A response names the bare model. A Bedrock profile or a Vertex path shows where it ran."""
    if profile := BEDROCK_PROFILE.search(requested):
        if provider and not re.search("anthropic|aws|amazon|bedrock", provider):
            return {}
        where = {"model": requested} if model in requested else {"region": profile[1]}
        return where | {"provider": "bedrock" if provider == "anthropic" else provider}
    if (place := from_resource_name(requested)).get("region"):
        return {"region": place["region"], "provider": "vertex_ai"}
    return {}


def _add_cost(row: Call, span: Span, usage: Record) -> None:
    """OpenRouter's charge is booked. OpenLIT writes an estimate of its own under the same name."""
    row["logged_cost"] = amount(span.attributes, *COSTS)
    if row["provider"] == "openrouter" and not span.scope.startswith("openlit"):
        if _is(usage, "is_byok", "true"):
            return
        row["charged_cost"] = amount(span.attributes, *_CHARGES) or None


def _settle_refusal(row: Call, attributes: Record) -> None:
    body = {"stop_reason": "refusal", "stop_details": {"category": attributes.get(_REFUSAL)}}
    refusal = messages_usage({"output_tokens": 0}, body)
    row |= {name: refusal[name] for name in ("status", "charged_cost") if name in refusal}
    row.setdefault("notices", []).extend(refusal.get("notices", ()))
