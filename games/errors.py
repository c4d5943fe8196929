"""What a game raises. No message ever tells a seat something that it cannot see."""


class GameError(Exception):
    """A request that a game turns down. The message names the cause."""


class IllegalMove(GameError):
    """A well-formed move that the rules do not allow now."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        """The rule's stable name, such as `out-of-turn`."""
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} (rule: {self.rule})"


class MalformedMove(GameError):
    """Something that is not a move of this game at all."""

    rule = "malformed-move"
