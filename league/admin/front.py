"""The desk's first page: the seasons, starting with those that need their organiser."""

from typing import Any

from django.db.models import Q, QuerySet

from league import clock
from league.admin.steps import notes_beside, what_now
from league.admin.subjects import Desk
from league.members.access import Visitor, organised_leagues
from league.notices.models import TROUBLED, Delivery
from league.seasons.models import Season
from league.tables.models import Table
from league.work.jobs import OVERDUE
from league.work.models import Job

OPEN_SEASONS, CLOSED_SEASONS, NOTES = 20, 5, 2


def front_page(visitor: Visitor) -> dict[str, Any]:
    leagues = organised_leagues(visitor)
    seasons = Season.objects.filter(league__in=leagues).select_related("league", "summary")
    closed = Q(summary__status="closed")
    current = [_card(season) for season in seasons.exclude(closed)[:OPEN_SEASONS]]
    return {
        "has_league": leagues.exists(),
        "current": sorted(current, key=lambda card: not card["step"].urgent),
        "closed": seasons.filter(closed)[:CLOSED_SEASONS],
        "season_count": seasons.count(),
        "with_requests": leagues.filter(join_requests__isnull=False).distinct(),
        "with_reasons": leagues.filter(notes__to_check=True).distinct(),
        "undelivered": Delivery.objects.filter(TROUBLED, notice__league__in=leagues).count(),
        "troubled_jobs": troubled_jobs(visitor).count(),
    }


def troubled_jobs(visitor: Visitor) -> QuerySet[Job]:
    """Jobs that failed or are overdue. An organiser sees only those of their seasons and tables."""
    jobs = Job.objects.filter(~Q(error="") | Q(due=None) | Q(due__lt=clock.now() - OVERDUE))
    if visitor.is_superuser:
        return jobs
    leagues = organised_leagues(visitor)
    return jobs.filter(
        Q(subject__in=Season.objects.filter(league__in=leagues).values("id"))
        | Q(subject__in=Table.objects.filter(league__in=leagues).values("id"))
    )


def _card(season: Season) -> dict[str, Any]:
    desk = Desk(season)
    step = what_now(desk)
    return {
        "season": season,
        "game": season.summary.played.title,
        "step": step,
        "notes": [*notes_beside(step, desk), *(each.text for each in desk.cautions)][:NOTES],
    }
