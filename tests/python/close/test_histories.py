"""Random histories, against books kept in plain Python. LLM_LEDGER_STEPS sets their length, and
LLM_LEDGER_SEED picks another."""

import os
import random
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal

STEPS = int(os.environ.get("LLM_LEDGER_STEPS", 4))
SEED = int(os.environ.get("LLM_LEDGER_SEED", 6))
FIRST_MONTH = date(2023, 1, 1)


@dataclass(frozen=True)
class Call:
    at: datetime
    team: str
    tokens: int
    request_id: str

    @property
    def month(self):
        return self.at.date().replace(day=1)


class History:
    """Only what has been closed may expire, so every call ever made must stay in the books."""

    def __init__(self, books, dice):
        self.books, self.dice = books, dice
        self.files, self.expired, self.archived = {}, [], set()
        self.open_month, self.price = FIRST_MONTH, 1000
        self.numbers = iter(range(10**6))

    def calls(self, start, days, count):
        times = (timedelta(seconds=self.dice.randrange(days * 86400)) for _ in range(count))
        return [
            Call(
                datetime.combine(start, datetime.min.time()) + time,
                self.dice.choice(["a", "b", "c", ""]),
                self.dice.randrange(1, 10**5),
                self.dice.choice(["", f"request-{next(self.numbers)}"]),
            )
            for time in sorted(times)
        ]

    def new_name(self):
        return f"log-{next(self.numbers)}"

    def log(self, name):
        """A new file, which may span two months."""
        self.files[self.new_name()] = self.calls(self.open_month, 40, 6)

    def log_late(self, name):
        self.files[name] += self.calls(FIRST_MONTH, (self.open_month - FIRST_MONTH).days + 1, 2)

    def expire(self, name):
        if self.archived.issuperset(self.files[name]):
            self.expired += self.files.pop(name)

    def cut_head(self, name):
        while len(self.files[name]) > 1 and self.files[name][0] in self.archived:
            self.expired.append(self.files[name].pop(0))

    def rotate(self, name):
        if self.archived.issuperset(self.files[name]):
            self.expired += self.files[name]
        else:
            self.files[self.new_name()] = self.files[name]
        self.files[name] = self.calls(self.open_month, 20, 3)

    def rename(self, name):
        self.files[self.new_name()] = self.files.pop(name)

    def correct(self, name):
        held = [number for number, call in enumerate(self.files[name]) if call in self.archived]
        if len(held) > 2:
            number = self.dice.choice(held[:-1])
            call = self.files[name][number]
            self.files[name][number] = replace(call, tokens=call.tokens + 1)

    def reprice(self, name):
        self.price = self.dice.randrange(500, 1500)
        self.books.price(self.price)

    def share(self, name):
        driver = self.dice.choice(["calls", "tokens", "even"])
        self.books.seed("llm_shared_cost_rules", f"feature,driver\nchat,{driver}")

    def forget(self, name):
        self.books.forget()

    def step(self):
        self.log(None)
        self.log(None)
        events = [self.log_late, self.expire, self.cut_head, self.rotate, self.rename, self.correct]
        for name in list(self.files):
            self.dice.choice(events)(name)
        for event in self.dice.sample([self.reprice, self.share, self.forget], 2):
            event(None)
        self.log(None)
        for path in self.books.data.glob("calls/*"):
            path.unlink()
        for name, calls in self.files.items():
            rows = [f"{c.at}Z,flat,{c.team},chat,{c.tokens},0,{c.request_id}" for c in calls]
            header = "ts,model,team,feature,input_tokens,output_tokens,request_id"
            self.books.write(f"calls/{name}.csv", "\n".join([header, *rows]))
        late = [f"calls/{name}.csv,replaces" for name in self.files]
        self.books.seed("llm_late_files", "\n".join(["source_file,treatment", *late]))

    def every_call(self):
        return [*self.expired, *(call for calls in self.files.values() for call in calls)]

    def close(self):
        for _ in range(self.dice.choice([1, 1, 2])):
            month, self.open_month = (
                self.open_month,
                (self.open_month + timedelta(31)).replace(day=1),
            )
        self.books.close(f"{month:%Y-%m}")
        self.archived = {call for call in self.every_call() if call.month < self.open_month}

    def costs(self):
        costs = Counter()
        for call in self.every_call():
            costs[call.month] += Decimal(call.tokens * self.price) / 10**6
        return costs


def test_closed_months_never_change_and_the_journal_adds_up(books):
    history = History(books, random.Random(SEED))
    signed = []
    for step in range(STEPS):
        history.step()
        books.build()
        journal = books.journal()
        assert [line for line in journal if line[0] < history.open_month] == signed

        by_month = "select {}, sum({}) from {} group by all"
        posted = dict(books.query(by_month.format("service_month", "amount", "fct_llm__journal")))
        month = "date_trunc('month', cost_date)::date"
        incurred = dict(books.query(by_month.format(month, "cost", "fct_llm__costs")))
        assert posted == incurred == history.costs()

        charged = dict(
            books.query(by_month.format("posting_month", "amount", "rpt_llm__chargeback"))
        )
        exact = books.query(by_month.format("posting_month", "amount", "fct_llm__journal"))
        assert charged == {m: total.quantize(Decimal("0.01"), ROUND_HALF_UP) for m, total in exact}
        assert not books.query(
            "from rpt_llm__chargeback where abs(amount - journal_amount) >= 0.01"
        )

        if step < STEPS - 1 and (step < 2 or history.dice.random() < 0.7):
            history.close()
            signed = [line for line in journal if line[0] < history.open_month]
    assert history.expired and books.restatements()
