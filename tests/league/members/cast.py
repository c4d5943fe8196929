"""The people of a permission test."""

from league.members.models import Account, Role
from tests.office import Office


class Cast:
    """Ann organises, Bo plays, Vic views and Cy and Di have not joined. Zed runs another league."""

    def __init__(self, **chosen):
        self.office = Office(game="results-only", **chosen)
        self.league = self.office.league
        self.owner = self.office.account("Ann", Role.ORGANISER)
        self.member = self.office.account("Bo")
        self.viewer = self.office.account("Vic", Role.VIEWER)
        self.elsewhere = Office(slug="rival", league="annex", game="results-only")
        self.outsider = self.elsewhere.account("Zed", Role.ORGANISER)
        self.administrator = Account.objects.create_superuser("root")
        self.player = self.office.player
