"""One league with one of everything, and five people who stand differently towards it."""

from contextlib import contextmanager

import msgspec
from django.db import transaction

from api.bot_accounts import register_bot
from games.registry import find_game
from league.members import invitations, links
from league.members.models import Player, Role
from league.members.players import check_player
from league.members.tokens import issue_token
from league.tables import casual
from league.tables.loading import load
from tests.office import Office

ROLES = ("organiser", "seated", "member", "outsider", "stranger")
PLAYERS = ["Annika", "Borislav", "Cyrano", "Dilnoza"]
LEAGUE = "hush"


class World:
    """`seated` plays in every season, and has the move at `live_table`. `member` plays in none.

    `outsider` organises another league, and so is let into the admin. `stranger` has no account.
    """

    def __init__(self, public=False):
        def season(slug, **settings):
            return Office(PLAYERS, slug=f"hush-{slug}", league=LEAGUE, public=public, **settings)

        played = season("played", rounds=2, options={"hands": 1}).play_round()
        live = season("live", game="pass-the-buck", rounds=2).start()
        in_person = season("in-person", game="results-only", rounds=2).start()
        self.played, self.live, self.in_person = played.season, live.season, in_person.season
        self.league = live.league
        self.finished_table = played.state.slot(1, 1).id
        self.planned_table = played.state.slot(2, 1).id
        self.live_table = live.state.slot(1, 1).id

        table = load(self.live_table)
        (self.seat,) = table.to_act
        self.player = Player.objects.get(id=table.seats[self.seat].player)
        first = table.game.legal_moves(table.match, self.seat)[0]
        self.version, self.move = table.version, msgspec.to_builtins(first)
        self.rival = live.player(next(name for name in PLAYERS if name != self.player.name))
        self.result = in_person.report(" ".join(PLAYERS), by=self.rival.name).id

        self.spare = Player(league=self.league, name="Edwina")
        check_player(self.spare)
        self.spare.save()
        self.accounts = {
            "organiser": live.account("Ophelia", Role.ORGANISER),
            "seated": live.account(self.player.name),
            "member": live.account(self.spare.name),
            "outsider": Office(slug="far", league="far").account("Ann", Role.ORGANISER),
            "stranger": None,
        }
        seated, organiser = self.accounts["seated"], self.accounts["organiser"]
        self.player.refresh_from_db()
        self.token = issue_token(seated).token
        self.bot, _ = register_bot(seated, self.league, "Robotnik")
        game = find_game("corporate-shuffle")
        self.casual_table = casual.open_for_colleagues(self.player, game)
        self.solo_table = casual.open_against_bots(
            casual.Host(str(self.player.id), self.league.id), game
        )
        self.invitation = invitations.secret_of(invitations.open_invitation(self.league))
        self.link = links.issue_player_link(self.rival, organiser)


@contextmanager
def undone():
    """Whatever is written inside is taken back."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
