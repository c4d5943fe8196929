from datetime import time
from typing import Any, NamedTuple
from uuid import uuid4

from django.contrib.auth.models import AbstractUser
from django.db import models


class Details(NamedTuple):
    """Where and when to reach somebody. An empty time zone is the league's."""

    email: str
    timezone: str
    work_starts: time
    work_ends: time


class Account(AbstractUser):
    """A way to sign in, and a person's own details. Its id is opaque, so events may name it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    timezone = models.CharField("time zone", max_length=64, blank=True)
    work_starts = models.TimeField("working day starts", null=True, blank=True)
    work_ends = models.TimeField("working day ends", null=True, blank=True)
    email_signs_in = models.BooleanField(default=True, editable=False)
    """False while the address may be somebody else's: after a hand-over, or an undone claim."""

    class Meta:
        verbose_name = "account"

    @property
    def name(self) -> str:
        return self.get_full_name() or self.username

    @property
    def own_details(self) -> dict[str, Any]:
        """Those of the `Details` that the person has chosen."""
        return {name: value for name in Details._fields if (value := getattr(self, name))}


class League(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=100)
    slug = models.SlugField(unique=True, help_text="The name used in addresses and commands.")
    timezone = models.CharField("time zone", max_length=64, default="UTC")
    public = models.BooleanField(
        default=False, help_text="Anybody may see the standings, fixtures and finished hands."
    )
    require_approval = models.BooleanField(
        default=False, help_text="Whoever joins by a shared link waits for an organiser."
    )

    class Meta:
        ordering = ["name", "slug"]

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    ORGANISER = "organiser"
    PLAYER = "player"
    VIEWER = "viewer"


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    account = models.ForeignKey(Account, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "account"], name="one_role")]

    def __str__(self) -> str:
        return f"{self.account} in {self.league}"


class Removal(models.Model):
    """An organiser removed this account, so a shared link alone does not bring it back."""

    league = models.ForeignKey(League, models.CASCADE, related_name="removals")
    account = models.ForeignKey(Account, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "account"], name="one_removal")]

    def __str__(self) -> str:
        return f"{self.account} was removed from {self.league}"


class Player(models.Model):
    """An entry on a league's roster. Events name it, so it is never deleted.

    Its address, zone and hours are what the organiser gave. Read `details` for those that apply.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    league = models.ForeignKey(League, models.PROTECT, related_name="players")
    name = models.CharField(max_length=100)
    key = models.TextField(editable=False)
    """The name without the differences, such as case, that do not make another person."""
    email = models.EmailField("e-mail", blank=True)
    timezone = models.CharField("time zone", max_length=64, blank=True)
    work_starts = models.TimeField("working day starts", default=time(9))
    work_ends = models.TimeField("working day ends", default=time(17))
    site = models.CharField(max_length=100, blank=True, help_text="The office where they play.")
    bot = models.CharField(max_length=40, blank=True, help_text="Leave empty for a person.")
    account = models.ForeignKey(
        Account, models.SET_NULL, null=True, blank=True, related_name="players"
    )
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, related_name="+"
    )
    erased = models.BooleanField(default=False, editable=False)
    roster_name = models.CharField(max_length=100, blank=True, editable=False)
    """What the organiser called them, if they have since chosen another name."""
    unconfirmed = models.BooleanField(default=False, editable=False)
    """The name was taken by a shared link, and nobody has vouched for its holder."""
    removed = models.BooleanField(default=False, editable=False)
    """Its last holder was removed, so only an organiser can give it out again."""
    keeps_old_links = models.BooleanField(default=False, editable=False)
    """Release 0.1.0's unsubscribe links name no address. They work until a claim is undone."""

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "key"], condition=models.Q(merged_into=None), name="unique_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def own_details(self) -> dict[str, Any]:
        return self.account.own_details if self.account else {}

    @property
    def details(self) -> Details:
        """A person's own choices hold in every league, and the roster fills the gaps."""
        if self.merged_into:
            return self.merged_into.details
        listed = Details(self.email, self.timezone, self.work_starts, self.work_ends)
        return listed._replace(**self.own_details)

    @property
    def details_for_holder(self) -> Details:
        """The details that the name's holder may see.

        Anybody with a shared link can take a name, and must not learn a colleague's address from
        it.
        """
        if self.unconfirmed:
            return self.details._replace(email=self.own_details.get("email", ""))
        return self.details


class Note(models.Model):
    """Free text that an event points to, such as a reason. It is outside the log, so erasable."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="notes")
    text = models.TextField()
    to_check = models.BooleanField(default=False)
    """True if it may name somebody who was erased, and no organiser has checked it since."""

    def __str__(self) -> str:
        return self.text


class Token(models.Model):
    """A secret, of which only the digest is kept. Without an account it is the set-up link."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="tokens")
    label = models.CharField(max_length=100, blank=True)
    read_only = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return f"Token of {self.account}"


class BotAccount(models.Model):
    """An account through which a member's own program plays. Tables treat it as a person."""

    account = models.OneToOneField(Account, models.CASCADE, primary_key=True, related_name="+")
    owner = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="bot_accounts")

    class Meta:
        # Its table and its migration were released under this label.
        app_label = "api"

    def __str__(self) -> str:
        return f"A bot of {self.owner}"


class Invitation(models.Model):
    """A league's shared link. Its secret follows from the id and the installation's key."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.BigIntegerField()
    exposed = models.BooleanField(default=False)
    """Somebody who has been removed may have it, so whoever uses it waits for approval."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "role"], name="one_invitation")]

    def __str__(self) -> str:
        return f"Invitation to {self.league}"


class JoinRequest(models.Model):
    """Somebody who used a shared link, and has no access until an organiser approves."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="join_requests")
    account = models.ForeignKey(Account, models.CASCADE, related_name="join_requests")
    role = models.CharField(max_length=10, choices=Role)
    name = models.CharField(max_length=100)
    asked_at = models.BigIntegerField()

    class Meta:
        ordering = ["asked_at", "id"]
        constraints = [models.UniqueConstraint(fields=["league", "account"], name="one_request")]

    def __str__(self) -> str:
        return f"{self.name} asks to join {self.league}"

    @property
    def code(self) -> str:
        """Shown to the person and to organisers, who can ask a colleague if it is theirs."""
        return f"{self.id.int % 10_000:04}"


class PersonalLink(models.Model):
    """Works once: it signs in to the account or, without one, claims the player's name."""

    digest = models.CharField(max_length=64, unique=True)
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="links")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="links")
    issuer = models.ForeignKey(Account, models.CASCADE, null=True, related_name="+")
    """None means the operator at the command line, unless the link was sent by e-mail."""
    sent_to = models.EmailField(blank=True)
    expires = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Link for {self.name}"

    @property
    def name(self) -> str:
        holder = self.player or self.account
        return holder.name if holder else ""


class LinkRequest(models.Model):
    """Somebody has asked for a sign-in link by e-mail, and a job has yet to send it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    email = models.EmailField()
    site = models.TextField()
    """The start of the link, which a separate worker may not know."""
    page = models.TextField(blank=True)
    """Where to go once signed in."""
    expires = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Request {self.id}"


class SecretPage(models.Model):
    """A page that shows a new link or token, kept for a few minutes so that it can be reloaded."""

    digest = models.CharField(max_length=64, primary_key=True)
    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    sealed = models.TextField()
    """Encrypted under the ticket in the page's address, of which only the digest is kept."""
    expires = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return f"A page of {self.account}"


class CompanyIdentity(models.Model):
    """Who an account is to the company's OpenID Connect provider."""

    account = models.OneToOneField(Account, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    """A digest of the provider's address and the provider's id for the person."""

    def __str__(self) -> str:
        return f"Company identity of {self.account}"


class Attempt(models.Model):
    """A try at signing in that has not succeeded. The key is a digest of a name or an address."""

    key = models.CharField(max_length=64, db_index=True)
    expires = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return self.key
