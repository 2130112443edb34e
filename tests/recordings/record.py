"""Runs LiteLLM and Langfuse against the mock services, and saves what they log. See README.md."""

import asyncio
import json
import os
from contextlib import suppress
from pathlib import Path

from mock_services import Services
from scenarios import SCENARIOS

HERE = Path(__file__).parent
SERVICES = Services()
KEY = "made-up"
# LiteLLM reads these as it is imported. They keep it from fetching anything.
os.environ |= {
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_LOCAL_AUTOROUTER_PRESETS": "True",
    "LITELLM_LOCAL_BLOG_POSTS": "True",
    "LITELLM_LOCAL_POLICY_TEMPLATES": "True",
    "LITELLM_MODE": "PRODUCTION",
    "HF_HUB_OFFLINE": "1",
    "LANGSMITH_TRACING": "false",
    "LANGFUSE_HOST": SERVICES.url,
    "LANGFUSE_BASE_URL": SERVICES.url,
    "LANGFUSE_PUBLIC_KEY": KEY,
    "LANGFUSE_SECRET_KEY": KEY,
}

import anthropic  # noqa: E402
import langfuse  # noqa: E402
import litellm  # noqa: E402
import openai  # noqa: E402
from langchain_anthropic import ChatAnthropic  # noqa: E402
from langchain_openai import ChatOpenAI  # noqa: E402
from langfuse.langchain import CallbackHandler  # noqa: E402
from litellm.integrations.custom_logger import CustomLogger  # noqa: E402
from litellm.proxy.spend_tracking.spend_tracking_utils import get_logging_payload  # noqa: E402

# A model's whole price entry, and stack traces with this machine's paths.
_LEFT_OUT = ("model_map_value", "traceback")


class Payloads(CustomLogger):
    def __init__(self):
        super().__init__()
        self.standard, self.spend = [], []

    async def async_log_success_event(self, kwargs, response_obj, start_time, end_time):
        self.standard.append(kwargs["standard_logging_object"])
        row = get_logging_payload(kwargs, response_obj, start_time, end_time)
        self.spend.append(row | {"metadata": json.loads(row["metadata"])})

    async def async_log_failure_event(self, kwargs, response_obj, start_time, end_time):
        self.standard.append(kwargs["standard_logging_object"])


async def ask_litellm(name, scenario):
    provider = "anthropic" if scenario.api == "messages" else "openai"
    route = {"api_base": SERVICES.url, "api_key": KEY}
    tags = {"tags": [f"feature:{name}"], "requester_metadata": {"feature": name}}
    request = route | {"model": f"{provider}/{scenario.model}", "max_retries": 0}
    if scenario.api == "responses":
        request |= {"input": f"scenario {name}", "background": scenario.is_background}
        request["tools"] = [{"type": "web_search"}] * bool(scenario.searches)
        made = await litellm.aresponses(**request, litellm_metadata=dict(tags))
        for _ in range(scenario.retrievals):
            await litellm.aget_responses(made.id, **route, litellm_metadata=dict(tags))
        return
    request["messages"] = [{"role": "user", "content": f"scenario {name}"}]
    if scenario.tier:
        request["service_tier"] = scenario.tier
    if scenario.is_streamed:
        request |= {"stream": True, "stream_options": {"include_usage": True}}
    for _ in range(1 + scenario.is_repeated):
        reply = await litellm.acompletion(**request, metadata=dict(tags))
        if scenario.is_streamed:
            async for _ in reply:
                pass
        await asyncio.sleep(0.3)  # it logs and caches in the background


async def record_litellm():
    payloads = Payloads()
    litellm.telemetry = False
    litellm.disable_hf_tokenizer_download = True
    litellm.cache = litellm.Cache(supported_call_types=["acompletion"])
    litellm.callbacks = [payloads]
    litellm.success_callback, litellm.failure_callback = ["langfuse"], ["langfuse"]
    for name, scenario in SCENARIOS.items():
        with suppress(litellm.RateLimitError):
            await ask_litellm(name, scenario)
    await asyncio.sleep(10)  # until its Langfuse exporter has sent the last batch
    save("litellm/standard_payloads.jsonl", payloads.standard)
    save("litellm/spend_logs.jsonl", payloads.spend)
    save("langfuse/from_litellm.jsonl", SERVICES.observations)


def record_langchain():
    SERVICES.observations.clear()
    client = langfuse.get_client()
    for name, scenario in SCENARIOS.items():
        if scenario.is_background:
            continue
        route = {"model": scenario.model, "base_url": SERVICES.url, "api_key": KEY}
        if scenario.api == "messages":
            model = ChatAnthropic(**route, max_retries=0)
        else:
            model = ChatOpenAI(
                **route,
                max_retries=0,
                service_tier=scenario.tier,
                stream_usage=True,
                use_responses_api=scenario.api == "responses",
            )
        config = {"callbacks": [CallbackHandler()], "metadata": {"feature": name}}
        with suppress(openai.RateLimitError, anthropic.RateLimitError):
            if scenario.is_streamed:
                list(model.stream(f"scenario {name}", config))
            else:
                model.invoke(f"scenario {name}", config)
    client.flush()
    save("langfuse/from_langchain.jsonl", SERVICES.observations)


def shortened(value):
    if not isinstance(value, dict):
        return value
    return {
        name: shortened(inner)
        for name, inner in value.items()
        if inner is not None and name not in _LEFT_OUT
    }


def save(name, records):
    (HERE / name).parent.mkdir(exist_ok=True)
    lines = (json.dumps(shortened(record), default=str, separators=",:") for record in records)
    (HERE / name).write_text("".join(f"{line}\n" for line in lines))


if __name__ == "__main__":
    asyncio.run(record_litellm())
    record_langchain()
