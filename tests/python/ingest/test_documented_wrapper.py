import re
from pathlib import Path
from types import SimpleNamespace as Object

import pytest

PAGE = Path(__file__).parents[3] / "docs" / "call-log.md"


def test_the_wrapper_in_the_docs_writes_a_log_that_is_read(folder):
    code = {}
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1], code)
    code["LOG"] = folder.data / "calls"
    usage = Object(
        input_tokens=10,
        cache_read_input_tokens=900,
        cache_creation_input_tokens=90,
        cache_creation=Object(ephemeral_1h_input_tokens=40),
        server_tool_use=None,
        service_tier="standard",
        output_tokens=5,
    )
    replies = [Object(id="msg_1", model="m", usage=usage)]
    client = Object(messages=Object(create=lambda **request: replies.pop()))

    code["create_message"](client, tags={"team": "a"}, model="m")
    with pytest.raises(IndexError):
        code["create_message"](client, tags={"team": "b"}, model="m")

    assert folder.issues() == {}
    assert folder.query("""
        select team, status, clock, input_tokens, cached_tokens, cache_write_long_tokens, problem
        from raw.r_calls order by team
    """) == [("a", "ok", "utc", 1000, 900, 40, None), ("b", "error", "utc", None, None, None, None)]
