"""A provider and a Langfuse on loopback. The prompt names the scenario whose usage is served."""

import gzip
import json
import re
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from scenarios import SCENARIOS

_CREATED = 1_790_000_000


def _chat(scenario, number):
    usage = {
        "prompt_tokens": scenario.input,
        "completion_tokens": scenario.output,
        "total_tokens": scenario.input + scenario.output,
        "prompt_tokens_details": {"cached_tokens": scenario.cached, "audio_tokens": 0},
        "completion_tokens_details": {"reasoning_tokens": scenario.reasoning, "audio_tokens": 0},
    }
    head = {"id": f"chatcmpl-Mock{number}", "created": _CREATED, "model": scenario.model}
    head["service_tier"] = scenario.tier or "default"
    said, end = {"role": "assistant", "content": "ok"}, {"index": 0, "finish_reason": "stop"}
    body = head | {
        "object": "chat.completion",
        "choices": [end | {"message": said}],
        "usage": usage,
    }
    chunk = head | {"object": "chat.completion.chunk"}
    return body, [
        chunk | {"choices": [{"index": 0, "delta": said}]},
        chunk | {"choices": [end | {"delta": {}}]},
        chunk | {"choices": [], "usage": usage},
    ]


def _response(scenario, number):
    said = {"type": "output_text", "text": "ok", "annotations": []}
    message = {"type": "message", "id": "msg_1", "role": "assistant", "content": [said]}
    search = {"type": "web_search_call", "id": "ws_1", "action": {"type": "search", "query": "q"}}
    output = [item | {"status": "completed"} for item in [search] * scenario.searches + [message]]
    return {
        "id": f"resp_Mock{number}",
        "object": "response",
        "created_at": _CREATED,
        "model": scenario.model,
        "status": "completed",
        "background": scenario.is_background,
        "output": output,
        "usage": {
            "input_tokens": scenario.input,
            "output_tokens": scenario.output,
            "total_tokens": scenario.input + scenario.output,
            "input_tokens_details": {"cached_tokens": scenario.cached},
            "output_tokens_details": {"reasoning_tokens": scenario.reasoning},
        },
    }, []


def _message(scenario, number):
    usage = {
        "input_tokens": scenario.input - scenario.cached - scenario.written,
        "cache_read_input_tokens": scenario.cached,
        "cache_creation_input_tokens": scenario.written,
        "cache_creation": {
            "ephemeral_5m_input_tokens": scenario.written - scenario.written_long,
            "ephemeral_1h_input_tokens": scenario.written_long,
        },
        "output_tokens": scenario.output,
        "service_tier": "standard",
    }
    if scenario.searches:
        usage["server_tool_use"] = {"web_search_requests": scenario.searches}
    head = {"id": f"msg_Mock{number}", "type": "message", "role": "assistant"}
    head["model"] = scenario.model
    end = {"stop_reason": "end_turn", "stop_sequence": None}
    last = {name: value for name, value in usage.items() if name.endswith(("tokens", "use"))}
    start = head | {"content": [], "usage": usage | {"output_tokens": 1}}
    return head | end | {"content": [{"type": "text", "text": "ok"}], "usage": usage}, [
        {"type": "message_start", "message": start},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": "ok"}},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": end, "usage": last},
        {"type": "message_stop"},
    ]


_APIS = {"chat": _chat, "responses": _response, "messages": _message}


def _observation(span):
    """The SDK's attributes under the names of Langfuse's API. No count is changed."""
    sent = {
        item.key: getattr(item.value, item.value.WhichOneof("value")) for item in span.attributes
    }
    own = {key.removeprefix("langfuse.observation."): value for key, value in sent.items()}
    costs = json.loads(own.get("cost_details", "{}"))
    return {
        "id": span.span_id.hex(),
        "traceId": span.trace_id.hex(),
        "parentObservationId": span.parent_span_id.hex() or None,
        "type": own["type"].upper(),
        "name": span.name,
        "startTime": datetime.fromtimestamp(span.start_time_unix_nano / 1e9, UTC).isoformat(),
        "level": own.get("level", "DEFAULT"),
        "model": own.get("model.name"),
        "modelParameters": json.loads(own.get("model.parameters", "{}")),
        "usageDetails": json.loads(own.get("usage_details", "{}")),
        "providedCostDetails": costs,
        "totalCost": costs.get("total"),
        "metadata": {
            key.removeprefix("metadata."): value
            for key, value in own.items()
            if key.startswith("metadata.")
        },
    }


class Services(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.numbers = count(1)
        self.stored = {}
        self.observations = []
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        found = self.server.stored.get(self.path.rpartition("/")[2])
        self._send(200 if found else 404, json.dumps(found or {}))

    def do_POST(self):
        sent = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path.endswith("/traces"):
            self._keep_spans(gzip.decompress(sent) if self.headers["Content-Encoding"] else sent)
        else:
            self._answer(SCENARIOS[re.search(r"scenario (\w+)", sent.decode())[1]])

    def _keep_spans(self, sent):
        for resource in ExportTraceServiceRequest.FromString(sent).resource_spans:
            for scope in resource.scope_spans:
                # Anthropic's SDK adds spans of its own, which only a real Langfuse can map.
                if "anthropic" not in scope.scope.name:
                    self.server.observations += map(_observation, scope.spans)
        self._send(200, "", "application/x-protobuf")

    def _answer(self, scenario):
        if scenario.is_refused:
            error = {"type": "rate_limit_error", "message": "Slow down"}
            return self._send(429, json.dumps({"type": "error", "error": error}))
        body, events = _APIS[scenario.api](scenario, next(self.server.numbers))
        self.server.stored[body["id"]] = body
        if scenario.is_background:
            body = body | {"status": "queued", "output": [], "usage": None}
        if not scenario.is_streamed:
            return self._send(200, json.dumps(body))
        lines = [
            f"event: {event['type']}\ndata: {json.dumps(event)}\n\n"
            if "type" in event
            else f"data: {json.dumps(event)}\n\n"
            for event in events
        ]
        lines += ["data: [DONE]\n\n"] * (scenario.api == "chat")
        self._send(200, "".join(lines), "text/event-stream")

    def _send(self, status, text, kind="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
