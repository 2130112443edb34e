"""Made-up logs that were closed before readers said who made an id."""

import json
import shutil
from base64 import b64encode

import pyarrow as pa

from llm_ledger.ingest import one_file
from llm_ledger.ingest.privacy import screened

GATEWAYS_ID = "0b1c2d3e-4f50-4617-8293-a4b5c6d7e8f9"
WRAPPED = "resp_" + b64encode(b"litellm:custom_llm_provider:acme;response_id:resp_one").decode()


def gateway(request_id, at, tokens):
    row = {"request_id": request_id, "call_type": "acompletion", "startTime": f"2026-{at}Z"}
    counts = {"prompt_tokens": tokens, "completion_tokens": 0}
    return json.dumps(row | counts | {"model": "flat", "spend": tokens / 1000})


def as_read_earlier(batch):
    columns = batch.to_pydict()
    columns["is_logger_id"] = [None] * len(batch)
    columns["request_id"] = [WRAPPED if id_ == "resp_one" else id_ for id_ in columns["request_id"]]
    return screened(pa.RecordBatch.from_pydict(columns, batch.schema))


def test_calls_that_are_read_anew_count_once_and_stay_so_when_their_logs_go(books, monkeypatch):
    july = [gateway(WRAPPED, "07-03T10:00:00", 1000), gateway(GATEWAYS_ID, "07-04T10:00:00", 2000)]
    app = "ts,model,request_id,input_tokens,output_tokens\n2026-07-04T10:00:01Z,flat,app,2000,0"
    books.write("litellm/july.jsonl", "\n".join(july))
    books.write("calls/july.csv", app)
    with monkeypatch.context() as earlier:
        earlier.setattr(one_file, "screened", as_read_earlier)
        books.build()
        books.close("2026-07")

    books.forget()
    books.write(
        "litellm/july.jsonl", "\n".join([gateway("chatcmpl-3", "08-01T10:00:00", 0), *july])
    )
    books.build()
    assert books.restatements() == [("08", "07", "(unknown)", -2)]
    assert books.query("select 1 from rpt_llm__data_issues where kind = 'late_rows'") == []
    books.close("2026-08")
    journal = books.journal()

    shutil.rmtree(books.data / "litellm")
    shutil.rmtree(books.data / "calls")
    books.build()
    assert books.journal() == journal
