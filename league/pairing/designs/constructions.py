"""Classical designs in which no pair meets twice. Rounds are made only as they are asked for."""

from collections.abc import Iterator

from league.pairing.designs import Tables
from league.pairing.designs.catalogue import starters
from league.pairing.designs.rings import GaloisField, fields, sheared, slopes


def repeat_free(tables: int, size: int) -> Iterator[Tables]:
    """The longest design at hand with that many full tables."""
    players = tables * size
    if size == 2:
        return circle(players)
    if size == 3 and players % 12 == 3 and (field := _field(players // 2)):
        return kirkman(field)
    if size == 4 and players % 12 == 4 and (field := _field(players // 3)):
        return moore(field)
    for starter in starters():
        if starter.shape == (tables, size) and not starter.repeats:
            return iter(starter.develop())
    return transversal(tables, size)


def circle(players: int) -> Iterator[Tables]:
    """Tables of two: one player stays put while the others turn round a circle."""
    ring = players - 1
    for turn in range(ring):
        across = [[(turn + step) % ring, (turn - step) % ring] for step in range(1, players // 2)]
        yield [[turn, ring], *across]


def transversal(tables: int, size: int) -> Iterator[Tables]:
    """Stand the players in `size` rows, and let each table take one from every row.

    Each round slides the rows by another slope, which amounts to a set of orthogonal Latin
    squares. Then the rows play among themselves, which completes an affine geometry when the
    number of tables is a power of the size.
    """
    if all(field.order >= size for field in fields(tables)):
        slides = ([sheared(tables, slope, row) for row in range(size)] for slope in slopes(tables))
    else:
        # Modulo `tables`, two slopes clash once their difference times a gap of rows is zero.
        usable = tables // max(gap for gap in range(1, size) if tables % gap == 0)
        slides = (
            [[(x + slope * row) % tables for x in range(tables)] for row in range(size)]
            for slope in range(usable)
        )
    for rows in slides:
        yield [[row * tables + rows[row][x] for row in range(size)] for x in range(tables)]
    if tables % size == 0:
        for inner in repeat_free(tables // size, size):
            yield [[row * tables + x for x in table] for row in range(size) for table in inner]


def kirkman(field: GaloisField) -> Iterator[Tables]:
    """Ray-Chaudhuri and Wilson's triple system on 2q + 1 players, for q = 6t + 1."""
    q, t, power = field.order, field.order // 6, field.power
    middle = next(m for m in range(q) if field.add(power(m), power(m)) == field.add(power(t), 1))
    base = [[0, q, 2 * q]]
    for i in range(t):
        base += [[power(j), power(j + t), q + power(j + middle)] for j in range(i, q - 1, 2 * t)]
        base.append([q + power(j + middle) for j in range(i + t, q - 1, 2 * t)])
    return _translates(base, field, copies=2)


def moore(field: GaloisField) -> Iterator[Tables]:
    """Moore's design for tables of four on 3q + 1 players, for q = 4t + 1."""
    q, t = field.order, field.order // 4
    base = [[0, q, 2 * q, 3 * q]]
    for i in range(t):
        for copy in range(3):
            base.append([(copy + j % 2) % 3 * q + field.power(i + j * t) for j in range(4)])
    return _translates(base, field, copies=3)


def _translates(base: Tables, field: GaloisField, copies: int) -> Iterator[Tables]:
    """Add each element in turn to a round on copies of the field and one fixed player."""
    for element in range(field.order):
        shifts = field.shifts(element)
        image = [copy * field.order + x for copy in range(copies) for x in shifts]
        image.append(len(image))
        yield [[image[player] for player in table] for table in base]


def _field(order: int) -> GaloisField | None:
    return fields(order)[0] if len(fields(order)) == 1 else None
