"""What staging makes of the cells of a seed."""

from datetime import date, datetime
from decimal import Decimal

import pytest
from ledger import Ledger

NO_PRICE = "not a price such as 2.5, with at most 8 decimals"


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    ledger = Ledger(tmp_path_factory.mktemp("seeds"))
    ledger.seed(
        "llm_price_overrides",
        """
        model,provider,currency,input_per_mtok,valid_from
        a,Acme,usd,2.5e-1,2026/8/1 08:00+08
        b,acme,USD,"1,250",
        c,acme,USD,0.000000001,
        d,acme,USD,-1,
        e,acme,USD,1e999,
        f,acme,USD,1,2026-02-30
        """,
    )
    (ledger.project / "seeds/yours/llm_budgets.csv").write_text(
        'Name,scope,monthly_amount,valid_from\n007,Team,"1,200",2026/8/1\n'
        "008,team,1,2026-08-01 16:00\n"
    )
    ledger.dbt(
        "build",
        "--select",
        "+stg_llm__prices",
        "+stg_llm__budgets",
        "--indirect-selection",
        "empty",
    )
    return ledger


def test_a_price_is_exact_or_refused(ledger):
    rows = ledger.query(
        "select provider, currency, input_per_mtok, valid_from, problem from stg_llm__prices"
        " where is_override order by model"
    )
    assert rows[0] == ("acme", "USD", Decimal("0.25"), datetime(2026, 8, 1), None)
    assert [row[-1] for row in rows[1:]] == [
        *(
            f'input_per_mtok is "{cell}", {NO_PRICE}'
            for cell in ("1,250", "0.000000001", -1, "1e999")
        ),
        'valid_from is "2026-02-30", not a time such as 2026-08-01 16:00:00',
    ]


def test_a_header_in_other_letters_loses_no_digit(ledger):
    assert ledger.query(
        "select name, scope, monthly_amount, valid_from, problem from stg_llm__budgets order by 1"
    ) == [
        ("007", "team", 1200, date(2026, 8, 1), None),
        ("008", "team", 1, None, 'valid_from is "2026-08-01 16:00", not a date such as 2026-08-01'),
    ]
