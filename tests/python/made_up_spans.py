"""Made-up spans, as OTLP JSON."""

START = 1_787_220_000 * 10**9  # 2026-08-20 10:00 UTC
IN, OUT = "gen_ai.usage.input_tokens", "gen_ai.usage.output_tokens"
READ, WRITE = "gen_ai.usage.cache_read.input_tokens", "gen_ai.usage.cache_write.input_tokens"
TOTAL = "gen_ai.usage.total_tokens"
KIND, MODEL, ID = "gen_ai.operation.name", "gen_ai.request.model", "gen_ai.response.id"
CHAT = {KIND: "chat", MODEL: "m"}
AGENT = {KIND: "invoke_agent", MODEL: "m"}

_FIELDS = {bool: "boolValue", int: "intValue", float: "doubleValue", str: "stringValue"}


def listed(attributes):
    return [
        {"key": key, "value": {_FIELDS[type(value)]: str(value) if type(value) is int else value}}
        for key, value in attributes.items()
    ]


def span(attributes, at="01", under="", *, name="span", scope="app", resource=None, **fields):
    """One line of a collector's file, with one span whose id is `at`."""
    one = {"traceId": "aa", "spanId": at, "parentSpanId": under, "name": name}
    one |= {"startTimeUnixNano": str(START), "attributes": listed(attributes), **fields}
    return {
        "resourceSpans": [
            {
                "resource": {"attributes": listed(resource or {})},
                "scopeSpans": [{"scope": {"name": scope}, "spans": [one]}],
            }
        ]
    }


def chat(tokens_in, tokens_out, at="01", under="", more=None, **options):
    return span(CHAT | {IN: tokens_in, OUT: tokens_out} | (more or {}), at, under, **options)
