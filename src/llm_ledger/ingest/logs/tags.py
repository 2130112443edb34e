"""Our tags, from the free-form metadata, attributes and tag lists that tools keep."""

import re
from collections.abc import Iterable
from functools import lru_cache

from llm_ledger.ingest.formats.tables import normalise
from llm_ledger.ingest.logs.fields import Call, Record, text
from llm_ledger.ingest.privacy import is_prose

# Earlier spellings win.
_SPELLINGS = {
    "team": ("team", "team_name", "team_alias", "team_id"),
    "biz_line": ("biz_line", "business_line", "business_unit"),
    "feature": ("feature", "scene", "use_case", "function_id"),
    "user_id": ("user_id", "enduser_id", "end_user", "user"),
    "session_id": ("session_id", "conversation_id", "thread_id"),
    "operation_id": ("operation_id",),
}
TAGS = tuple(_SPELLINGS)
_RANKED = {
    spelling: (rank, tag)
    for tag, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings)
}
_NAMESPACE = re.compile(
    r"(?:(?:langfuse\.(?:trace|observation)|ai\.telemetry|langsmith|litellm|llm)\.)?metadata\."
    r"|traceloop\.association\.properties\.|ai\.telemetry\.|gcp\.vertex\.agent\."
)
# `app.team` is a tag. These are about something else, or hold a prompt.
_NOT_OURS = frozenset({"input", "output", "prompt", "tool", "db", "process", "rpc", "messaging"})


@lru_cache(maxsize=4096)
def tag_of(key: str) -> tuple[int, str] | None:
    """The tag that a key stands for, after the rank of its spelling."""
    key = key[found.end() :] if (found := _NAMESPACE.match(key)) else key
    if tag := _RANKED.get(normalise(key)):
        return tag
    namespace, _, name = key.partition(".")
    return None if namespace in _NOT_OURS or name == "user" else _RANKED.get(normalise(name))


@lru_cache(maxsize=1024)
def _tag_keys(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    """A log has few sets of keys, so each is sorted out once."""
    ranked = sorted((found, key) for key in keys if (found := tag_of(key)))
    return [(tag, key) for (_, tag), key in ranked]


def tags_in(*metadata: Record) -> Call:
    """The tags in these objects, of which the first wins."""
    tags: Call = {}
    for record in filter(None, metadata):
        for tag, key in _tag_keys(tuple(record)):
            if value := text(record, key):
                held = tags.setdefault(tag, value)
                # A prompt is dropped later, with a finding. A later spelling may stand in for it.
                if held is not value and is_prose(tag, held):
                    tags[tag] = value
    return tags


def labels(tag_list: Iterable[object] | None) -> Record:
    """`["team:search", "feature=chat"]` as an object."""
    if not isinstance(tag_list, list):
        return {}
    pairs = (re.split("[:=]", label, maxsplit=1) for label in tag_list if isinstance(label, str))
    return {pair[0]: pair[1].strip() for pair in pairs if len(pair) == 2}
