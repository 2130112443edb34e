"""The made-up calls that the mock provider answers, and the usage that it reports for each."""

from dataclasses import dataclass

_MODELS = {"chat": "gpt-5.4", "responses": "gpt-5-mini", "messages": "claude-sonnet-4-6"}


@dataclass(frozen=True)
class Scenario:
    api: str  # `chat`, `responses` or `messages`
    input: int  # with all that was cached and written
    output: int  # with the reasoning
    cached: int = 0
    written: int = 0
    written_long: int = 0
    reasoning: int = 0
    searches: int = 0
    tier: str | None = None
    is_streamed: bool = False
    is_refused: bool = False
    is_background: bool = False
    # Asked a second time, which LiteLLM answers from its cache.
    is_repeated: bool = False
    retrievals: int = 0

    @property
    def model(self):
        return _MODELS[self.api]


SCENARIOS = {
    "chat": Scenario("chat", 10_001, 501, cached=8_000, reasoning=200),
    "chat_stream": Scenario("chat", 10_002, 502, cached=8_000, reasoning=200, is_streamed=True),
    "priority": Scenario("chat", 10_003, 503, cached=8_000, reasoning=200, tier="priority"),
    "flex": Scenario("chat", 10_004, 504, cached=8_000, reasoning=200, tier="flex"),
    "refused": Scenario("chat", 0, 0, is_refused=True),
    "repeated": Scenario("chat", 10_005, 505, is_repeated=True),
    "retrieved": Scenario("responses", 10_006, 506, cached=8_000, reasoning=200, retrievals=2),
    "background": Scenario("responses", 10_007, 507, is_background=True, retrievals=2),
    "searched": Scenario("responses", 10_008, 508, searches=2),
    "claude": Scenario("messages", 30_001, 601, cached=20_000, written=9_000, written_long=4_000),
    "claude_stream": Scenario(
        "messages", 30_002, 602, cached=20_000, written=9_000, is_streamed=True
    ),
    "claude_searched": Scenario("messages", 30_003, 603, searches=3),
}
