"""The errors that a person can mend: their text is shown as it is, without a traceback."""

LONGEST_MESSAGE = 50_000
"""A message may quote input of any size, so one that is longer than this loses its middle."""


class Refusal(Exception):
    """A request that was turned down before anything was written.

    The same message is shown on pages, in the API and on the command line, so it must not mention a
    command-line flag. `code` is a stable name for the cause. `field` is the input that is at fault,
    or that the user should fill in.
    """

    code = "refused"

    def __init__(
        self, message: str, code: str = "", field: str | None = None, **params: str | int
    ) -> None:
        if len(message) > LONGEST_MESSAGE:
            message = f"{message[: LONGEST_MESSAGE // 2]} […] {message[-LONGEST_MESSAGE // 4 :]}"
        super().__init__(message)
        self.code, self.field, self.params = code or self.code, field, params


class NotFound(Refusal):
    """The request names something that does not exist, or that the asker may not know of."""

    code = "not-found"


class Hidden(NotFound):
    """Not found, but it may be in a private league, so a visitor is invited to sign in."""


class Forbidden(Refusal):
    """The asker may see the thing, but may not do that to it."""


class Stale(Refusal):
    """The thing has changed since the asker saw it."""


class Question(Refusal):
    """The request may be a mistake. It goes through once the asker confirms it."""
