"""What Claude Code keeps beside its transcripts, known by name."""

import re

_HOME = r"(?:.*/)?\.claude/"
_HOME_FOLDERS = (
    "agent-memory|agents|backups|cache|chrome|commands|debug|downloads|file-history|hooks|ide"
    "|image-cache|local|logs|output-styles|paste-cache|plans|plugins|rules|session-env|sessions"
    "|shell-snapshots|skills|statsig|tasks|teams|telemetry|themes|todos|usage-data|workflows"
)
_HOME_FILES = (
    r"(?:settings(?:\.local)?|keybindings|stats-cache|mcp-needs-auth-cache|policy-limits"
    r"|remote-settings|\.credentials|\.mcp)\.json|\.claude\.json(?:\.backup[\w.]*)?"
    r"|CLAUDE(?:\.local)?\.md|__store\.db|statusline[\w-]*\.sh"
)
# A folder of the user's own may be called `todos` or `cache`, so its name excuses none of these.
_MAY_HOLD_CALLS = re.compile(r"\.(?:jsonl|ndjson|zip|tar|tgz|7z)\b[^/]*$", re.IGNORECASE)
_WHATEVER_ITS_TYPE = re.compile(
    rf"{_HOME}(?:history\.jsonl|(?:plugins|skills|telemetry|debug|file-history)/.+)"
    r"|(?:.*/)?(?:plugins/(?:cache|marketplaces|repos)/.+|subagents/(?:.+/)?journal\.jsonl)"
)
_IN_A_PROJECT = re.compile(
    r"(?:.*/)?(?:(?:tool-results|memory|session-memory|workflows/scripts)/.+"
    r"|workflows/wf_[^/]+\.json|[^/]+\.meta\.json"
    r"|(?:sessions-index|bridge-pointer)\.json|\.session-aliases)"
)
_IN_THE_HOME = re.compile(
    rf"{_HOME}(?!projects/).+|(?!(?:.*/)?projects/)(?:.*/)?(?:{_HOME_FOLDERS})/.+"
    rf"|(?:.*/)?(?:{_HOME_FILES})"
)


def side_file(name: str) -> str | None:
    is_side_file = _WHATEVER_ITS_TYPE.fullmatch(name) or (
        not _MAY_HOLD_CALLS.search(name)
        and (_IN_A_PROJECT.fullmatch(name) or _IN_THE_HOME.fullmatch(name))
    )
    return "a file that Claude Code keeps beside its transcripts" if is_side_file else None
