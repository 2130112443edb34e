"""The comparison with LiteLLM's prices, on a made-up book and a made-up file."""

import json
import sys
from datetime import date

import pytest

from llm_ledger.price_book import comparison
from llm_ledger.price_book.comparison import compare
from llm_ledger.price_book.litellm_file import installed_file

BOOK = """\
provider,model,service_tier,region,min_prompt_tokens,currency,valid_to,\
input_per_mtok,output_per_mtok,web_search_per_k,as_of,source
openai,m,,,,USD,,2,10,,2027-01-01,made up
openai,m,,eu,,USD,,2.2,11,,2027-01-01,made up
openai,m,batch,,,USD,,1,5,,2027-01-01,made up
openai,ended,,,,USD,2026-01-01,2,10,,2027-01-01,made up
openai,gpt-4.1,,,,USD,,2,10,10,2027-01-01,made up
vertex,m,,,,USD,,2,10,,2027-01-01,made up
"""
SAME = {"litellm_provider": "openai", "input_cost_per_token": 2e-6, "output_cost_per_token": 1e-5}


@pytest.fixture
def compared(tmp_path):
    (tmp_path / "llm_list_prices.csv").write_text(BOOK)
    (tmp_path / "llm_model_aliases.csv").write_text("alias,provider,model,region\nm-1,openai,m,\n")

    def run(entries):
        (tmp_path / "theirs.json").write_text(json.dumps(entries))
        printed = compare(tmp_path, tmp_path / "theirs.json", date(2027, 3, 10))
        return [line.strip() for line in printed.splitlines()]

    return run


def test_the_same_prices_under_other_names_are_no_difference(compared):
    (title,) = compared(
        {
            "sample_spec": {"litellm_provider": "one of many", "input_cost_per_token": 0},
            "m": SAME | {"input_cost_per_token_batches": 1e-6},
            "openai/m-1": SAME | {"regional_processing_uplift_multiplier_eu": 1.1},
            "vertex_ai/m": SAME | {"litellm_provider": "vertex_ai-language-models"},
            "elsewhere/m": SAME | {"litellm_provider": "elsewhere"},
            "by-the-second": {"litellm_provider": "openai", "input_cost_per_second": 1},
        }
    )
    assert title.endswith("0 open, 0 settled.")


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"output_cost_per_token": 1.2e-5}, "openai m: output 10 vs 12"),
        ({"cache_read_input_token_cost": 2e-7}, "openai m: cache_read none vs 0.2"),
        ({"input_cost_per_token_batches": 1.5e-6}, "openai m: input 1 vs 1.5 (batch)"),
        ({"input_cost_per_token_above_272k_tokens": 4e-6}, "openai m: input 2 vs 4 (from 272001)"),
        (
            {"tiered_pricing": [{"range": [32000, 64000], "input_cost_per_token": 3e-6}]},
            "openai m: input 2 vs 3 (from 32001)",
        ),
        ({"fedramp_uplift_multiplier": 1.1}, "openai m: input 2 vs 2.2 (fedramp)"),
        ({"input_cost_per_token_flex": 1e-6}, "openai: the book lacks the flex tier: m"),
        (
            {
                "scheduled_pricing": [
                    {"effective_at": "2027-03-01T08:00:00Z", "input_cost_per_token": 3e-6},
                    {"effective_at": "2027-04-01T08:00:00Z", "input_cost_per_token": 4e-6},
                ]
            },
            "openai m: input 2 vs 3",
        ),
    ],
)
def test_a_difference_is_one_line(compared, fields, line):
    assert compared({"m": SAME | fields})[1:] == [line]


def test_missing_ids_share_a_line(compared):
    lines = compared(dict.fromkeys(["ended", *"abcdfg"], SAME))
    assert lines[1:] == ["openai: the book lacks this id: a, b, c, d, ended, and 2 more"]


def test_a_settled_difference_is_only_counted_until_it_changes(compared):
    def with_fee(fee):
        fees = {"search_context_cost_per_query": {"search_context_size_medium": fee}}
        return compared({"gpt-4.1": SAME | fees})

    (title,) = with_fee(0.025)
    assert title.endswith("0 open, 1 settled.")
    assert with_fee(0.03)[1:] == ["openai gpt-4.1: web_search 10 vs 30"]


@pytest.mark.parametrize("entries", [[], {}, {"m": 1}, {"m": SAME | {"input_cost_per_token": "x"}}])
def test_another_kind_of_file_is_refused_by_name(compared, entries):
    with pytest.raises(ValueError, match=r"theirs\.json .* LiteLLM's price file"):
        compared(entries)


def test_the_installed_file_is_found_without_an_import(tmp_path, monkeypatch):
    (tmp_path / "litellm").mkdir()
    (tmp_path / "litellm/__init__.py").write_text("raise SystemExit('imported')")
    monkeypatch.delitem(sys.modules, "litellm", raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    assert installed_file() == tmp_path / "litellm/model_prices_and_context_window_backup.json"


def test_with_no_file_one_line_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr(comparison, "installed_file", lambda: None)
    (line,) = compare(tmp_path).splitlines()
    assert "--litellm-prices" in line
