"""The output of an image model, whose image tokens cost ten times its text tokens or more."""

import re
from functools import lru_cache

from llm_ledger.ingest.logs.fields import Call, warn

_DRAWS = re.compile(r"gpt-image|gemini.*-image|nano-banana|gpt-[\d.]+-image", re.IGNORECASE)
_SMALLEST_IMAGE_TOKENS = 258
IMAGE, TEXT = "image", "text"


@lru_cache(maxsize=1024)
def draws(model: str | None) -> bool:
    return bool(model and _DRAWS.search(model))


def split_image_output(call: Call, kinds: set[str] | None = None) -> None:
    """For output that has no count by kind. `kinds` is what the log shows the answer to hold."""
    model = call.get("model") or ""
    if call.get("output_image_tokens") is not None or not draws(model):
        return
    answer = (call.get("output_tokens") or 0) - (call.get("reasoning_tokens") or 0)
    if answer <= 0:
        return
    if "gpt-image" in model.lower() or kinds == {IMAGE}:
        call["output_image_tokens"] = answer
    elif kinds and IMAGE in kinds:
        call["output_image_tokens"] = answer
        _warn_of_guess(call, "images")
    elif not kinds and answer >= _SMALLEST_IMAGE_TOKENS:
        _warn_of_guess(call, "text")


def _warn_of_guess(call: Call, kind: str) -> None:
    if call.get("charged_cost") is None:
        detail = f"an image model's output is not split by kind, and was all priced as {kind}"
        warn(call, "assumed_usage", detail)
