"""The people of a permission test."""

from league.members.leagues import set_role
from league.members.models import Account, League, Role
from league.members.players import Directory, save_players


class Cast:
    """Ann organises, Bo plays, Vic views and Cy and Di have not joined. Zed runs the annex."""

    def __init__(self, public=False, players=("Ann", "Bo", "Cy", "Di")):
        self.league = League.objects.create(slug="office", name="Office", public=public)
        self.annex = League.objects.create(slug="annex", name="Annex")
        for league in (self.league, self.annex):
            save_players(list(map(Directory(league).add, players)))
        self.owner = self.account("Ann", Role.ORGANISER)
        self.member = self.account("Bo", Role.PLAYER)
        self.viewer = self.account("Vic", Role.VIEWER)
        self.outsider = self.account("Zed", Role.ORGANISER, self.annex)
        self.administrator = Account.objects.create_superuser("root")

    def player(self, name, league=None):
        return Directory(league or self.league).find(name)

    def account(self, name, role, league=None):
        league = league or self.league
        account = Account.objects.create_user(f"{league.slug}-{name}".lower())
        set_role(league, account, role)
        league.players.filter(name=name).update(account=account)
        return account
