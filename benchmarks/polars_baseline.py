"""The script that a team would write instead: `polars_baseline.py CALLS OUTPUT`.

It drops duplicates, prices each call in floats, stores the calls, and sums them by day, user
and session. It checks nothing and allocates nothing. It prints its total.
"""

import sys
from pathlib import Path

import polars as pl

PRICES = Path(__file__).resolve().parents[1] / "seeds/book/llm_list_prices.csv"
RATES = ["input_per_mtok", "cache_read_per_mtok", "output_per_mtok"]


def scan(folder: Path) -> pl.LazyFrame:
    files = sorted(folder.iterdir())
    if files[0].suffix == ".parquet":
        return pl.scan_parquet(files)
    text = pl.scan_csv(files) if files[0].suffix == ".csv" else pl.scan_ndjson(files)
    return text.with_columns(pl.col("ts").str.to_datetime("%Y-%m-%d %H:%M:%S%.f%#z"))


def current_prices() -> pl.LazyFrame:
    is_plain = pl.all_horizontal(
        pl.col("service_tier", "region", "min_prompt_tokens", "valid_to").is_null()
    )
    return (
        pl.scan_csv(PRICES, infer_schema=False)
        .filter(is_plain, pl.col("provider").is_in(["openai", "anthropic"]))
        .select("model", pl.col(RATES).cast(pl.Float64) / 1e6)
    )


def main(folder: Path, output: Path) -> None:
    cost = (
        (pl.col("input_tokens") - pl.col("cached_tokens")) * pl.col("input_per_mtok")
        + pl.col("cached_tokens") * pl.col("cache_read_per_mtok")
        + pl.col("output_tokens") * pl.col("output_per_mtok")
    )
    calls = (
        scan(folder)
        .filter(pl.col("request_id").is_first_distinct())
        .join(current_prices(), on="model")
        .with_columns(cost=cost, day=pl.col("ts").dt.date())
        .drop(RATES)
        .collect()
    )
    calls.write_parquet(output / "calls.parquet", compression="snappy")
    sums = pl.col("cost", "input_tokens", "cached_tokens", "output_tokens").sum()
    for name, keys in {
        "daily": ["day", "team", "feature", "model"],
        "by_user": [pl.col("day").dt.truncate("1w"), "user_id"],
        "by_session": ["session_id"],
    }.items():
        summed = calls.lazy().group_by(keys).agg(sums, pl.len()).collect()
        summed.write_parquet(output / f"{name}.parquet", compression="snappy")
    print(calls["cost"].sum())


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
