"""Batch jobs: the record of a job, and the results that may be saved inside it."""

import re

from llm_ledger.ingest.logs.fields import Record, part, parts, text

_JOB_NAME = re.compile(r"(?:^batches|/batchPredictionJobs)/[^/]+$")
# Of a Bedrock job, and of the manifest that it writes beside its results.
_BEDROCK_MARKS = ("jobArn", "processedRecordCount")
_INLINED = ("inlinedResponses", "inlined_responses")
_STARTS = ("created_at", "createTime", "create_time", "submitTime")


def job_in(line: Record) -> Record | None:
    """The job that a line is, or that it holds beside its `results`, as ellmer saves it."""
    if "results" in line and (job := part(line, "batch")):
        return job
    name = line.get("name")
    is_job = (
        line.get("object") == "batch"
        or line.get("type") == "message_batch"
        or (isinstance(name, str) and _JOB_NAME.search(name))
        or any(mark in line for mark in _BEDROCK_MARKS)
    )
    return line if is_job else None


def results_in(line: Record, job: Record) -> list[Record]:
    """Each as a line of a file of results. Gemini wraps those that it returns in the job."""
    if results := parts(line, "results", "outputs"):
        return [_enveloped(result) for result in results]
    holder = part(job, "dest", "response", "output") or part(part(job, "metadata"), "output")
    return [
        {"custom_id": None, **result}
        for result in parts(part(holder, *_INLINED) or holder, *_INLINED)
    ]


def job_start(line: Record, job: Record) -> object:
    """Gemini's REST API keeps the job's fields in its `metadata`."""
    fields = {**part(job, "metadata"), **job}
    return next((fields[name] for name in _STARTS if fields.get(name)), line.get("started_at"))


def job_model(job: Record) -> str | None:
    is_gemini = "name" in job  # elsewhere `metadata` is the user's
    return text(job, "model", "modelId") or text(
        part(job, "metadata") if is_gemini else {}, "model"
    )


def _enveloped(result: Record) -> Record:
    is_line = any(name in result for name in ("result", "response", "modelOutput"))
    return {"custom_id": None, **(result if is_line else {"result": result})}
