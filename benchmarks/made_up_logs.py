"""Made-up call logs for the benchmarks, written by DuckDB so that large ones take seconds."""

from dataclasses import dataclass
from pathlib import Path

import duckdb

# Listed models with one flat price throughout, so that a plain script can price them too.
FLAT_MODELS = ("gpt-4o-mini", "gpt-4o", "gpt-4.1", "gpt-4.1-mini", "claude-haiku-4-5")
# Peak hours, a long-context threshold and price changes.
TIERED_MODELS = ("deepseek-v4-pro", "deepseek-v4-flash", "gemini-3.1-pro-preview", "gpt-5.4")
SHARED_FEATURE = "embeddings"


@dataclass(frozen=True)
class Traffic:
    """The shape of a log. The default is a file a day, with one call in 200 logged twice."""

    first_day: str = "2026-08-01"
    days: int = 90
    files: int = 90
    users: int = 50_000
    models: tuple[str, ...] = FLAT_MODELS
    has_ids: bool = True
    repeat_one_in: int = 200


_CALLS = """
with drawn as (
    select
        number,
        number // 5 as chat,
        (hash(chat, 'feature') % 1000 / 1000) ** 2 as feature_draw,
        (hash(chat, 'user') % 1000000 / 1000000) ** 2 as user_draw,
        hash(number, 'size') % 1000 / 1000 as size_draw,
        hash(number, 'cache') % 10 as cache_draw
    from range($first, $last) as numbers(number)
), calls as (
    select
        case when $has_ids then 'call_' || left(md5(number::text), 24) end as request_id,
        $first_day::date::timestamptz + to_microseconds(number * $gap) as ts,
        $models[(hash(chat, 'model') % len($models) + 1)::int] as model,
        case when feature_draw > 0.05 then 'team-' || floor(feature_draw * 12)::int end as team,
        case
            when feature_draw > 0.045 then 'feature-' || floor(feature_draw * 60)::int else $shared
        end as feature,
        'user-' || floor(user_draw * $users)::int as user_id,
        'chat-' || chat as session_id,
        (300 + size_draw ** 4 * 90000)::bigint as input_tokens,
        case when cache_draw < 5 then input_tokens // 2 else 0 end as cached_tokens,
        (10 + hash(number, 'output') % 1200)::bigint as output_tokens
    from drawn
)
select * from calls
union all
select * from calls where $has_ids and hash(request_id) % $repeat_one_in = 0
"""


def write_log(
    folder: Path, calls: int, format: str, traffic: Traffic | None = None, extra_files: int = 0
) -> None:
    """Write the files that `folder` lacks. Extra files carry on where the log ended."""
    traffic = traffic or Traffic()
    folder.mkdir(parents=True, exist_ok=True)
    calls_a_file = max(calls // traffic.files, 1)
    with duckdb.connect() as database:
        database.execute("set TimeZone = 'UTC'")
        for number in range(traffic.files + extra_files):
            path = folder / f"part-{number:05}.{format}"
            if path.exists():
                continue
            settings = {
                "first": number * calls_a_file,
                "last": (number + 1) * calls_a_file,
                "gap": traffic.days * 86_400_000_000 // (calls_a_file * traffic.files),
                "first_day": traffic.first_day,
                "models": list(traffic.models),
                "users": traffic.users,
                "shared": SHARED_FEATURE,
                "has_ids": traffic.has_ids,
                "repeat_one_in": traffic.repeat_one_in,
            }
            target = str(path).replace("'", "''")
            database.execute(f"copy ({_CALLS}) to '{target}'", settings)


def write_second_log(calls: Path, folder: Path) -> None:
    """One in 20 of a Parquet log's calls again, as responses with no id, half a second later."""
    folder.mkdir()
    for path in calls.iterdir():
        again = duckdb.read_parquet(str(path)).filter("hash(request_id) % 20 = 1")
        target = str(folder / f"{path.stem}.jsonl").replace("'", "''")
        again.query(
            "again",
            f"""copy (
                select ts + interval 500 millisecond as ts, {{
                    model: model,
                    usage: {{prompt_tokens: input_tokens, completion_tokens: output_tokens}}
                }} as response
                from again
            ) to '{target}'""",
        )
