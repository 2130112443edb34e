from decimal import Decimal

import pytest

from llm_ledger.ingest.bills.readers import bills, costs
from llm_ledger.ingest.logs.readers import calls


def cost_lines(*amounts, currency="EUR"):
    lines = [f'2026-08-03,gpu,"{amount}",{currency}' for amount in amounts]
    return "\n".join(["date,feature,amount,currency", *lines])


@pytest.mark.parametrize(
    ("amount", "currency"),
    [("€1.200", "EUR"), ("-1.200 €", "EUR"), ("EUR 1.200", "EUR"), ("R$ 1.200", "BRL")],
)
def test_a_point_in_euros_is_settled_by_its_column_or_rejected(read_file, amount, currency):
    (row, _), _ = read_file(costs, cost_lines(amount, "300", currency=currency))
    assert "reads two ways" in row["problem"]
    for other, expected in (("0,50", "1200"), ("0.50", "1.2")):
        (row, _), _ = read_file(costs, cost_lines(amount, other, currency=currency))
        assert abs(row["amount"]) == Decimal(expected)


@pytest.mark.parametrize(
    ("amount", "currency", "expected"),
    [
        ("1.200", "EUR", "1.2"),
        ("€1,200", "EUR", "1200"),
        ("€0.125", "eur", "0.125"),
        ("$1.200", "USD", "1.2"),
        ("$1,200", "CAD", "1200"),
        ("$7", "MXN", "7"),
        ("A$7", "AUD", "7"),
        ("NT$7", "TWD", "7"),
        ("￥7", "CNY", "7"),
        ("¥7", "JPY", "7"),
        ("RMB 7", "CNY", "7"),
        ("$7 USD", " usd", "7"),
        ("999999999999.99", "IDR", "999999999999.99"),
    ],
)
def test_an_amount_that_suits_its_currency(read_file, amount, currency, expected):
    (row,), _ = read_file(costs, cost_lines(amount, currency=currency))
    assert (row["amount"], row.get("problem")) == (Decimal(expected), None)


@pytest.mark.parametrize(
    ("amount", "currency"),
    [("¥7000", "USD"), ("$7", "EUR"), ("US$7", "CAD"), ("7 EUR", "USD"), ("7元", "JPY")],
)
def test_a_sign_of_another_currency_is_rejected(read_file, amount, currency):
    (bad, good), _ = read_file(costs, cost_lines(amount, "7", currency=currency))
    assert bad["problem"].startswith(f"amount: '{amount}' is not in '{currency}'")
    assert good["problem"] is None


def test_a_logged_cost_is_in_dollars(read_file):
    call = {"ts": "2026-08-03", "model": "m", "input_tokens": 1, "output_tokens": 1}
    records = [call | {"logged_cost": cost} for cost in ("¥3", "$3", 3)]
    for rows in (read_file(calls, records)[0], map(calls.generic_fields, records)):
        assert [bool(row.get("problem")) for row in rows] == [True, False, False]


def test_a_logged_cost_in_a_large_json_file_is_exact(read_file, large_file_routes):
    line = '{"ts": "2026-08-03", "model": "m", "input_tokens": 0, "output_tokens": 0, '
    for cost in ("123456.123456789012", "999.123456789012"):
        (row,), _ = read_file(calls, f'{line}"logged_cost": {cost}}}')
        assert row["logged_cost"] == Decimal(cost)


def test_a_trillion_is_too_much_for_one_line(read_file):
    (row,), _ = read_file(costs, cost_lines("1,000,000,000,000"))
    assert "is a trillion or more" in row["problem"]


@pytest.mark.parametrize("module", [bills, costs])
def test_a_date_outside_its_month_is_rejected(read_file, module):
    months = ["2026-07", "2025-08", "Aug-26", "", *["August"] * (module is costs)]
    lines = [f"2026-08-03,{month},a,gpu,1,USD" for month in months]
    rows, _ = read_file(module, "\n".join(["date,month,provider,feature,amount,currency", *lines]))
    assert [row["problem"] for row in rows] == [
        "date: 2026-08-03 is not in its month, 2026-07",
        "date: 2026-08-03 is not in its month, 2025-08",
        *[None] * (len(months) - 2),
    ]


def test_a_bills_line_in_an_unknown_time_zone_is_rejected(read_file):
    line = {"date": "2026-08-03", "provider": "openai", "amount": 1, "currency": "USD"}
    zones = ["Pacific Time", " asia/shanghai", "UTC+8", "", None]
    rows, _ = read_file(bills, [line | {"timezone": zone} for zone in zones])
    assert [row["problem"] for row in rows] == [
        "timezone: 'Pacific Time' is not a time zone such as Asia/Shanghai",
        *[None] * 4,
    ]


def test_a_point_after_a_pesos_sign_is_rejected(read_file):
    rows, _ = read_file(costs, cost_lines("$1.200", "$1200", "$1.20", currency="CLP"))
    assert "reads two ways in CLP" in rows[0]["problem"]
    assert [row["amount"] for row in rows[1:]] == [1200, Decimal("1.2")]
