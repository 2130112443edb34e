"""The tools that a provider runs inside a call of OpenAI's shape, and bills apart."""

from llm_ledger.ingest.logs.fields import NOTHING, Call, Record, count, part, parts, warn

_WITH_A_FEE = ("file_search_call", "code_interpreter_call", "image_generation_call")


def searches(usage: Record, body: Record) -> int | None:
    if tool := part(part(body, "tool_usage"), "web_search"):
        return count(tool, "num_requests")
    if tools := part(
        usage, "server_tool_use", "server_tool_use_details", "server_side_tool_usage_details"
    ):
        return count(tools, "web_search_requests", "web_search_calls")
    # Opening a page and finding in it are free. Early responses name no action.
    actions = [
        part(item, "action").get("type", "search")
        for item in parts(body, "output")
        if item.get("type") == "web_search_call" and item.get("status") != "failed"
    ]
    return actions.count("search")


def drawing_usage(body: Record) -> Record:
    """A tool that did not run is there too, with counts of 0."""
    usage = part(part(body, "tool_usage"), "image_gen")
    return usage if count(usage, "total_tokens") or count(usage, "output_tokens") else NOTHING


def warn_of_unpriced_tools(call: Call, body: Record) -> None:
    if "output" not in body:
        return
    used = [item.get("type") for item in parts(body, "output") if item.get("status") != "failed"]
    for tool in _WITH_A_FEE:
        if tool in used and not (tool == "image_generation_call" and drawing_usage(body)):
            warn(call, "missing_usage", f"`{tool}` is billed apart, and is not priced")
