"""dbt's errors, with each cause once."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from textwrap import dedent, indent

from dbt.artifacts.schemas.run import RunResult

from llm_ledger.ingest.privacy import without_secrets

# What dbt puts around a cause: where it was met, and the macros that led there.
_HEADING = re.compile(r"^ *(Compilation|Runtime|Database) Error( in .*)?$", re.MULTILINE)
_TRAIL = re.compile(r"^ *(> (in|called by)|compiled code at) .*$", re.MULTILINE)
_NAMED = 3


def cause(message: str) -> str:
    if seed := re.search(r'Error when sniffing file "(.+\.csv)"', message):
        return (
            f"{seed[1]} is not valid CSV. Give each row as many cells as the header, close each"
            " quote, and end all lines in the same way."
        )
    return without_trail(_HEADING.sub("", message)) or message


def without_trail(message: str) -> str:
    lines = _TRAIL.sub("", without_secrets(message)).splitlines()
    return dedent("\n".join(line for line in lines if line.strip()))


def failures(results: Iterable[RunResult]) -> Iterator[str]:
    """The steps that broke, and a host's failed tests. The ledger's tests print their own rows."""
    places = defaultdict(list)
    for result in results:
        is_hosts = result.node.package_name != "llm_ledger"
        if result.message and (result.status == "error" or (result.status == "fail" and is_hosts)):
            places[cause(result.message)].append(
                result.node.name if result.status == "fail" else result.node.original_file_path
            )
    for message, names in places.items():
        more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
        yield f"Error in {', '.join(sorted(names)[:_NAMED])}{more}:\n{indent(message, '  ')}"
