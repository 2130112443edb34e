"""The made-up company's calls, day by day."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from random import Random

import company
from company import Assistant, Job, Workload

WEEKDAY_LOADS = (1.04, 1.08, 1.03, 0.99, 0.86)
GROWTH_A_DAY = 0.002
FAILURE_RATE = 0.006


@dataclass(frozen=True, kw_only=True)
class Call:
    """A row of the call log."""

    ts: datetime
    request_id: str = ""
    model: str
    service_tier: str = ""
    team: str
    feature: str
    user_id: str = ""
    session_id: str = ""
    operation_id: str = ""
    api_key: str = ""
    status: str = "ok"
    calls: int = 1
    input_tokens: int = 0
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0
    web_searches: int = 0


class Traffic:
    """Every call from the first day to the last, and how each session ended."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.logged: list[Call] = []
        self.summed: list[Call] = []
        self.outcomes: dict[str, bool] = {}
        for day in days():
            for assistant in company.ASSISTANTS:
                for _ in range(self._near(assistant.sessions_a_day * _load(assistant, day), 0.08)):
                    self._add_session(assistant, day)
            for job in company.JOBS:
                self.summed.extend(self._runs(job, day))
        self._add_runaway()

    def _near(self, typical: float, spread: float) -> int:
        return round(typical * self.random.uniform(1 - spread, 1 + spread))

    def _new_session(self, success: bool) -> str:
        session_id = f"s{len(self.outcomes) + 1:04}"
        self.outcomes[session_id] = success
        return session_id

    def _request(
        self, assistant: Assistant, moment: datetime, user_id: str, session_id: str, operation: int
    ) -> Call:
        return Call(
            ts=moment,
            request_id=f"r{len(self.logged) + 1:05}",
            model=assistant.model,
            team=assistant.team,
            feature=assistant.feature,
            user_id=user_id,
            session_id=session_id,
            operation_id=f"{session_id}-{operation}",
        )

    def _add_session(self, assistant: Assistant, day: date) -> None:
        """Each call sends the conversation so far, which the call before it left in the cache."""
        random = self.random
        session_id = self._new_session(random.random() < assistant.success_rate)
        user_id = f"{assistant.team}-{int(random.random() * assistant.users) + 1:02}"
        moment = datetime.combine(day, time(9), assistant.office)
        moment += timedelta(seconds=int(random.random() * 9 * 3600))
        prompt = assistant.prefix_tokens
        in_cache = prompt if random.random() < 0.6 else 0
        for operation in range(self._near(assistant.operations_a_session, 0.35)):
            answered = 0
            while answered < assistant.calls_an_operation:
                moment += timedelta(seconds=self._near(70, 0.8))
                call = self._request(assistant, moment, user_id, session_id, operation + 1)
                if random.random() < FAILURE_RATE:
                    self.logged.append(replace(call, status="error"))
                    continue
                prompt += self._near(assistant.fresh_tokens, 0.5)
                call = replace(
                    call,
                    input_tokens=prompt,
                    output_tokens=self._near(assistant.output_tokens, 0.6),
                    web_searches=self._near(assistant.searches_a_call, 0.9),
                )
                self.logged.append(_with_cache(call, hits=in_cache, misses=prompt - in_cache))
                in_cache = prompt
                answered += 1

    def _add_runaway(self) -> None:
        """An agent retries a failing test for hours, and rewrites its prompt past any cache."""
        agent = company.CODING_AGENT
        session_id = self._new_session(success=False)
        moment = company.RUNAWAY_STARTS.astimezone(agent.office)
        for step in range(420):
            moment += timedelta(seconds=self._near(75, 0.4))
            self.logged.append(
                replace(
                    self._request(agent, moment, "engineering-07", session_id, operation=1),
                    input_tokens=self._near(min(60_000 + 4_000 * step, 185_000), 0.03),
                    output_tokens=self._near(agent.output_tokens, 0.6),
                )
            )

    def _runs(self, job: Job, day: date) -> Iterator[Call]:
        calls_today = self._near(job.calls_a_day * _load(job, day), 0.05)
        for hour in job.utc_hours if calls_today else ():
            calls = self._near(calls_today / len(job.utc_hours), 0.1)
            prefixes = calls * job.prefix_tokens
            hits = self._near(calls * 0.93, 0.03) * job.prefix_tokens
            call = Call(
                ts=datetime.combine(day, time(hour), UTC),
                model=job.model,
                service_tier=job.service_tier,
                team=job.team,
                feature=job.feature,
                api_key=job.api_key,
                calls=calls,
                input_tokens=prefixes + self._near(calls * job.fresh_tokens, 0.04),
                output_tokens=self._near(calls * job.output_tokens, 0.04),
            )
            yield _with_cache(call, hits=hits, misses=prefixes - hits)


def days() -> list[date]:
    """The days that the sample spans."""
    count = (company.LAST_DAY - company.FIRST_DAY).days + 1
    return [company.FIRST_DAY + timedelta(days=number) for number in range(count)]


def _load(workload: Workload, day: date) -> float:
    """How busy a feature is on a day, against an average weekday at the start."""
    load = WEEKDAY_LOADS[day.weekday()] if day.weekday() < 5 else workload.weekend_share
    if workload.team == "marketing" and day >= company.CAMPAIGN_STARTS:
        load *= 1.25
    if not workload.feature and day in company.UNTAGGED_TRIAL:
        load *= 14
    return load * (1 + GROWTH_A_DAY * (day - company.FIRST_DAY).days)


def _with_cache(call: Call, hits: int, misses: int) -> Call:
    """Anthropic caches only when asked, and charges for writes. The others cache by themselves."""
    if company.PROVIDERS[call.model] != "anthropic":
        return replace(call, cached_tokens=hits)
    if call.ts.date() < company.CACHE_SWITCHED_ON:
        return call
    return replace(call, cached_tokens=hits, cache_write_tokens=misses)
