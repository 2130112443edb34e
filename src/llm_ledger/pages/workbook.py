"""The month's workbook. Figures are numbers with formats, and text is never a formula."""

import io
from collections.abc import Sequence
from datetime import date, datetime, time
from typing import Any

from xlsxwriter import Workbook

from llm_ledger.pages import sentences
from llm_ledger.pages.books import Books, Row
from llm_ledger.pages.wording import Wording

# Columns of the marts, each with the kind of cell that it needs. Text is the default.
CACHE = """calls:count input_tokens:count output_tokens:count prompt_hit_rate:rate
    response_hit_rate:rate no_cache_cost:money book_cost:money saving:money saving_rate:rate
    platform_saving:money effective_price:price"""
SUMMARY = f"""cost:money previous_cost:money cost_change:rate untagged_share:rate {CACHE}
    cumulative_saving:money cumulative_investment:money payback_progress:rate billed_cost:money
    variance:money variance_rate:rate uncovered_cost:money restated_later:money
    restatements_posted:money charged_amount:money"""
SHEETS = {
    "models": f"model {CACHE}",
    "teams": "name direct_cost:money cost:money share:rate calls:count previous_cost:money"
    " cost_change:rate",
    "chargeback": "team amount:cents restated_amount:money mode:term",
    "reconciliation": """provider model status:term billed_cost:money ledger_cost:money
        variance:money variance_rate:rate usage_variance:money price_variance:money cause:term
        accepted_amount:money uncovered_cost:money logged_cost:money billed_tokens:count
        logged_tokens:count""",
    "restatements": "posting_month:month service_month:month team feature provider model"
    " amount:money",
    "exclusions": "match_on:term value reason approved_by calls:count input_tokens:count"
    " output_tokens:count",
    "rules": "rule:term match_on:term value team driver:term period:term weight:price"
    " valid_from:day valid_to:day description",
    "prices": """provider model calls:count cost:money service_tier region time_band cache_mode
        thinking_mode min_prompt_tokens:count min_output_tokens:count currency
        input_per_mtok:price output_per_mtok:price
        cache_read_per_mtok:price cache_write_per_mtok:price cache_write_long_per_mtok:price
        response_hit_per_mtok:price response_write_per_mtok:price web_search_per_k:price
        input_audio_per_mtok:price output_audio_per_mtok:price cache_read_audio_per_mtok:price
        input_image_per_mtok:price output_image_per_mtok:price cache_read_image_per_mtok:price
        discount_rate:rate lowest_fx_rate:price highest_fx_rate:price valid_from:instant
        valid_to:instant as_of:day source price_id""",
}
NUMBER_FORMATS = {
    "count": "#,##0",
    "cents": "#,##0.00",
    "price": "#,##0.00######",
    "rate": "0.0%",
    "day": "yyyy-mm-dd",
    "month": "yyyy-mm",
    "instant": "yyyy-mm-dd hh:mm",
    "text": "@",
    "term": "@",
}
NAVY = "#16324f"
A4 = 9


def workbook(say: Wording, books: Books, month: Row) -> bytes:
    start = month.period_start
    rules = [
        rule
        for rule in books.rules
        if (rule.valid_from or date.min) <= month.period_end and start < (rule.valid_to or date.max)
    ]
    is_restated = month.restated_later is not None or month.restatements_posted is not None
    tables = {
        "models": books.models[start],
        "teams": books.month_teams[start],
        "chargeback": books.chargeback[start],
        "reconciliation": books.reconciliation[start],
        "restatements": books.restatements(start) if is_restated else [],
        "exclusions": books.exclusions[start],
        "rules": rules,
        "prices": books.prices[start],
    }
    totals = {
        "models": Row(**vars(month), model=say("column.total")),
        "teams": Row(**vars(month), name=say("column.total")),
        "chargeback": Row(team=say("column.total"), amount=month.charged_amount),
    }
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        # Dated by its data, not by the clock, so that a rebuild gives the same bytes.
        book.set_properties({"created": datetime.combine(month.data_through, time())})
        writer = _Writer(book, say)
        writer.summary(month)
        for name, rows in tables.items():
            writer.table(name, rows, totals.get(name))
    return content.getvalue()


def _columns(listed: str) -> list[tuple[str, str]]:
    parts = (column.partition(":") for column in listed.split())
    return [(name, kind or "text") for name, _, kind in parts]


class _Writer:
    def __init__(self, book: Any, say: Wording) -> None:
        self.book, self.say = book, say
        formats = NUMBER_FORMATS | {"money": "#,##0." + "0" * say.places}
        self.plain = {kind: book.add_format({"num_format": formats[kind]}) for kind in formats}
        self.bold = {
            kind: book.add_format({"num_format": formats[kind], "bold": True, "top": 1})
            for kind in formats
        }
        heading = {"bold": True, "font_color": "white", "bg_color": NAVY, "text_wrap": True}
        self.left = book.add_format(heading | {"valign": "vcenter"})
        self.right = book.add_format(heading | {"valign": "vcenter", "align": "right"})

    def summary(self, month: Row) -> None:
        say, book = self.say, self.book
        sheet = self._sheet("summary")
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, 40)
        sheet.set_column(1, 3, 20)
        title = say("monthly.title", month=say.date(month.period_start, "month"))
        sheet.write_string(0, 0, title, book.add_format({"bold": True, "font_size": 16}))
        notes = [
            sentences.conclusion(say, month),
            sentences.bills(say, month),
            *sentences.state_of_books(say, month),
            say("page.basis", currency=month.currency, timezone=month.timezone),
            *([say("page.sample")] if month.is_sample else []),
        ]
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        for line, note in enumerate(notes, 1):
            sheet.merge_range(line, 0, line, 3, "", wrapped)
            sheet.write_string(line, 0, note, wrapped)
            sheet.set_row(line, 16 * (len(note.encode()) // 100 + 1))
        for line, (name, kind) in enumerate(_columns(SUMMARY), len(notes) + 2):
            sheet.write_string(line, 0, say(f"column.{name}"))
            self._cell(sheet, line, 1, getattr(month, name), kind, self.plain)
        line += 2
        sheet.write_row(line, 0, say.words["workbook"]["signature_columns"], self.left)
        ruled = book.add_format({"bottom": 1})
        for offset, role in enumerate(say.words["workbook"]["signers"], 1):
            sheet.set_row(line + offset, 32)
            sheet.write_row(line + offset, 0, [role, None, None, None], ruled)

    def table(self, name: str, rows: Sequence[Row], total: Row | None) -> None:
        sheet, columns = self._sheet(name), _columns(SHEETS[name])
        if name == "prices" and rows:
            # A model has few of the many kinds of rate.
            columns = [
                one for one in columns if any(getattr(row, one[0]) is not None for row in rows)
            ]
        sheet.set_landscape()
        sheet.freeze_panes(1, 1)
        sheet.repeat_rows(0)
        sheet.set_row(0, 32)
        for place, (column, kind) in enumerate(columns):
            heading = self.left if kind in ("text", "term") else self.right
            sheet.write_string(0, place, self.say(f"column.{column}"), heading)
            values = [getattr(row, column) for row in rows]
            longest = max(
                (len(value.encode()) for value in values if isinstance(value, str)), default=0
            )
            sheet.set_column(place, place, min(max(longest + 2, 18), 60))
            for line, value in enumerate(values, 1):
                self._cell(sheet, line, place, value, kind, self.plain)
            if total and rows:
                value = getattr(total, column, None)
                self._cell(sheet, len(rows) + 1, place, value, kind, self.bold)
        if not rows:
            sheet.write_string(1, 0, self.say("workbook.none"))

    def _sheet(self, name: str) -> Any:
        sheet = self.book.add_worksheet(self.say(f"sheet.{name}"))
        sheet.set_paper(A4)
        sheet.fit_to_pages(1, 0)
        return sheet

    def _cell(
        self, sheet: Any, line: int, place: int, value: Any, kind: str, formats: dict[str, Any]
    ) -> None:
        if value is None:
            sheet.write_blank(line, place, None, formats[kind])
        elif kind == "term":
            sheet.write_string(line, place, self.say.term("term", value), formats[kind])
        elif isinstance(value, date):
            sheet.write_datetime(line, place, value, formats[kind])
        elif not isinstance(value, str):
            sheet.write_number(line, place, float(value), formats[kind])
        elif value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter would take this for its own rich text, and write it unescaped.
            sheet.write_rich_string(line, place, value[0], value[1], value[2:], formats[kind])
        else:
            sheet.write_string(line, place, value, formats[kind])
