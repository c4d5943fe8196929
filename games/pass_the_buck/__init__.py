"""Pass the Buck: delegate your Tasks, bluff about your Departments, and call HR."""

from games.pass_the_buck.game import PassTheBuck

__all__ = ["GAME"]

GAME = PassTheBuck()
