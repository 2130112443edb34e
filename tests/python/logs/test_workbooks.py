"""Tools' exports that were saved as workbooks. The rows are made up."""

import io

import openpyxl
import pytest

AT = "2026-08-20T10:00:00Z"
ROWS = {
    "litellm": {"startTime": AT, "model": "gpt-4.1", "prompt_tokens": 9, "completion_tokens": 1},
    "langfuse": {"id": "g", "type": "GENERATION", "startTime": AT, "model": "gpt-4.1"},
    "openrouter": {"created_at": AT, "model_permaslug": "qwen/qwen3-8b", "cost_total": 1}
    | {"tokens_prompt": 9, "tokens_completion": 1},
}


@pytest.mark.parametrize("folder", ROWS)
def test_a_hidden_sheet_of_calls_is_reported(load_logs, folder):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    hidden = book.create_sheet("July")
    hidden.sheet_state = "hidden"
    for sheet in book:
        sheet.append(list(ROWS[folder]))
        sheet.append(list(ROWS[folder].values()))
    book.save(saved)
    loaded = load_logs({f"{folder}/export.xlsx": saved.getvalue()})
    assert (len(loaded.calls), loaded.kinds) == (1, ["skipped_row"])
