"""Who bills, where a log shows it. The shape of a body does not: many providers copy OpenAI's."""

import base64
import re
from contextlib import suppress
from functools import lru_cache

from llm_ledger.ingest.logs.fields import Record, part, text

_ID_PREFIXES = {"gen-": "openrouter", "msg_bdrk_": "bedrock", "msg_vrtx_": "vertex_ai"}
_ID_PREFIX = re.compile("|".join(_ID_PREFIXES))
_HOSTS = {
    "openrouter.ai": "openrouter",
    "api.deepseek.com": "deepseek",
    "api.x.ai": "xai",
    "api.groq.com": "groq",
    "api.mistral.ai": "mistral",
    "api.anthropic.com": "anthropic",
    "azure.com": "azure",
    **{f"dashscope{region}.aliyuncs.com": "qwen" for region in ("", "-intl", "-us")},
    "generativelanguage.googleapis.com": "google",
    "aiplatform.googleapis.com": "vertex_ai",
}
_HOST = re.compile(
    r"(?:\w+://)?(?:[\w.-]+[.-])?(" + "|".join(map(re.escape, _HOSTS)) + r")(?:[:/]|$)"
)
_FRAMEWORK = re.compile(
    r"agent|lang(?:chain|graph)|llama.?index|crewai|autogen|litellm|haystack|pydantic|spring|^_other$"
)
_SDK_SUFFIX = re.compile(r"\.(?:chat|responses|messages|completion|embedding|generative-ai)$")
# An Azure host does not show its data zone.
_REGIONAL_HOST = re.compile(
    r"(?:\w+://)?(?:"
    r"([a-z]{2}|gov)\.api\.(?:openai\.com|x\.ai)"
    r"|([a-z\d-]+)-aiplatform\.googleapis\.com"
    r"|dashscope(?:-([a-z]+))?\.aliyuncs\.com"
    r"|aiplatform\.([a-z\d-]+)\.rep\.googleapis\.com"
    r"|bedrock[a-z-]*\.([a-z-]+-\d)\.(?:amazonaws\.com|api\.aws)"
    r")(?:[:/]|$)"
)
BEDROCK_PROFILE = re.compile(r"(?:^|/)(global|us|us-gov|eu|apac|au|ca|in|jp)\.[a-z\d]+\.[a-z]")
# `litellm` in base64, as far as it does not depend on what follows.
_WRAPPED_ID = "resp_bGl0ZWxsb"
_INNER_ID = re.compile(r"litellm.*?[;:]response_id:([^;]+)")


def response_id(logged: str | None) -> str | None:
    """The provider's own id. LiteLLM wraps it in base64 with its route, once for each proxy."""
    if logged and logged.startswith(_WRAPPED_ID):
        with suppress(ValueError):
            route = base64.urlsafe_b64decode(logged.removeprefix("resp_") + "==").decode()
            if inner := _INNER_ID.match(route):
                return response_id(inner[1])
    return logged


@lru_cache(maxsize=1024)
def region_of_host(address: str | None) -> str | None:
    """The price book's region for a host name or a URL, if it is a regional endpoint."""
    host = _REGIONAL_HOST.match((address or "").strip().lower())
    # Only the mainland's DashScope has no region in its name.
    region = next(filter(None, host.groups()), "cn") if host else None
    return "fedramp" if region == "gov" else region


def biller_of_id(response_id: str | None) -> str | None:
    prefix = _ID_PREFIX.match(response_id or "")
    return _ID_PREFIXES[prefix[0]] if prefix else None


def biller_of_body(body: Record) -> str | None:
    usage = part(body, "usage", "usageMetadata", "usage_metadata")
    if provider := biller_of_id(text(body, "id")):
        return provider
    if "is_byok" in usage:
        return "openrouter"
    if "inputTokens" in usage:
        return "bedrock"
    if "x_groq" in body:
        return "groq"
    if body.get("prompt_filter_results"):
        return "azure"
    if usage.get("trafficType") or usage.get("traffic_type"):
        return "vertex_ai"
    if body.get("createTime") or body.get("create_time"):
        return "vertex_ai"
    return None


@lru_cache(maxsize=1024)
def biller_of_client(name: str | None, address: str | None) -> str | None:
    """Tracers name the framework or the client library, and OpenAI's client reaches anyone."""
    name = _SDK_SUFFIX.sub("", (name or "").strip().lower())
    if _FRAMEWORK.search(name):
        name = ""
    if name in ("", "openai", "anthropic", "google") and (host := _HOST.match(address or "")):
        return _HOSTS[host[1]]
    return name or None
