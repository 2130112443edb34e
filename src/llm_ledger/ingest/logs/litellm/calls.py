"""What LiteLLM says of a call, whether in its own logs or in those that it sends to Langfuse."""

import re
from functools import lru_cache

from llm_ledger.ingest.logs.fields import NOTHING, Call, Record, count, parts, total, warn
from llm_ledger.ingest.logs.usage import anthropic
from llm_ledger.ingest.logs.usage.openai import openai_usage
from llm_ledger.ingest.logs.usage.providers import BEDROCK_PROFILE, response_id
from llm_ledger.ingest.logs.usage.terms import add_served_terms

CACHE_HIT_SUFFIX = "_cache_hit"
_UUID = r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"
# The proxy encrypts a response's id anew for each reply, into text that is long and not hex.
_OWN_ID = re.compile(rf"(?:\w+[-_])?{_UUID}|resp_(?=.*[^\da-f]).{{80,}}")
_NEVER_CHATCMPL = re.compile(r"anthropic|bedrock|vertex|gemini|google|cohere")
_ROUTE = re.compile(
    r"(azure\w*|bedrock\w*)/(eu|us|apac|us-gov|global|[a-z]{2}(?:-gov)?-[a-z]+-\d)"
    r"(?:-standard)?/(.+)"
)
# With prices of the user's own, the key is the deployment's id.
_DEPLOYMENT_ID = re.compile(rf"(?:\w+/)?(?:{_UUID}|[\da-f]{{64}})")
_NAMES_NO_MODEL = re.compile(r"^$|^resp_|application-inference-profile")


def litellm_usage(usage: Record, body: Record, model: str | None, provider: str | None) -> Call:
    """The usage is in Chat's shape for every provider, so its input includes the cache."""
    # Older versions counted Anthropic's cache reads in the prompt, but not its writes.
    if written := count(usage, "cache_creation_input_tokens"):
        tokens_in = count(usage, "prompt_tokens") or 0
        read = count(usage, "cache_read_input_tokens") or 0
        if read <= tokens_in < read + written:
            usage = {**usage, "prompt_tokens": tokens_in + written, "total_tokens": None}
    call = openai_usage(usage, body, model, provider)
    iterations = parts(usage, "iterations")
    if iterations and len(serving := anthropic.serving_iterations(iterations)) < len(iterations):
        # LiteLLM adds some iterations up. Apart, they match the provider's own response.
        steps = [anthropic.token_counts(step) for step in serving] or [anthropic.token_counts({})]
        call |= {name: total(*(step[name] for step in steps)) for name in steps[0]}
        call["extra_calls"] = anthropic.extra_iterations(iterations, NOTHING)
    add_served_terms(call, usage)
    return call


def as_batch_job(call: Call, job: Record) -> None:
    """One row sums the job."""
    call["service_tier"] = "batch"
    call["calls"] = count(job, "batch_successful_requests") or None
    call["is_sum"] = not call["calls"]
    listed_models = job.get("batch_models")
    models = set(map(str, listed_models)) if isinstance(listed_models, list) else set()
    if len(models) > 1:
        warn(call, "assumed_usage", "a batch of several models is priced at the row's model")
    elif models and not call["model"]:
        call["model"] = models.pop()


def identity(logged_id: str | None, provider: str | None, call_id: str | None) -> Call:
    """LiteLLM makes up an id for a failure, and for a provider whose API is not OpenAI's."""
    if not logged_id:
        return {}
    if CACHE_HIT_SUFFIX in logged_id:
        return {"request_id": logged_id, "is_logger_id": True}
    found = response_id(logged_id.removesuffix("_background_cost")) or logged_id
    is_own = (
        found == call_id
        or _OWN_ID.fullmatch(found)
        or (found.startswith("chatcmpl-") and _NEVER_CHATCMPL.match(provider or ""))
    )
    return {"request_id": found, "is_logger_id": bool(is_own)}


@lru_cache(maxsize=4096)
def model_and_region(
    logged: str | None, price_key: str | None, provider: str | None
) -> tuple[str | None, str | None]:
    """An Azure deployment or a Bedrock profile has any name. LiteLLM's price key has the model."""
    if price_key and _DEPLOYMENT_ID.fullmatch(price_key):
        price_key = None
    model, region = _without_region(logged)
    priced_as, priced_in = _without_region(price_key)
    is_azure = (provider or logged or "").startswith("azure")
    lacks_profile = BEDROCK_PROFILE.search(priced_as or "") and not BEDROCK_PROFILE.search(
        logged or ""
    )
    if priced_as and (is_azure or lacks_profile or _NAMES_NO_MODEL.search(logged or "")):
        model = priced_as
    return model, priced_in or region


def _without_region(name: str | None) -> tuple[str | None, str | None]:
    if route := _ROUTE.fullmatch(name or ""):
        return f"{route[1]}/{route[3]}", route[2]
    if name and name.startswith("azure/"):  # an image model's key has its quality and size
        return f"azure/{name.rpartition('/')[2]}", None
    return name, None
