"""Ratings for a league and one game or activity, across its seasons."""

from operator import attrgetter
from uuid import UUID

import msgspec

from league.errors import Refusal
from league.members.models import League
from league.members.players import names_in
from league.scoring import NEW_RATING
from league.seasons import rating_runs
from league.seasons.domain.rating_history import History, points_before
from league.seasons.domain.settings import Activity
from league.seasons.models import Summary


class RatingRow(msgspec.Struct, frozen=True):
    player: str
    rating: int
    played: int
    best: int
    player_id: str


def activities_of(league: League, game: str | None = None) -> list[Activity]:
    """Each game or activity that has ratings in the league, spelt as in its first season.

    With `game`, only that game's activities, or the activity of that name.
    """
    newest_first = Summary.objects.filter(season__league=league).order_by("-created_at")
    played = map(Activity._make, newest_first.values_list("game", "activity"))
    found = {e.key: e for e in played if not game or game == e.game or _is_called(e, game)}
    return [found[key] for key in sorted(found)]


def choose_activity(league: League, game: str | None, name: str | None) -> Activity:
    """The activity meant by a game, a name, both or neither. Refuses unless just one fits."""
    found = activities_of(league, game)
    if name:
        found = [each for each in found if _is_called(each, name)]
    elif game and Activity(game) in found:
        return Activity(game)
    if len(found) == 1:
        return found[0]
    choices = ", ".join(each.name or each.game for each in activities_of(league)) or "none yet"
    raise Refusal(
        f"Choose a game or an activity of this league: {choices}.",
        field="activity" if name else "game",
    )


def _is_called(activity: Activity, name: str) -> bool:
    return bool(activity.name) and activity.is_called(name)


def rating_table(league: League, activity: Activity) -> list[RatingRow]:
    """Everybody who has a rating, highest first."""
    names, history = names_in(league.id), rating_history(league.id, activity)
    rows = [
        RatingRow(names[who], points[-1].rating, len(points), best_rating(history, who), who)
        for who, points in history.items()
    ]
    return sorted(rows, key=lambda row: (-row.rating, row.player))


def rating_history(league: UUID | str, activity: Activity) -> History:
    """Each rated player's rating after each of their matches."""
    return rating_runs.history_of(UUID(str(league)), activity)


def rating_at(history: History, player: str, as_of: int | None = None) -> int:
    points = history.get(player, ())
    played = len(points) if as_of is None else points_before(points, as_of + 1)
    return points[played - 1].rating if played else NEW_RATING.shown


def best_rating(history: History, player: str) -> int:
    return max(history[player], key=attrgetter("mu")).rating
