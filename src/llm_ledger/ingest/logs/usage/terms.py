"""The tier and region of a call, as its usage or the parameters of its request give them."""

import re

from llm_ledger.ingest.logs.fields import Call, Record, part, text, word

_WINDOW = re.compile(r"\d{1,3}h")


def add_served_terms(call: Call, usage: Record) -> None:
    """Anthropic's usage names both, and gateways pass them on."""
    if usage.get("speed") == "fast":
        call["service_tier"] = "fast"
    if usage.get("inference_geo") not in (None, "not_available"):
        call["region"] = text(usage, "inference_geo")


def add_asked_terms(call: Call, request: Record) -> None:
    """What the call already has was served, and comes first."""
    if not request:
        return
    tier = word(request, "service_tier")
    if request.get("speed") == "fast":
        call["service_tier"] = "fast"
    elif not call.get("service_tier") and tier in ("flex", "priority", "fast"):
        call["service_tier"] = tier
    call["region"] = call.get("region") or text(request, "inference_geo")
    add_window(call, request)


def add_window(call: Call, request: Record) -> None:
    """OpenAI takes a share off a background response that may wait for some hours."""
    if "background_options" not in request:
        return
    window = word(part(request, "background_options"), "completion_window")
    if _WINDOW.fullmatch(window) and word(call, "service_tier") in ("", "auto", "default"):
        call["service_tier"] = f"background_{window}"
