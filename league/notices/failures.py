"""The ways in which an attempt to send can fail.

Their text is stored, so it must hold no name or address.
"""


class Failure(Exception):
    """This one message did not get through. It is tried again, and only its reader waits."""

    def __init__(self, reason: str, wait: int = 0) -> None:
        super().__init__(reason)
        self.wait = wait
        """The pause that the receiver asked for."""


class Down(Failure):
    """The destination takes nothing at present, so everything for it waits, in order."""


class Rejected(Failure):
    """Another attempt would fare no better."""


class Gone(Rejected):
    """The receiver wants nothing more, so its channel is switched off."""
