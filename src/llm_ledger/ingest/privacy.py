"""Secrets are cut short and prompts are dropped, as any file's rows enter the ledger.

`macros/privacy.sql` does the same for tables and seeds, with the same patterns.
"""

import re
from hashlib import sha256

import pyarrow as pa
import pyarrow.compute as pc

_KEY_START = (
    "(c?sk[-_]|xai-|gsk_|pplx-|hf_|r8_|fw_|nvapi-|tgp_|gh[pousr]_|github_pat_|AIza|AQ[.]|ABSK"
    "|bedrock-api-key-|eyJ|ya29[.]|jina_|tvly-|lsv2_|dapi|bce-v3/|xox[abp]-|[Bb]earer |Basic "
    "|(?i:key|token|secret|password)=)"
)
_KEY_PART = "[A-Za-z0-9_+/=-]"
_UUID = "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
# A secret starts as a provider's keys do. Outside `api_key`, what follows must look random as well.
LIKE_A_KEY = f"(^|[^A-Za-z0-9]){_KEY_START}{_KEY_PART}{{20}}"
RANDOM = f"{_KEY_START}{_KEY_PART}*([a-z][A-Z]|[A-Za-z0-9]{{16}}|{_UUID})"
# These are nothing else, in any field: AWS's, Zhipu's and Voyage's keys, and a URL's password.
SURE_KEY = (
    "AKIA[A-Z0-9]{16}|[0-9a-f]{32}[.][a-z0-9]{0,15}[A-Z]|^pa-[A-Za-z0-9_-]{43}$|://[^/: ]+:[^/ ]+@"
)
_NO_WORD = "[a-z][0-9]*[A-Z]{2}|[a-z][0-9]+[A-Z]|[A-Z][0-9]+[a-z]|[a-z][A-Z]([0-9]|[a-z][A-Z])"
# Azure's, Mistral's and others' keys have no prefix, and Doubao's and ModelScope's are UUIDs.
BARE_KEY = (
    f"[A-Za-z0-9]{{32}}|^(ms-)?{_UUID}$|^ASIA[A-Z0-9]{{16}}$|^sk-[A-Za-z0-9]{{15}}"
    f"|^({_KEY_PART}{{0,24}}({_NO_WORD})){{3}}"
)
ANY_KEY = f"{LIKE_A_KEY}|{SURE_KEY}|{BARE_KEY}"
# Of a shorter one, its ends would show most.
SHORTEST_KEY = 18

# Four words and then a line break or the reverse, or the end of a Chinese sentence.
PROSE = r"(\S+ +){3}\S+ *[\r\n]\s*\S|\S *[\r\n]\s*(\S+\s+){3}\S|[。？！]"
# Only a team's name may be as long as this. Dropping one would take cost from that team.
MANY_WORDS = r"([^\s&/|>-]\S*\s[\s&/|>-]*){11}\S"
_OF_A_SENTENCE = "(the|an?|this|that|my|me|your?|our|it|is|are|was|to|about|I)"
# An id may be a person's or a job's name, but it is no sentence and has one line.
PROSE_IN_AN_ID = (
    r"\S *[\r\n]\s*\S|\S( +[a-z]\S*){5}|\S +\S+ +\S+[?]|，|([^ -~][ -~]*){70}"
    rf"|\S +{_OF_A_SENTENCE} +\S+ +\S|\S +\S+ +{_OF_A_SENTENCE} +\S"
    r"|^(?i:please|what|how|why|write|explain|translate|summari[sz]e)( +\S+){3}"
)
LONGEST_TEXT = 200
# Gateways wrap ids in others, which makes them long.
LONGEST_ID = 1000
# Nothing shorter is taken for a secret or a prompt.
SHORTEST_TEXT = 10

IDS = ("request_id", "user_id", "session_id", "operation_id")
# A blank would pass for the default, so a prompt in these leaves a mark.
_CHOICES = ("provider", "service_tier", "region", "status", "response_cache", "cache_owner")
_MARK = "(text)"
# What any text that needs screening holds, wherever it starts and ends.
_ANY_SIGN = rf"{_KEY_START}|AKIA|pa-|[0-9a-f][.][a-z0-9]*[A-Z]|://|\s|[。？！，]"
_SHA256 = re.compile("[0-9a-f]{64}")
_TOKEN = re.compile(rf"\w+://\S+@\S+|[A-Za-z0-9_+/=.-]{{{SHORTEST_KEY},}}")


def cut_short(secret: str) -> str:
    """Its ends, by which people know it, and the start of its hash, by which two stay distinct."""
    # LiteLLM logs the hash in place of the key, and a seed that names the key must match it.
    digest = secret if _SHA256.fullmatch(secret) else sha256(secret.encode()).hexdigest()
    return f"{secret[:7]}...{secret[-4:]}#{digest[:12]}"


def without_secrets(message: str) -> str:
    """A message, which may quote a cell or a header."""
    return _TOKEN.sub(
        lambda token: cut_short(token[0]) if _may_be_secret(token[0]) else token[0], message
    )


def is_quotable(value: str) -> bool:
    """Whether a message may show a value that stood where a number or a time should."""
    return not (_may_be_secret(value) or re.search(f"{PROSE}|{MANY_WORDS}|{PROSE_IN_AN_ID}", value))


def _may_be_secret(text: str) -> bool:
    return len(text) >= SHORTEST_KEY and bool(re.search(ANY_KEY, text))


def screened(batch: pa.RecordBatch) -> tuple[pa.RecordBatch, dict[str, int]]:
    """The rows fit to be stored, and how many prompts each column has lost."""
    dropped = {}
    for position, (name, column) in enumerate(zip(batch.schema.names, batch.columns, strict=True)):
        if column.type != pa.string():
            continue
        changes = replacements(name, column)
        if changes:
            places = pc.index_in(column, pa.array(changes, pa.string()))
            new = pa.array(changes.values(), pa.string()).take(places)
            batch = batch.set_column(position, name, pc.if_else(places.is_valid(), new, column))
            prompts = [text for text, kept in changes.items() if kept in (None, _MARK)]
            if prompts:
                dropped[name] = pc.is_in(column, pa.array(prompts)).true_count
    return batch, dropped


def replacements(name: str, column: pa.Array) -> dict[str, str | None]:
    """The texts that a column of this name must not keep, each with what stands for it."""
    if _is_plain(name, column):
        return {}
    texts = column.unique().drop_null()
    if name == "problem":
        return {text: kept for text in texts.to_pylist() if (kept := without_secrets(text)) != text}
    texts = texts.filter(pc.greater_equal(_length(texts), SHORTEST_TEXT))
    secrets = texts.filter(_is_secret(name, texts)).to_pylist()
    prompts = texts.filter(_are_prose(name, texts)).to_pylist()
    changes: dict[str, str | None] = {secret: cut_short(secret.strip()) for secret in secrets}
    return changes | dict.fromkeys(prompts, _MARK if name in _CHOICES else None)


def _is_plain(name: str, column: pa.Array) -> bool:
    """One quick look at all the column's bytes together, which clears nearly every column."""
    longest = pc.max(pc.binary_length(column)).as_py() or 0
    if longest < SHORTEST_TEXT:
        return True
    if longest > LONGEST_TEXT or name == "api_key":
        return False
    content = column.buffers()[2]
    whole = pa.LargeStringArray.from_buffers(1, pa.array([0, content.size]).buffers()[1], content)
    return not _holds(whole, _ANY_SIGN)[0].as_py()


def _is_secret(name: str, texts: pa.Array) -> pa.Array:
    if name == "api_key":
        is_secret = _holds(pc.utf8_trim_whitespace(texts), ANY_KEY)
    else:
        is_random_key = pc.and_(_holds(texts, LIKE_A_KEY), _holds(texts, RANDOM))
        is_secret = pc.or_(is_random_key, _holds(texts, SURE_KEY))
    return pc.and_(is_secret, pc.greater_equal(_length(texts), SHORTEST_KEY))


def _signs_of_prose(name: str) -> tuple[int, str]:
    """A text of this column is a prompt if it is longer than the first, or holds the second."""
    if name in IDS:
        return LONGEST_ID, f"{PROSE}|{MANY_WORDS}|{PROSE_IN_AN_ID}"
    return LONGEST_TEXT, PROSE if name in ("team", "biz_line") else f"{PROSE}|{MANY_WORDS}"


def is_prose(name: str, text: str) -> bool:
    """Whether `screened` will drop this text from the column."""
    longest, pattern = _signs_of_prose(name)
    length = len(text.strip())
    return length >= SHORTEST_TEXT and (length > longest or bool(re.search(pattern, text)))


def _are_prose(name: str, texts: pa.Array) -> pa.Array:
    if name == "description":  # a person wrote it for the books
        return pa.repeat(False, len(texts))
    longest, pattern = _signs_of_prose(name)
    return pc.or_(pc.greater(_length(texts), longest), _holds(texts, pattern))


def _length(texts: pa.Array) -> pa.Array:
    return pc.utf8_length(pc.utf8_trim_whitespace(texts))


def _holds(texts: pa.Array, pattern: str) -> pa.Array:
    return pc.match_substring_regex(texts, pattern)
