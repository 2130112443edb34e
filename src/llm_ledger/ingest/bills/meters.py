"""Which model a cloud's meter is for. FOCUS has no column for it, only free text."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter

_TOKEN_METER = re.compile(r"token|\binput\b|\boutput\b|\bcaching\b")
_FEE_METER = re.compile(r"storage|grounding|search|provisioned|training|guardrail")

_FAMILY = r"(?:haiku|sonnet|opus|fable)"
_VERSION = r"\d+(?:\.\d)?"
# What may follow a name. Any other word may be part of it, and then the model is not known.
_CLAUDE = (
    rf"claude ({_FAMILY} {_VERSION}|{_VERSION} {_FAMILY})(?: v2)?",
    r"(?= ?[(—,]| (?:input|output|cache|batch|global|regional)\b|$)",
)
_GEMINI = (
    rf"gemini ({_VERSION} (?:pro|flash lite|flash)(?: preview)?)",
    r"(?= (?:ga|global|regional|text|thinking|input|output|short|long)\b|$)",
)
# Azure leaves "gpt" out of newer names, and adds a snapshot's month and day to older ones.
_OPENAI = (
    r"(?:^|\| )(?:gpt |(?=[5-9])|(?=o\d))"
    rf"((?:o\d|4o|{_VERSION})(?: (?:mini|nano|pro|codex|sol|terra|luna))*)(?: (?!0513)\d{{4}})?",
    r"(?= (?:inp|inpt|input|outp|outpt|output|opt|cached|cchd|cd|batch|pp|shortco|longco)\b)",
)
# Words that make a name that of another model.
_OTHER_MODEL = re.compile(
    r"\b(?:live|rt|realtime|aud|audio|img|image|tts|transcribe|ft|chat|0513)\b"
)
_TWO_VERSIONS = re.compile(rf"({_VERSION}) ?/ ?({_VERSION})")
# Their meters leave out the "preview" that their API names have.
_GEMINI_PREVIEWS = ("3-flash", "3-pro", "3.1-pro")


def is_token_meter(text: str) -> bool:
    """Whether a meter charges for a call's tokens, and not for something beside them."""
    words = _words(text)
    return bool(_TOKEN_METER.search(words)) and not _FEE_METER.search(words)


@lru_cache(maxsize=4096)
def model_of(provider: str, text: str) -> str | None:
    """The model's API name, or None unless the text leaves no doubt."""
    return _model(provider, _words(text), "".join)


@lru_cache(maxsize=4096)
def possible_models(provider: str, text: str) -> tuple[str, ...]:
    """The models that a meter in doubt may be for, as far as it begins to name any."""
    words = _words(text)
    if _OTHER_MODEL.search(words):
        return ()
    readings = (_TWO_VERSIONS.sub(version, words) for version in (r"\1", r"\2"))
    return tuple(filter(None, (_model(provider, it, itemgetter(0)) for it in readings)))


def _model(provider: str, words: str, pattern: Callable[[tuple[str, str]], str]) -> str | None:
    """`pattern` makes what is searched for from a name and what must follow it."""
    if provider == "bedrock":
        # Its calls go by ids with a date and a scope, and a meter's name fits several.
        return None
    if match := re.search(pattern(_CLAUDE), words):
        return "claude-" + re.sub(r"[ .]", "-", match[1])
    if match := re.search(pattern(_GEMINI), words):
        name = match[1].replace(" ", "-").replace("3.0", "3")
        return f"gemini-{name}-preview" if name in _GEMINI_PREVIEWS else f"gemini-{name}"
    if provider == "azure" and (match := re.search(pattern(_OPENAI), words)):
        name = match[1].replace(" ", "-")
        return name if name.startswith("o") else f"gpt-{name}"
    return None


def _words(text: str) -> str:
    return re.sub(r"[-_\s]+", " ", text.lower())
