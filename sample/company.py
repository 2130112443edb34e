"""Who the made-up company is, what it runs, and what happens to it."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone

FIRST_DAY = date(2026, 9, 1)
LAST_DAY = date(2026, 12, 20)
LAST_BILLED_DAY = date(2026, 12, 18)

CACHE_SWITCHED_ON = date(2026, 9, 21)
UNTAGGED_TRIAL = (date(2026, 10, 13), date(2026, 10, 14))
RUNAWAY_STARTS = datetime(2026, 11, 11, 13, 20, tzinfo=UTC)
CAMPAIGN_STARTS = date(2026, 12, 1)

# Both offices' working hours fall inside one UTC day, and neither changes its clocks.
SHANGHAI = timezone(timedelta(hours=8))
SAO_PAULO = timezone(timedelta(hours=-3))

BIZ_LINES = {
    "support": "storefront",
    "marketing": "storefront",
    "sales": "wholesale",
    "localisation": "marketplace",
    "engineering": "corporate",
}

PROVIDERS = {
    "claude-haiku-4-5": "anthropic",
    "claude-opus-5": "anthropic",
    "claude-sonnet-5": "anthropic",
    "deepseek-v4-flash": "deepseek",
    "deepseek-v4-pro": "deepseek",
    "gemini-3-flash-preview": "google",
    "gemini-3.1-pro-preview": "google",
    "gpt-5.4": "openai",
    "gpt-5.4-mini": "openai",
}


@dataclass(frozen=True, kw_only=True)
class Workload:
    """A feature. Token counts are those of a typical call."""

    feature: str
    team: str
    model: str
    prefix_tokens: int  # the part of the prompt that every call shares, and a cache can hold
    fresh_tokens: int
    output_tokens: int
    weekend_share: float


@dataclass(frozen=True, kw_only=True)
class Assistant(Workload):
    """People use it, and it logs every call."""

    office: timezone
    users: int
    sessions_a_day: int
    operations_a_session: int
    calls_an_operation: int
    success_rate: float
    searches_a_call: int = 0


@dataclass(frozen=True, kw_only=True)
class Job(Workload):
    """It runs in the background, and logs one sum for each run."""

    utc_hours: range
    calls_a_day: int
    service_tier: str = ""
    api_key: str = ""


CODING_AGENT = Assistant(
    feature="coding_agent",
    team="engineering",
    model="claude-opus-5",
    prefix_tokens=48_000,
    fresh_tokens=7_000,
    output_tokens=2_200,
    weekend_share=0.2,
    office=SAO_PAULO,
    users=9,
    sessions_a_day=9,
    operations_a_session=2,
    calls_an_operation=4,
    success_rate=0.74,
)

ASSISTANTS = (
    CODING_AGENT,
    Assistant(
        feature="support_copilot",
        team="support",
        model="claude-sonnet-5",
        prefix_tokens=64_000,
        fresh_tokens=2_500,
        output_tokens=700,
        weekend_share=0.5,
        office=SHANGHAI,
        users=14,
        sessions_a_day=20,
        operations_a_session=3,
        calls_an_operation=1,
        success_rate=0.86,
    ),
    Assistant(
        feature="account_research",
        team="sales",
        model="gpt-5.4",
        prefix_tokens=9_000,
        fresh_tokens=38_000,
        output_tokens=4_000,
        weekend_share=0.0,
        office=SAO_PAULO,
        users=8,
        sessions_a_day=9,
        operations_a_session=2,
        calls_an_operation=2,
        success_rate=0.68,
        searches_a_call=2,
    ),
    Assistant(
        feature="copywriter",
        team="marketing",
        model="gemini-3.1-pro-preview",
        prefix_tokens=22_000,
        fresh_tokens=6_000,
        output_tokens=4_500,
        weekend_share=0.0,
        office=SHANGHAI,
        users=6,
        sessions_a_day=8,
        operations_a_session=3,
        calls_an_operation=1,
        success_rate=0.8,
    ),
)

JOBS = (
    Job(
        feature="ticket_triage",
        team="support",
        model="claude-haiku-4-5",
        prefix_tokens=5_200,
        fresh_tokens=900,
        output_tokens=160,
        weekend_share=0.55,
        utc_hours=range(0, 24, 4),
        calls_a_day=4_200,
    ),
    Job(
        feature="product_descriptions",
        team="marketing",
        model="gpt-5.4-mini",
        prefix_tokens=0,
        fresh_tokens=1_800,
        output_tokens=650,
        weekend_share=1.0,
        utc_hours=range(18, 19),
        calls_a_day=5_500,
        service_tier="batch",
    ),
    Job(
        feature="listing_translation",
        team="localisation",
        model="deepseek-v4-flash",
        prefix_tokens=1_500,
        fresh_tokens=1_100,
        output_tokens=1_000,
        weekend_share=0.7,
        utc_hours=range(0, 24, 3),
        calls_a_day=14_000,
    ),
    Job(
        feature="translation_review",
        team="localisation",
        model="deepseek-v4-pro",
        prefix_tokens=2_400,
        fresh_tokens=2_200,
        output_tokens=500,
        weekend_share=0.7,
        utc_hours=range(2, 14, 3),
        calls_a_day=1_500,
    ),
    # Logs no team: llm_owners finds it by its key.
    Job(
        feature="invoice_extraction",
        team="",
        model="gpt-5.4",
        prefix_tokens=0,
        fresh_tokens=5_500,
        output_tokens=450,
        weekend_share=0.1,
        utc_hours=range(12, 22, 5),
        calls_a_day=380,
        api_key="key-finance",
    ),
    # Serves every team: llm_shared_cost_rules splits it.
    Job(
        feature="knowledge_search",
        team="",
        model="gemini-3-flash-preview",
        prefix_tokens=1_200,
        fresh_tokens=4_800,
        output_tokens=350,
        weekend_share=0.25,
        utc_hours=range(1, 24, 6),
        calls_a_day=2_600,
    ),
    # Somebody's scripts, with no tag at all.
    Job(
        feature="",
        team="",
        model="gpt-5.4-mini",
        prefix_tokens=0,
        fresh_tokens=3_000,
        output_tokens=500,
        weekend_share=0.0,
        utc_hours=range(15, 16),
        calls_a_day=150,
    ),
)
