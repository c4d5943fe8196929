"""Home's share of playing: `{% play_panel %}`."""

from django import template

from games.registry import current_games
from league.members.access import visible_leagues
from league.web.play.agenda import agenda

register = template.Library()


@register.inclusion_tag("play/home.html", takes_context=True)
def play_panel(context: template.RequestContext) -> dict[str, object]:
    can_play = visible_leagues(context.request.user).exists()
    return agenda(context.request) | {"games": list(current_games().values()) if can_play else []}
