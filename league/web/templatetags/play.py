"""What the home page and a ladder's pages show of playing."""

from django import template

from games.registry import current_games
from league.members.access import playing_as, visible_leagues
from league.seasons.models import Season
from league.seasons.pick_up import online_ladders
from league.web.play import finished
from league.web.play.agenda import Entry, agenda, gathering_on
from league.web.play.forms import strengths

register = template.Library()


@register.inclusion_tag("play/home.html", takes_context=True)
def play_panel(context: template.RequestContext) -> dict[str, object]:
    request = context.request
    can_play = visible_leagues(request.user).exists()
    leagues = list(playing_as(request.user).values_list("league_id", flat=True))
    return {
        **agenda(request),
        "games": list(current_games().values()) if can_play else [],
        "strengths": strengths(),
        "ladders": online_ladders(leagues),
        "finished": finished.latest(request),
    }


@register.inclusion_tag("play/_waiting.html", takes_context=True)
def waiting_tables(context: template.RequestContext, ladder: Season) -> dict[str, list[Entry]]:
    """Lists a ladder's open tables, so that two people do not each wait at a table of their own."""
    return gathering_on(context.request, ladder)
