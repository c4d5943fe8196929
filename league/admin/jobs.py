"""Background jobs that have failed or are overdue. Other jobs are not shown."""

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from league import clock
from league.admin.front import troubled_jobs
from league.admin.scope import ReadOnlyAdmin
from league.admin.site import site
from league.instants import MINUTE
from league.seasons.models import Season
from league.tables.queries.access import visible_tables
from league.words import counted
from league.work import jobs
from league.work.models import Job


@admin.register(Job, site=site)
class JobAdmin(ReadOnlyAdmin[Job]):
    list_display = ["kind", "concerns", "trouble", "attempts"]
    list_display_links = None
    fields = ["kind", "subject", "attempts", "error"]
    actions = ["retry"]
    ordering = ["due"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return troubled_jobs(request.user).annotate(
            of_season=Exists(Season.objects.filter(id=OuterRef("subject"))),
            of_table=Exists(visible_tables(request.user).filter(id=OuterRef("subject"))),
        )

    def concerns(self, job: Job) -> str:
        for model, what in (("seasons_season", "season"), ("tables_table", "table")):
            if getattr(job, f"of_{what}"):
                url = reverse(f"admin:{model}_change", args=[job.subject])
                return format_html('<a href="{}">{} {}</a>', url, what, job.subject.hex[:8])
        return str(job.subject)

    def trouble(self, job: Job) -> str:
        if job.due is None:
            return f"Given up: {job.error}"
        if job.error:
            return f"Failed, and will be tried again: {job.error}"
        return f"Overdue by {(clock.now() - job.due) // MINUTE} min. Is a worker running?"

    @admin.action(description="Try the selected jobs again", permissions=["view"])
    def retry(self, request: HttpRequest, queryset: QuerySet[Job]) -> None:
        chosen = list(queryset)
        for job in chosen:
            jobs.retry(job)
        self.message_user(request, f"Queued {counted(len(chosen), 'job')} again.")
