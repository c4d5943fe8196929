"""Putting players who are level on points in order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from math import lcm

from msgspec import Struct

from league.scoring.ledger import Ledger
from league.scoring.matches import UNPLACED
from league.scoring.meetings import meetings
from league.scoring.scores import Scores, scores_for_and_against

Merit = tuple[int | Fraction, ...]
Tier = list[str]
Figure = Fraction | int | None


class Margin(Struct, frozen=True):
    """The tie-break that parts a player from a rival on the same points, with both figures."""

    rule: str
    rival: str
    ahead: bool
    own: Figure
    """None for a mean of no matches."""
    theirs: Figure
    place: int = 0
    """In a countback, the place that was counted: 0 is wins, and 1 is draws."""
    among: int = 0
    """In head-to-head, how many players were compared. For 2, the figures are meetings won."""


def tiers_by(players: Sequence[str], merit: Callable[[str], Merit]) -> list[Tier]:
    """Groups of equal merit, highest first, each keeping the order in which the players came."""
    merits = {player: merit(player) for player in players}
    best_first = sorted(players, key=merits.__getitem__, reverse=True)
    return [list(tier) for _, tier in groupby(best_first, key=merits.__getitem__)]


class Tiebreaker:
    """The tie-breaks of one season. They read every match, dropped results included."""

    def __init__(self, ledger: Ledger, lowest_wins: bool) -> None:
        self._accounts, self._matches = ledger.accounts, ledger.matches
        self._lowest_wins, self._scale = lowest_wins, ledger.scale
        self._splits: defaultdict[str, list[tuple[str, Tier]]] = defaultdict(list)
        """By player, each tie-break that divided a group of theirs, widest first."""
        self._merits = {
            "wins": self._wins,
            "countback": self._countback,
            "sonneborn-berger": self._sonneborn_berger,
            "average-place": self._average_place,
            "score": self._score,
            "score-difference": self._score_difference,
        }

    def settle(
        self, level: Tier, names: Sequence[str], decided_by: str | None = None
    ) -> Iterator[tuple[Tier, str | None]]:
        """The tiers of `level`, best first, each with the last rule that set it apart."""
        if len(level) == 1 or not names:
            yield level, decided_by
            return
        name = names[0]
        if name == "head-to-head":
            tiers = self._mini_leagues(level)
        else:
            tiers = self._noted(name, level, tiers_by(level, self._merits[name]))
        for tier in tiers:
            yield from self.settle(tier, names[1:], name if len(tiers) > 1 else decided_by)

    def margin(self, player: str, rival: str, ahead: bool) -> Margin:
        """The tie-break and the figures that parted two players. Call `settle` first."""
        pairs = zip(self._splits[player], self._splits[rival], strict=False)
        rule, group = [own for own, theirs in pairs if own is theirs][-1]
        if rule == "countback":
            own, theirs = (Counter(-at for at in self._countback(who)) for who in (player, rival))
            place = int(min(at for at in own | theirs if own[at] != theirs[at]))
            return Margin(rule, rival, ahead, own[place], theirs[place], place=place)
        if rule != "head-to-head":
            return Margin(rule, rival, ahead, self._figure(rule, player), self._figure(rule, rival))
        if len(group) == 2:
            met = meetings(player, self._accounts[player].orders, group)[rival]
            return Margin(rule, rival, ahead, met.ahead, met.behind, among=2)
        shares = [sum(self._shares(who, set(group))) for who in (player, rival)]
        return Margin(rule, rival, ahead, shares[0], shares[1], among=len(group))

    def _figure(self, rule: str, player: str) -> Figure:
        """A tie-break's figure as people know it, without the scaling or sign used for sorting."""
        if not (merit := self._merits[rule](player)):
            return None
        if rule == "sonneborn-berger":
            return Fraction(merit[0], 2 * self._opponents_lcm * self._scale)
        lower_is_better = rule == "average-place" or (self._lowest_wins and rule != "wins")
        return -merit[0] if lower_is_better else merit[0]

    def _noted(self, rule: str, group: Tier, tiers: list[Tier]) -> list[Tier]:
        split = rule, group
        for player in group if len(tiers) > 1 else ():
            self._splits[player].append(split)
        return tiers

    def _wins(self, player: str) -> Merit:
        return (sum([line.won for line in self._accounts[player].lines]),)

    def _countback(self, player: str) -> Merit:
        # Wins are counted as place 0, so that a draw (a first place but no win) comes after them.
        lines = self._accounts[player].lines
        places = sorted([0 if line.won else line.place for line in lines if line.place])
        # Comparing sorted places gives the same order as counting firsts, then seconds, and so on.
        return tuple([-place for place in places])

    def _average_place(self, player: str) -> Merit:
        places = [line.place or line.field for line in self._accounts[player].lines]
        return (-Fraction(sum(places), len(places)),) if places else ()

    def _score(self, player: str) -> Merit:
        finishes = self._accounts[player].finishes
        scores = [each.score for each in finishes if each.score is not None and not each.forfeit]
        if not self._lowest_wins:
            return (sum(scores),)
        # Use the mean, since the lowest sum would go to whoever played least.
        return (-Fraction(sum(scores), len(scores)),) if scores else ()

    def _score_difference(self, player: str) -> Merit:
        difference = self._scores[player].difference
        return (-difference if self._lowest_wins else difference,)

    def _sonneborn_berger(self, player: str) -> Merit:
        earned, merit = self._earned, 0
        for positions in self._accounts[player].orders:
            if (own := positions[player]) < UNPLACED:
                halves = -earned[player]  # The loop finds the player level with themselves.
                for other, theirs in positions.items():
                    if theirs >= own:
                        halves += earned[other] * (1 + (theirs > own))
                merit += halves * self._opponents_lcm // (len(positions) - 1)
        return (merit,)

    @cached_property
    def _scores(self) -> dict[str, Scores]:
        return scores_for_and_against(self._matches)

    @cached_property
    def _earned(self) -> dict[str, int]:
        return {player: sum(account.units) for player, account in self._accounts.items()}

    @cached_property
    def _opponents_lcm(self) -> int:
        """Scales a mean over the opponents of any match to a whole number."""
        return lcm(*{len(match.finishes) - match.side_size for match in self._matches})

    def _mini_leagues(self, level: Tier) -> list[Tier]:
        """Head-to-head, applied again to each smaller group until it separates nobody."""
        settled, pending = [], [level]
        while pending:
            group = pending.pop()
            tiers = self._mini_league(group) if len(group) > 1 else [group]
            if len(tiers) == 1:
                settled.append(group)
            else:
                pending.extend(reversed(tiers))
        return settled

    def _mini_league(self, group: Tier) -> list[Tier]:
        """Each pair shares one point, however often they met.

        A pair who never met could have gone either way, so each player has a least and a most
        that they could have scored. The group divides only where that could make no difference.
        """
        members = set(group)
        least: dict[str, Fraction | int] = {}
        most: dict[str, Fraction | int] = {}
        for player in group:
            shares = self._shares(player, members)
            least[player] = sum(shares)
            most[player] = least[player] + len(group) - 1 - len(shares)
        depth: dict[str, int] = {}
        tier, floor = 0, max(most.values())
        for player in sorted(group, key=most.__getitem__, reverse=True):
            tier += most[player] < floor
            floor = min(floor, least[player])
            depth[player] = tier
        return self._noted("head-to-head", group, tiers_by(group, lambda who: (-depth[who],)))

    def _shares(self, player: str, members: set[str]) -> list[Fraction]:
        return [
            Fraction(2 * met.ahead + met.level, 2 * (met.ahead + met.level + met.behind))
            for met in meetings(player, self._accounts[player].orders, members).values()
        ]
