"""One invocation of dbt, and what is shown of it."""

import os
import re
import sys
import warnings
from contextlib import redirect_stderr
from typing import Any

from dbt.artifacts.schemas.run import RunExecutionResult
from dbt.cli.exceptions import DbtUsageException
from dbt.cli.main import dbtRunner, dbtRunnerResult
from dbt_common.events.base_types import EventMsg
from dbt_common.events.functions import env_scrubber

from llm_ledger.console.errors import cause, failures, without_trail
from llm_ledger.console.progress import Progress
from llm_ledger.database import database_problem
from llm_ledger.plugin import collect_garbage_rarely
from llm_ledger.scaffold.project import ProjectError

# With one of these, the user has chosen what dbt prints.
_OUTPUT_OPTIONS = {"--debug", "-d", "--quiet", "-q", "--log-level", "--log-format"}
_OUTPUT_VARIABLE = re.compile("DBT_(ENGINE_)?(DEBUG|QUIET|LOG_LEVEL|LOG_FORMAT)")
_COLOURS_AND_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def run_dbt(arguments: list[str]) -> int:
    """Return 0, or 1 if a step failed. Raises if the command could not be run."""
    # A seed may leave out its optional columns.
    warnings.filterwarnings("ignore", ".* does not match the name of any column", module="agate")
    collect_garbage_rarely()
    errors: list[str] = []

    def keep_errors(event: EventMsg) -> None:
        if event.info.name.startswith("RunningOperation"):
            errors.append(cause(event.data.exc))

    if _output_is_chosen(arguments):
        run = dbtRunner(callbacks=[keep_errors]).invoke(arguments)
        _raise_if_not_run(run, errors)
    else:
        progress = Progress(sys.stderr)
        console = _Console(progress)
        progress.show("Reading the project")
        with redirect_stderr(progress):
            runner = dbtRunner(callbacks=[keep_errors, console.hear])
            run = runner.invoke([*arguments, "--log-level", "none"])
        progress.clear()
        if isinstance(run.result, RunExecutionResult):
            errors += failures(run.result.results)
        _raise_if_not_run(run, errors)
        for error in errors:
            console.say(error)
    return 0 if run.success else 1


def _output_is_chosen(arguments: list[str]) -> bool:
    return any(argument.partition("=")[0] in _OUTPUT_OPTIONS for argument in arguments) or any(
        _OUTPUT_VARIABLE.fullmatch(name) and value.lower() not in ("", "0", "false")
        for name, value in os.environ.items()
    )


def _raise_if_not_run(run: dbtRunnerResult, errors: list[str]) -> None:
    if isinstance(run.exception, KeyboardInterrupt):
        raise run.exception
    if isinstance(run.exception, DbtUsageException):
        raise ProjectError(run.exception)
    stopped = [_plain(str(run.exception) or repr(run.exception))] if run.exception else []
    for error in (*stopped, *errors):
        if problem := database_problem(error):
            raise ProjectError(problem)
    if stopped:
        raise ProjectError(without_trail(stopped[0]))


def _plain(text: str) -> str:
    """dbt hides DBT_ENV_SECRET_ variables only in what it prints itself."""
    return _COLOURS_AND_CONTROLS.sub("", env_scrubber(text)).strip("\n")


class _Console:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._warnings: set[str] = set()

    def hear(self, event: EventMsg) -> None:
        info: Any = event.info
        data: Any = event.data
        if info.name == "ConcurrencyLine" and data.node_count:
            self._progress.start(data.node_count)
        elif info.name == "NodeFinished" and data.node_info.materialized != "ephemeral":
            self._progress.step(ends_reading=data.node_info.node_name == "raw_llm__files")
        elif info.name in ("JinjaLogInfo", "PrintEvent"):
            self.say(info.msg)
        elif info.level == "warn" and info.name != "LogTestResult":
            if info.msg not in self._warnings:
                self.say(info.msg)
            self._warnings.add(info.msg)

    def say(self, text: str) -> None:
        self._progress.clear()
        print(f"\n{_plain(text)}", flush=True)
