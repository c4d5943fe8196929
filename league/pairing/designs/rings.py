"""Arithmetic in finite fields and their products, with the elements numbered from 0."""

from functools import cache
from itertools import product


def prime_powers(number: int) -> list[tuple[int, int]]:
    """Each prime factor of `number`, with the highest power of it that divides `number`."""
    found = []
    for prime in range(2, number + 1):
        power = 1
        while number % prime == 0:
            number, power = number // prime, power * prime
        if power > 1:
            found.append((prime, power))
    return found


class GaloisField:
    """The field of prime-power `order`. An element's digits are a polynomial's coefficients."""

    def __init__(self, prime: int, order: int) -> None:
        self.prime, self.order = prime, order
        self.powers = next(
            powers for tail in range(1, order) if len(powers := self._powers(tail)) == order - 1
        )
        self.logarithm = {element: exponent for exponent, element in enumerate(self.powers)}

    def add(self, a: int, b: int) -> int:
        total, place = 0, 1
        while place < self.order:
            total += (a // place + b // place) % self.prime * place
            place *= self.prime
        return total

    def times(self, a: int, b: int) -> int:
        return self.power(self.logarithm[a] + self.logarithm[b]) if a and b else 0

    def power(self, exponent: int) -> int:
        """A power of the primitive element."""
        return self.powers[exponent % (self.order - 1)]

    def shifts(self, by: int) -> list[int]:
        return [self.add(element, by) for element in range(self.order)]

    def _powers(self, tail: int) -> list[int]:
        """The powers of x up to its order, when x to the field's degree equals `tail`."""
        if tail % self.prime == 0:
            return []
        multiples = [0]
        while len(multiples) < self.prime:
            multiples.append(self.add(multiples[-1], tail))
        powers = [1]
        while True:
            carry, shifted = divmod(powers[-1] * self.prime, self.order)
            if (following := self.add(shifted, multiples[carry])) == 1:
                return powers
            powers.append(following)


@cache
def fields(order: int) -> tuple[GaloisField, ...]:
    """The fields whose product has `order` elements: just one, if `order` is a prime power."""
    return tuple(GaloisField(prime, power) for prime, power in prime_powers(order))


def slopes(order: int) -> list[tuple[int, ...]]:
    """Every element of the product of `fields(order)`."""
    return list(product(*(range(field.order) for field in fields(order))))


def sheared(order: int, slope: tuple[int, ...], row: int) -> list[int]:
    """The permutation x ↦ x + slope × row of the product of `fields(order)`."""
    images = [0]
    for field, part in zip(fields(order), slope, strict=True):
        shifts = field.shifts(field.times(part, row))
        images = [high * field.order + low for high in images for low in shifts]
    return images
