import csv
import io
from pathlib import Path

import pytest

from llm_ledger.ingest.bills.meters import model_of

BOOK = Path(__file__).parents[3] / "seeds/book"
ROW = {
    "BillingPeriodStart": "2026-08-01T00:00:00Z",
    "ChargePeriodStart": "2026-08-20 22:00:00",
    "ChargePeriodEnd": "2026-08-20 23:00:00",
    "BilledCost": 1,
    "BillingCurrency": "EUR",
    "ChargeCategory": "Usage",
    "ChargeClass": "NULL",
    "ChargeDescription": "Claude Sonnet 4.5 Input Tokens",
    "ServiceCategory": "AI and Machine Learning",
    "ServiceName": "Vertex AI",
    "x_SkuMeterName": "NULL",
}
AUGUST = {"ChargePeriodStart": "2026-08-01T00:00:00Z", "ChargePeriodEnd": "2026-09-01T00:00:00Z"}


def export(*rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(ROW))
    writer.writeheader()
    writer.writerows(ROW | row for row in rows)
    return text.getvalue()


def line(service, description, cost, **others):
    return {"ServiceName": service, "ChargeDescription": description, "BilledCost": cost} | others


def test_only_model_services_are_read_and_other_ai_lines_are_reported(read):
    rows = export(
        {},
        line("Amazon Bedrock", "Guardrail text units", 1),
        line("Claude Sonnet 4.5 (Amazon Bedrock Edition)", "Million Input Tokens Global", 1),
        line("Azure AI Services", "Azure OpenAI", 3, x_SkuMeterName="gpt 4.1 Inp glbl Tokens"),
        line("Vertex AI", "Gemini 2.5 Flash GA Text Input - Predictions", 4),
        line("Gemini API", "Generate content output token count gemini 2.5 pro short text", 5),
        line("Vertex AI", "Online Prediction N1 instance core", 6),
        line("Azure AI Services", "Speech to text", 7),
        line("Amazon Simple Queue Service", "requests", 8, ServiceCategory="Integration"),
    )
    bill = read("focus_bills", {"focus.csv": rows})
    assert bill.sums("amount", "provider", "model") == {
        ("vertex", "claude-sonnet-4-5"): 1,
        ("bedrock", None): 2,
        ("azure", "gpt-4.1"): 3,
        ("vertex", "gemini-2.5-flash"): 4,
        ("google", "gemini-2.5-pro"): 5,
    }
    assert bill.sums("amount", "period_start", "currency") == {("2026-08-20", "EUR"): 15}
    assert [detail.split(" are ")[0] for _, _, detail in bill.notices] == [
        "lines of Vertex AI",
        "lines of Azure AI Services",
    ]


def test_a_header_that_lost_its_capitals_is_read(read):
    bill = read("focus_bills", {"focus.csv": export({}).lower()})
    assert bill.sums("amount", "model", "currency") == {("claude-sonnet-4-5", "EUR"): 1}


def test_a_meter_in_doubt_takes_along_only_the_models_that_it_may_be_for(read):
    rows = export(
        {},
        line("Gemini API", "Gemini 3.1 Pro Text Output - Predictions", 10),
        line("Gemini API", "Gemini 2.5 Flash Live Text Input - Predictions", 100),
        line("Gemini API", "Gemini 2.5 Flash GA Text Input - Predictions", 2),
        line("Gemini API", "Gemini 3.0 / 3.1 Pro Text Input - Predictions", 3),
    )
    assert read("focus_bills", {"focus.csv": rows}).sums("amount", "provider", "model") == {
        ("vertex", "claude-sonnet-4-5"): 1,
        ("google", "gemini-2.5-flash"): 2,
        ("google", "(unknown)"): 113,
    }


def test_an_export_with_no_line_for_models_is_reported(read):
    queue = line("Amazon Simple Queue Service", "requests", 8, ServiceCategory="Integration")
    resold = line("Claude Platform", "units", 900, ServiceCategory="Other")
    bill = read("focus_bills", {"a.csv": export(queue), "b.csv": export(queue, resold)})
    assert [(name, kind, detail[:17]) for name, kind, detail in bill.notices] == [
        ("a.csv", "skipped_row", "none of its lines"),
        ("b.csv", "skipped_row", "lines of Claude P"),
    ]


@pytest.mark.parametrize("sign", [1, -1])
def test_lines_may_sum_to_more_than_a_trillion(read, sign):
    rows = export(*[{"BilledCost": f"{sign * 900_000_000_000}.25", "BillingCurrency": "IDR"}] * 3)
    bill = read("focus_bills", {"focus.csv": rows})
    assert bill.sums("amount", "currency") == {"IDR": sign * 2_700_000_000_000.75}
    assert all(abs(line["amount"]) < 10**12 for line in bill.lines)


def test_tax_and_corrections_fall_on_the_invoice_s_first_day_and_monthly_usage_on_the_month(read):
    rows = export(
        AUGUST | {"BilledCost": 100},
        AUGUST | {"BilledCost": 19, "ChargeCategory": "Tax"},
        {"BilledCost": -3, "ChargeClass": "Correction", "BillingPeriodStart": "2026-09-01"},
    )
    bill = read("focus_bills", {"focus.csv": rows})
    assert bill.sums("amount", "period", "period_start", "model") == {
        ("month", "2026-08-01", "claude-sonnet-4-5"): 100,
        ("day", "2026-08-01", None): 19,
        ("day", "2026-09-01", None): -3,
    }


@pytest.mark.parametrize("name", ["bill-0000{}.csv", "part_0_000{}.csv", "b00000000000{}.csv"])
def test_the_numbered_parts_of_an_export_add_up(read, name):
    files = {name.format(1): export({}), name.format(2): export({}), "again.csv": export({}, {})}
    bill = read("focus_bills", files)
    assert bill.sums("amount", "source_file") == {name.format(1): 2, "again.csv": 2}


@pytest.mark.parametrize(
    ("provider", "meter", "model"),
    [
        ("bedrock", "Claude 3.5 Sonnet v2 (Amazon Bedrock Edition)", None),
        ("vertex", "Claude 3.5 Sonnet v2 Input Tokens", "claude-3-5-sonnet"),
        ("google", "input token count gemini 3 flash text", "gemini-3-flash-preview"),
        ("google", "output token count gemini 3.1 pro short text", "gemini-3.1-pro-preview"),
        ("azure", "gpt-4o-mini-0718-Inp-glbl Tokens", "gpt-4o-mini"),
        ("azure", "5.4 pro Batch inp Dz 1M Tokens", "gpt-5.4-pro"),
        ("azure", "o1 1217 Outp Data Zone Tokens", "o1"),
        ("azure", "gpt-4o-rt-txt-1217 Outp glbl Tokens", None),
        ("azure", "gpt 4o 0513 Input global Tokens", None),  # priced apart from gpt-4o
        ("azure", "4.3 Inp Glbl Tokens", None),  # Grok
        ("vertex", "Gemini 2.5 Flash Lite Text Output - Predictions", "gemini-2.5-flash-lite"),
        ("vertex", "Gemini 2.5 Flash Live Text Input - Predictions", None),
    ],
)
def test_a_meter_names_a_listed_model_or_none(provider, meter, model, listed):
    assert model_of(provider, meter) == model
    assert model is None or (provider, model) in listed


@pytest.fixture(scope="module")
def listed():
    return {
        (row["provider"], row[column])
        for seed, column in (("llm_list_prices.csv", "model"), ("llm_model_aliases.csv", "alias"))
        for row in csv.DictReader((BOOK / seed).read_text("utf-8").splitlines())
    }
