"""Small groups drawn at random, and ways for them to act on players and on rounds."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import prod

from league.pairing.dice import Dice

Subgroup = frozenset[int]

MAX_ORDER = 200
MAX_SUBGROUPS = 150


class Group:
    """An abelian group extended by a cyclic group that acts on it. Element 0 is the identity."""

    def __init__(self, moduli: Sequence[int], turns: int, dice: Dice) -> None:
        vectors = list(product(*map(range, moduli)))
        number = {vector: index for index, vector in enumerate(vectors)}
        add = [
            [
                number[tuple((x + y) % m for x, y, m in zip(u, v, moduli, strict=True))]
                for v in vectors
            ]
            for u in vectors
        ]
        powers = _automorphism_powers(add, moduli, turns, dice)
        size = len(vectors)
        self.order = size * turns
        self.times = [
            [(i + j) % turns * size + add[a][b] for j in range(turns) for b in powers[i]]
            for i in range(turns)
            for a in range(size)
        ]
        self.subgroups = self._subgroups()

    def generators(self) -> list[int]:
        chosen: list[int] = []
        while len(self._span(chosen)) < self.order:
            chosen.append(max(range(self.order), key=lambda g: len(self._span([*chosen, g]))))
        return chosen

    def draw_stabilisers(self, total: int, dice: Dice) -> list[Subgroup]:
        """One subgroup for each orbit of an action on `total` things. Long orbits are favoured."""
        chosen: list[Subgroup] = []
        while total:
            lengths = sorted(
                {self.order // len(s) for s in self.subgroups if len(s) * total >= self.order}
            )
            while len(lengths) > 1 and dice.below(4) == 0:
                lengths.pop()
            fitting = [s for s in self.subgroups if len(s) * lengths[-1] == self.order]
            again = chosen and chosen[-1] in fitting and dice.below(2)
            chosen.append(chosen[-1] if again else dice.pick(fitting))
            total -= lengths[-1]
        return chosen

    def action(self, stabilisers: Sequence[Subgroup]) -> list[list[int]]:
        """Each element as a permutation of the cosets of the given subgroups."""
        images: list[list[int]] = [[] for _ in self.times]
        for stabiliser in stabilisers:
            coset: dict[int, int] = {}
            leaders: list[int] = []
            for g, row in enumerate(self.times):
                if g not in coset:
                    coset |= {row[s]: len(images[0]) + len(leaders) for s in stabiliser}
                    leaders.append(g)
            for image, row in zip(images, self.times, strict=True):
                image += [coset[row[leader]] for leader in leaders]
        return images

    def _span(self, generators: Sequence[int]) -> Subgroup:
        found, queue = {0}, [0]
        for element in queue:
            for generator in generators:
                if (step := self.times[element][generator]) not in found:
                    found.add(step)
                    queue.append(step)
        return frozenset(found)

    def _subgroups(self) -> list[Subgroup]:
        cyclic = {self._span([g]): g for g in range(self.order)}
        found = {subgroup: [g] for subgroup, g in cyclic.items()}
        queue = list(found)
        for subgroup in queue:
            if len(queue) > MAX_SUBGROUPS:
                break
            for g in cyclic.values():
                if g not in subgroup and (joined := self._span([*found[subgroup], g])) not in found:
                    found[joined] = [*found[subgroup], g]
                    queue.append(joined)
        return list(dict.fromkeys([*queue, frozenset(range(self.order))]))


def draw_group(players: int, rounds: int, dice: Dice) -> Group:
    """A group whose abelian part can move nearly all the players."""
    while True:
        moved = dice.pick([players, players, rounds, rounds - 1, players - 1 - dice.below(4)])
        size = dice.pick([d for d in range(2, moved + 1) if moved % d == 0] or [2])
        turns = dice.pick([1, 1, 2, 2, 3, 3, 3, 4, 5, 6, 7])
        if size * turns <= MAX_ORDER:
            break
    moduli: list[int] = []
    while (left := size // prod(moduli)) > 1:
        moduli.append(dice.pick([d for d in range(2, left + 1) if left % d == 0]))
    return Group(moduli, turns, dice)


def pair_orbits(action: list[list[int]]) -> Iterator[list[tuple[int, int]]]:
    """The classes of pairs that meet equally often in any design that the group fixes."""
    seen: set[tuple[int, int]] = set()
    for a, b in combinations(range(len(action[0])), 2):
        if (a, b) not in seen:
            orbit = sorted({(min(g[a], g[b]), max(g[a], g[b])) for g in action})
            seen.update(orbit)
            yield orbit


def _automorphism_powers(
    add: list[list[int]], moduli: Sequence[int], turns: int, dice: Dice
) -> list[list[int]]:
    """The first `turns` powers of a random automorphism whose order divides `turns`."""
    identity = list(range(len(add)))
    for _ in range(dice.pick([0, 60, 60, 60])):
        image = [0]
        for modulus in moduli:
            target, multiples = dice.below(len(add)), [0]
            for _ in range(modulus):
                multiples.append(add[multiples[-1]][target])
            if multiples.pop():
                break
            image = [add[a][b] for a in image for b in multiples]
        if sorted(image) == identity != image:
            powers = [identity]
            for _ in range(turns):
                powers.append([image[a] for a in powers[-1]])
            if powers.pop() == identity:
                return powers
    return [identity] * turns
