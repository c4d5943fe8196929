"""A warning about a season's settings, with the changes that would each put it right."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple


class Remedy(NamedTuple):
    text: str
    settings: Mapping[str, object] = {}
    options: Mapping[str, object] = {}
    """Changes to the game's own options."""

    def along_with(self, other: "Remedy") -> "Remedy":
        settings, options = {**self.settings, **other.settings}, {**self.options, **other.options}
        comma_or_and = "," if " and " in other.text else " and"
        return Remedy(f"{self.text}{comma_or_and} {other.text}", settings, options)

    def __str__(self) -> str:
        changes = [
            name.replace("_", "-") + ("" if value is True else f" {value}")
            for name, value in self.settings.items()
        ]
        changes += [f"option {name}={value}" for name, value in self.options.items()]
        return f"{self.text} (set {', '.join(changes)})"


class Caution(NamedTuple):
    text: str
    remedies: Sequence[Remedy] = ()

    def __str__(self) -> str:
        return self._offering(map(str, self.remedies))

    @property
    def without_settings(self) -> str:
        """The warning without the settings' names, which mean nothing to somebody using forms."""
        return self._offering(each.text for each in self.remedies)

    def _offering(self, remedies: Iterable[str]) -> str:
        offers = "; or ".join(remedies)
        return f"{self.text} You could {offers}." if offers else self.text
