"""Corporate Shuffle: shed your cards first and climb the ladder. The rules are in rulebook.md."""

from games.corporate_shuffle.game import CorporateShuffle

GAME = CorporateShuffle()
