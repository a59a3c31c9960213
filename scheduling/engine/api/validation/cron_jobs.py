"""Validation of CronJobs."""

from scheduling.engine.api.errors import Errors, FieldError, invalid
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.api.schedules import parse_schedule, time_zone
from scheduling.engine.api.validation import fields
from scheduling.engine.api.validation.workloads import check_job_spec

LONGEST_NAME = 52  # a Job's name adds 11 characters, and must fit in a label
JOB = "spec.jobTemplate.spec"


def check_cron_job(cron_job: Obj) -> Errors:
    spec = cron_job["spec"]
    yield from _schedule(spec["schedule"]) if spec["schedule"] else fields.present(spec, "spec", "schedule")
    yield from fields.not_negative(spec, "spec", "startingDeadlineSeconds")
    yield from _time_zone(spec["timeZone"]) if "timeZone" in spec else ()
    yield from fields.one_of(spec, "spec", "concurrencyPolicy", ("Allow", "Forbid", "Replace"))
    job = spec["jobTemplate"]["spec"]
    yield from check_job_spec(job, JOB)
    if "selector" in job:
        yield invalid(f"{JOB}.selector", job["selector"], "`selector` will be auto-generated")
    if job.get("manualSelector"):
        yield FieldError(f"{JOB}.manualSelector", 'Unsupported value: true: supported values: "nil", "false"')
    yield from fields.not_negative(spec, "spec", "successfulJobsHistoryLimit", "failedJobsHistoryLimit")
    if len(name := cron_job["metadata"]["name"]) > LONGEST_NAME:
        yield invalid("metadata.name", name, f"must be no more than {LONGEST_NAME} characters")


def check_zone_in_schedule(cron_job: Obj, old: Obj | None) -> Errors:
    """Only a CronJob that has long had a zone in its schedule may keep it."""
    schedule = cron_job["spec"]["schedule"]
    if "TZ" in schedule and "TZ" not in dig(old, "spec", "schedule", default=""):
        yield invalid("spec.schedule", schedule, "cannot use TZ or CRON_TZ in schedule, use timeZone field instead")


def _schedule(text: str) -> Errors:
    try:
        parse_schedule(text)
    except ValueError as error:
        yield invalid("spec.schedule", text, str(error))


def _time_zone(name: str) -> Errors:
    if not name:
        yield invalid("spec.timeZone", name, "timeZone must be nil or non-empty string")
    elif name.lower() == "local":
        explicit = "timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones"
        yield invalid("spec.timeZone", name, explicit)
    try:
        time_zone(name if name not in ("", "Local") else "UTC")
    except ValueError as error:
        yield invalid("spec.timeZone", name, str(error))
