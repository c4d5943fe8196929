"""Whether the service can answer, and whether its work is being done."""

import sys

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache

from league.config.logs import DamageWatch
from league.config.outages import FULL, RETRY_SECONDS, disk_is_full, is_outage, storage_fault
from league.instants import SECOND
from league.web import pulse
from league.work import broker, jobs


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Answers 503 only if the database is down, since people can play on through other faults.

    That suits a load balancer. A monitor should add `?strict`, which gives 503 for any fault.
    """
    report: dict[str, object] = {"status": "down", "database": "down", "broker": broker.condition()}
    try:
        overdue, failed = jobs.backlog()
    except Error as error:
        report |= {"cause": storage_fault(error) or "The database is not answering."}
        return JsonResponse(report | {"overdue_seconds": None, "failed_jobs": None}, status=503)
    cause = _cause(report["broker"] == "down", overdue)
    report |= {
        "status": "degraded" if cause else "ok",
        "cause": cause,
        "database": "up",
        "overdue_seconds": overdue // SECOND,
        "failed_jobs": failed,
    }
    return JsonResponse(report, status=503 if cause and "strict" in request.GET else 200)


def _cause(broker_is_down: bool, overdue: int) -> str | None:
    if disk_is_full():
        return FULL
    if fault := DamageWatch.found or pulse.fault():
        return fault
    if broker_is_down:
        return "Redis is not answering."
    return "Work is overdue. Check the worker and beat." if overdue >= jobs.OVERDUE else None


def server_error(request: HttpRequest) -> HttpResponse:
    """The 500 page, or 503 in an outage. Django calls this while the exception is being handled."""
    if not is_outage(sys.exception()):
        return defaults.server_error(request)
    page = render_to_string("503.html")
    return HttpResponse(page, status=503, headers={"Retry-After": RETRY_SECONDS})
