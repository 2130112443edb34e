import duckdb
import pyarrow.parquet as pq

from llm_ledger.schema import SHAPES


def test_a_close_keeps_every_column_of_the_inputs(books):
    books.write("calls/log.csv", "ts,model,input_tokens,output_tokens\n2026-07-10,flat,1000,0")
    books.build()
    books.close("2026-07")
    for name in ("calls", "costs", "bills"):
        stored = pq.read_schema(next(books.closed.glob(f"2026-07/{name}/*.parquet"))).names
        assert set(stored) - {"is_own_call"} == {"part_id", "source_file", *SHAPES[name].names}


def test_calls_from_a_table_are_closed_and_outlive_its_retention(books):
    def execute(sql):
        with duckdb.connect(books.database) as database:
            database.execute(sql)

    books.vars |= {"llm_calls_relation": "main.gateway", "llm_timezone": "Asia/Tokyo"}
    books.parse()
    execute("""
        create table gateway as
        select ts::timestamptz as ts, 'flat' as model, 'a' as team, input_tokens, 0 as output_tokens
        from (values
            ('2026-07-01 10:00Z', 1000), ('2026-07-10 10:00Z', 2000), ('2026-07-10 11:00Z', 4000),
            ('2026-07-20 10:00Z', 8000), ('2026-07-31 14:59Z', 16000), ('2026-07-31 15:00Z', 32000)
        ) as calls(ts, input_tokens)
    """)
    books.build()
    assert "Closed 2026-07: USD 31.00" in books.close("2026-07")
    execute("""
        delete from gateway where ts < '2026-07-10 10:30Z' or input_tokens = 32000;
        update gateway set input_tokens = 72000 where input_tokens = 8000
    """)
    assert "main.gateway,<adds or replaces>" in books.build(fails=True)
    books.seed("llm_late_files", "source_file,treatment\nmain.gateway,replaces")
    books.build()
    assert books.restatements() == [("08", "07", "a", 64)]
    assert books.query("select count(*), sum(cost) from fct_llm__calls") == [(5, 95)]
