"""A league's shared links: one for players and one for viewers."""

from django.db import transaction
from django.utils.crypto import salted_hmac

from league import clock
from league.errors import NotFound, Refusal
from league.instants import MINUTE
from league.members.digests import digest
from league.members.leagues import lock_members
from league.members.models import Invitation, League, Role

INVITATION_DAYS = 30
INVITED_ROLES = (Role.PLAYER, Role.VIEWER)


@transaction.atomic
def open_invitation(league: League, role: Role = Role.PLAYER) -> Invitation:
    """A new shared link, in place of the last one for that role."""
    if role not in INVITED_ROLES:
        raise Refusal("A shared link is for players or viewers. Appoint organisers one by one.")
    lock_members(league)
    revoke_invitation(league, role)
    expires = clock.now() + INVITATION_DAYS * 24 * 60 * MINUTE
    invitation = Invitation(league=league, role=role, expires=expires)
    invitation.digest = digest(secret_of(invitation))
    invitation.save()
    return invitation


def revoke_invitation(league: League, role: Role = Role.PLAYER) -> None:
    league.invitations.filter(role=role).delete()


def open_invitations(league: League) -> list[Invitation]:
    """The shared links that still work. Changing the installation's secret key ends them all."""
    unexpired = league.invitations.filter(expires__gt=clock.now()).order_by("role")
    return [each for each in unexpired if _is_under_this_key(each)]


def secret_of(invitation: Invitation) -> str:
    """Derived, so that organisers can see the link again though the database does not store it."""
    return salted_hmac("invitation", invitation.id.bytes, algorithm="sha256").hexdigest()[:32]


def find_invitation(secret: str) -> Invitation:
    invitation = Invitation.objects.filter(digest=digest(secret), expires__gt=clock.now()).first()
    if invitation is None or not _is_under_this_key(invitation):
        raise NotFound(
            "This invitation has expired, has been withdrawn or is not complete. "
            "Ask an organiser for a new one."
        )
    return invitation


def _is_under_this_key(invitation: Invitation) -> bool:
    return invitation.digest == digest(secret_of(invitation))
