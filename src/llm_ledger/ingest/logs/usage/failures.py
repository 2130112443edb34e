"""A failed request with input and no output: its logger counted the prompt, not the provider."""

import re

from llm_ledger.ingest.logs.fields import Call, warn
from llm_ledger.schema import CALL_COUNTS

# The provider had begun, or may have gone on after the client left.
_CUT_OFF = re.compile(
    r"time.?out|timed out|mid.?stream|disconnect|cancel|\b(?:408|499|504)\b", re.I
)
_TURNED_AWAY = re.compile(
    r"(?:^|code|status|http)\W*[45]\d\d\b|rate.?limit|bad.?request|invalid.?request|overloaded"
    r"|context.?(?:window|length)|budget.?exceeded|throttl|validation.?exception|access.?denied"
    r"|(?:authentication|permission\w*|not.?found|unavailable|internal.?server).?error",
    re.I,
)


def settle_failure(call: Call, error: str, *, is_billed: bool = False) -> None:
    """`error` is the status code, class or message. `is_billed` is the logger's own verdict."""
    # Only a provider's reply gives output or cache counts.
    was_served = any(map(call.get, ("output_tokens", "cached_tokens", "cache_write_tokens")))
    if was_served or not call.get("input_tokens"):
        return
    if not is_billed and _TURNED_AWAY.search(error) and not _CUT_OFF.search(error):
        call |= dict.fromkeys(CALL_COUNTS) | {"input_tokens": 0, "output_tokens": 0}
        call |= {"logged_cost": None, "notices": []}  # both are about the estimate
    else:
        detail = "a request failed with no output logged: it is priced at its logged input"
        warn(call, "assumed_usage", detail)
