"""Who is in which team. In doubles with fixtures, a team is a side."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from league.errors import Refusal
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide.seating import reseating
from league.seasons.domain.decision import Decision
from league.seasons.domain.evolve import fold
from league.seasons.domain.facts import Facts
from league.seasons.domain.state import SeasonState
from league.seasons.domain.wording import teams_in_words
from league.typed.names import clean_text, name_key


class Moves(NamedTuple):
    events: list[e.TeamsSet]
    notes: dict[str, str]
    """By id, the names of the teams that are new."""
    facts: Facts
    """The facts, with the new teams' names added."""

    @property
    def text(self) -> str:
        (event,) = self.events
        return f"{teams_in_words(event.teams, self.facts.name, self.facts.teams.__getitem__)}."


def moves(state: SeasonState, wanted: Mapping[str, str], facts: Facts) -> Moves:
    """Puts each player in the team of that name, ignoring case. An empty name means no team."""
    ids, notes = {name_key(name): team for team, name in facts.teams.items()}, {}
    teams: dict[str, str | None] = {}
    for player, text in wanted.items():
        name = text.strip() and clean_text(text, "team")
        if name and (key := name_key(name)) not in ids:
            ids[key] = str(facts.new_id(f"team {key}"))
            notes[ids[key]] = name
        teams[player] = ids[name_key(name)] if name else None
    changed = {who: team for who, team in teams.items() if team != state.teams.get(who)}
    events = [e.TeamsSet(changed)] if changed else []
    return Moves(events, notes, replace(facts, teams={**facts.teams, **notes}))


def set_team(state: SeasonState, command: c.SetTeam, facts: Facts, now: int) -> Decision:
    """Put players in a team. A closed season allows it too, so that it can gain team standings."""
    players = list(dict.fromkeys(command.players))
    if not players:
        raise Refusal("Name the players to put in the team.", "nobody-named", "players")
    if outsiders := [who for who in players if who not in state.entrants]:
        raise Refusal(f"Not in the season: {facts.names(outsiders)}.", "not-in-season", "players")
    wanted = dict.fromkeys(players, command.team)
    if state.settings.has_fixed_sides:
        wanted |= _following_from(state, players, command.team, facts)
    return moved(state, moves(state, wanted, facts), now)


def moved(state: SeasonState, change: Moves, now: int) -> Decision:
    if not change.events:
        raise Refusal("Those are the teams already.", "no-change")
    if fold(state, change.events, now).sides == state.sides:
        return Decision(change.text, change.events, notes=change.notes)
    decision = reseating(change.text, state, change.events, change.facts, now)
    return replace(decision, notes=change.notes)


def _following_from(
    state: SeasonState, players: list[str], team: str, facts: Facts
) -> dict[str, str]:
    """In doubles, the other changes of team that follow from putting these players in `team`.

    If the players are already a whole side, the side is renamed. If they make a new whole side,
    those whom they displace from `team` take their old places.
    """
    if set(players) == set(state.playing_side(players[0])):
        return dict.fromkeys(state.side(players[0]), team)
    names = {who: facts.teams[state.teams[who]] for who in state.field if who in state.teams}
    there = [who for who, name in names.items() if name_key(name) == name_key(team)]
    displaced = [who for who in there if who not in players]
    vacated = [names[who] for who in players if who in names and who not in there]
    whole = len(players) == state.settings.side_size
    return dict(zip(displaced, vacated, strict=False)) if whole else {}
