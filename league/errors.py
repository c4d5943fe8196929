"""The errors that a person can mend: their text is shown as it is, without a traceback."""


class Refusal(Exception):
    """A request that was turned down before anything was written. The message names the cause."""


class NotFound(Refusal):
    """The request names something that does not exist, or that the asker may not know of."""
