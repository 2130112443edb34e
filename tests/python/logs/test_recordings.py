"""From what LiteLLM's and Langfuse's own libraries wrote, the ledger reads what was served."""

from pathlib import Path

import pytest
from scenarios import SCENARIOS

RECORDINGS = Path(__file__).parents[2] / "recordings"
COUNTS = {
    "input": "input_tokens",
    "output": "output_tokens",
    "cached": "cached_tokens",
    "written": "cache_write_tokens",
    "written_long": "cache_write_long_tokens",
    "reasoning": "reasoning_tokens",
    "searches": "web_searches",
}
# Each file, with the scenarios that it lacks and those whose searches its tool does not count.
FILES = {
    "litellm/standard_payloads.jsonl": ((), ()),
    "litellm/spend_logs.jsonl": (("refused",), ("searched",)),
    "langfuse/from_litellm.jsonl": ((), ("searched",)),
    "langfuse/from_langchain.jsonl": (("background",), ("searched", "claude_searched")),
}


def load(load_logs, *names):
    return load_logs({name: (RECORDINGS / name).read_bytes() for name in names})


@pytest.mark.parametrize("name", FILES)
def test_each_call_is_read_once_with_the_usage_that_was_served(load_logs, name):
    absent, uncounted = FILES[name]
    loaded = load(load_logs, name)
    read = [
        (
            call["feature"],
            call["model"],
            call["status"],
            None if call["service_tier"] in ("default", "standard") else call["service_tier"],
            *(call[column] or 0 for column in COUNTS.values()),
        )
        for call in loaded.calls
        if not call["response_cache"] and call["calls"] != 0
    ]
    served = [
        (
            feature,
            scenario.model,
            "error" if scenario.is_refused else "ok",
            scenario.tier,
            *(
                0 if count == "searches" and feature in uncounted else getattr(scenario, count)
                for count in COUNTS
            ),
        )
        for feature, scenario in SCENARIOS.items()
        if feature not in absent
    ]
    assert sorted(read) == sorted(served)
    assert set(loaded.kinds) <= {"duplicate"}


@pytest.mark.parametrize("name", [name for name in FILES if "langchain" not in name])
def test_litellms_cache_hit_and_its_own_ids_are_known(load_logs, name):
    calls = load(load_logs, name).calls
    assert [call["feature"] for call in calls if call["response_cache"]] == ["repeated"]
    providers_ids = {
        call["request_id"]
        for call in calls
        if call["calls"] != 0 and not call["is_logger_id"] and not call["response_cache"]
    }
    chats = {f"chatcmpl-Mock{number}" for number in range(1, 6)}
    assert providers_ids == chats | {"resp_Mock6", "resp_Mock7", "resp_Mock8"}


def test_searches_are_a_fee_only_where_nothing_counts_them(load_logs):
    def fees(*names):
        calls = load(load_logs, *names).calls
        return [(c["request_id"], float(c["logged_cost"])) for c in calls if c["calls"] == 0]

    assert fees("litellm/spend_logs.jsonl") == [("resp_Mock8#tools", 0.02)]
    assert fees("litellm/standard_payloads.jsonl") == []
    assert fees("litellm/spend_logs.jsonl", "litellm/standard_payloads.jsonl") == []
