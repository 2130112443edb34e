"""The four shapes that every reader maps its files into.

A reader parses and renames. Trimming, vocabularies, row checks, time zones and prices are
left to SQL, so that they apply alike to files and to warehouse tables.
"""

import pyarrow as pa

AMOUNT = pa.decimal128(24, 12)

# Where the row came from, and why it could not be read, if it could not. A row with a
# `problem` is rejected and listed, so the text names the field and the value.
_EVIDENCE = [("source_row", pa.int64()), ("problem", pa.string())]

CALL_TEXTS = (
    "request_id",
    "provider",
    "model",
    "service_tier",
    "region",
    "cache_mode",  # `explicit` where a provider prices a requested cache apart
    "thinking_mode",  # `on` or `off`; blank is `on` when there are reasoning tokens
    "team",
    "biz_line",
    "feature",
    "user_id",
    "session_id",
    "operation_id",
    "api_key",
    "status",  # `ok` or `error`
    "response_cache",  # `hit`, `write` or `gateway_hit`
    "cache_owner",  # `own` or `platform`
)

# Input includes everything cached, written, heard and seen; output everything thought and drawn.
CALL_COUNTS = (
    "calls",
    "input_tokens",
    "cached_tokens",
    "cache_write_tokens",
    "cache_write_long_tokens",
    "input_audio_tokens",
    "cached_audio_tokens",  # part of both cached_tokens and input_audio_tokens
    "input_image_tokens",
    "cached_image_tokens",  # part of both cached_tokens and input_image_tokens
    "output_tokens",
    "reasoning_tokens",
    "output_audio_tokens",
    "output_image_tokens",
    "web_searches",
)

CALLS = pa.schema(
    [
        *_EVIDENCE,
        # Read with `clock`: `utc` is an instant, `local` had no offset, `date` had no hour.
        ("logged_at", pa.timestamp("us")),
        ("clock", pa.string()),
        *((name, pa.string()) for name in CALL_TEXTS),
        *((name, pa.int64()) for name in CALL_COUNTS),
        ("deployment", pa.string()),  # the logged name, where the logger also knew the model
        ("is_logger_id", pa.bool_()),  # the logging tool made the request_id, not the provider
        ("is_sum", pa.bool_()),  # of several calls, and the log does not say how many
        ("logged_cost", AMOUNT),  # USD, as the logger reckoned it: booked only with no usage
        ("charged_cost", AMOUNT),  # USD, written by the biller itself: booked
    ]
)

BILLS = pa.schema(
    [
        *_EVIDENCE,
        ("provider", pa.string()),
        ("model", pa.string()),
        ("period", pa.string()),  # `day` or `month`
        ("period_start", pa.date32()),
        ("timezone", pa.string()),  # an IANA name; null is llm_timezone
        ("amount", AMOUNT),  # null on a line that only counts tokens
        ("currency", pa.string()),
        ("input_tokens", pa.int64()),
        ("output_tokens", pa.int64()),
    ]
)

COSTS = pa.schema(
    [
        *_EVIDENCE,
        ("cost_date", pa.date32()),
        ("amount", AMOUNT),
        ("currency", pa.string()),
        ("feature", pa.string()),
        ("team", pa.string()),
        ("provider", pa.string()),
        ("description", pa.string()),
    ]
)

OUTCOMES = pa.schema([*_EVIDENCE, ("session_id", pa.string()), ("success", pa.bool_())])

SHAPES = {"calls": CALLS, "bills": BILLS, "costs": COSTS, "outcomes": OUTCOMES}
