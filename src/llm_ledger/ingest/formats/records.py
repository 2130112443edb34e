"""JSON records, one at a time, from JSON Lines, an array, or documents one after another."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from llm_ledger.ingest.formats.streams import MAX_ROW_BYTES, NOT_UTF8, ROW_TOO_LARGE, open_bytes
from llm_ledger.ingest.reader import Unreadable

MAX_DEPTH = 500
_TOO_DEEP = f"a row is nested more than {MAX_DEPTH} levels deep: flatten it"

STRING = rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_UP_TO_BRACKET = re.compile(rb'(?:[^"\[\]{}]++|' + STRING + rb")*+([\[\]{}])", re.DOTALL)
_STRING_OR_NAN = re.compile(rb"(" + STRING + rb")|NaN|(-?Infinity)", re.DOTALL)
_ESCAPE_OR_HALF_PAIR = re.compile(rb"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)


@dataclass(frozen=True)
class RowProblem:
    """Stands in for a row that cannot be read. `detail` quotes none of its content."""

    detail: str


def json_records(
    path: Path, type: Any = dict[str, Any], *, exact: bool = False, skip: int = 0
) -> Iterator[tuple[int, Any]]:
    """Each record as a `type`, or a `RowProblem`, with its line (JSON Lines) or its position.

    A `msgspec.Struct` as `type` skips the fields that it does not name, prompts among them.
    With `exact`, an untyped fraction is a `Decimal` instead of a float.
    """
    decoder = msgspec.json.Decoder(type, float_hook=Decimal if exact else None)
    with open_bytes(path) as stream:
        for number, text in islice(_texts(stream), skip, None):
            try:
                yield number, decoder.decode(text)
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                for record in _second_try(decoder, text):
                    yield number, record


def is_json_lines(head: bytes) -> bool:
    """Whether a file that starts so has a record on each line."""
    first_line, line_end, rest = head.lstrip().partition(b"\n")
    # If the next line starts a record of its own, a first line that stops at a comma was cut.
    open_ends = (b"[",) if rest.startswith(b"{") else (b"{", b"[", b",", b":")
    goes_on = bool(line_end) and first_line.rstrip().endswith(open_ends)
    return not first_line.startswith(b"[") and not goes_on


def _texts(stream: io.BufferedReader) -> Iterator[tuple[int, bytes]]:
    head = stream.peek()
    if b"\0" in head[:4]:
        raise Unreadable(NOT_UTF8)
    if not is_json_lines(head):
        yield from enumerate(_objects(iter(partial(stream.read, 2**24), b"")), 1)
        return
    for number, line in enumerate(iter(partial(stream.readline, MAX_ROW_BYTES + 1), b""), 1):
        if len(line) > MAX_ROW_BYTES:
            raise Unreadable(ROW_TOO_LARGE)
        if not line.isspace():
            yield number, line


def _objects(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Each outermost object, in arrays or not, and any stray text between them.

    msgspec needs a whole array in memory, and gives none of it if one record is damaged.
    """
    buffer, start, position, depth, open_arrays = b"", 0, 0, 0, 0
    for chunk in chunks:
        buffer, start, position = buffer[start:] + chunk, 0, position - start
        while match := _UP_TO_BRACKET.match(buffer, position):
            position = match.end()
            is_opening = match[1] in b"[{"
            if depth:
                depth += 1 if is_opening else -1
                if depth > MAX_DEPTH:
                    raise Unreadable(_TOO_DEEP)
                if position - start > MAX_ROW_BYTES:
                    raise Unreadable(ROW_TOO_LARGE)
                if not depth:
                    yield buffer[start:position]
                    start = position
                continue
            if stray := buffer[start : position - 1].strip(b", \t\r\n"):
                yield stray
            if match[1] == b"{":
                start, depth = position - 1, 1
            else:
                start = position
                open_arrays += 1 if is_opening else -1
                if open_arrays > MAX_DEPTH:
                    raise Unreadable(_TOO_DEEP)
        if len(buffer) - start > MAX_ROW_BYTES:
            raise Unreadable(ROW_TOO_LARGE)
    if rest := buffer[start:].strip(b", \t\r\n"):
        yield rest
    elif open_arrays:
        yield b"{"  # stands for what the array has lost


def _as_json(match: re.Match[bytes]) -> bytes:
    """NaN is how a data frame leaves a number empty. Infinity is no blank, so it stays as text."""
    return match[1] or (b'"%b"' % match[2] if match[2] else b"null")


def mended(text: bytes) -> bytes:
    """Loggers write NaN, and half a surrogate pair where they cut a prompt."""
    if b"NaN" in text or b"Infinity" in text:
        text = _STRING_OR_NAN.sub(_as_json, text)
    return _ESCAPE_OR_HALF_PAIR.sub(lambda match: match[1] or rb"\ufffd", text)


def _second_try(decoder: msgspec.json.Decoder[Any], text: bytes) -> list[Any]:
    """A line may need mending, or hold several records."""
    text = mended(text)
    parts = _objects(iter([text.removeprefix(codecs.BOM_UTF8)]))
    try:
        return [decoder.decode(part) for part in parts]
    except msgspec.ValidationError as error:
        return [RowProblem(f"the record has another layout than expected: {error}")]
    except msgspec.DecodeError:
        # Raises for another encoding, but not for a last character that is cut in two.
        codecs.getincrementaldecoder("utf-8")().decode(text.rstrip())
        return [RowProblem("the record is not valid JSON, or is cut short")]
