"""Who can sign in to a league, and how they get in. All of it is for organisers."""

from collections.abc import Sequence
from typing import Literal
from uuid import UUID
from zoneinfo import ZoneInfo

import msgspec

from api.calls import Call
from api.paging import Page, Paging, page_of, page_of_rows
from api.reading import Input, Slug
from api.routing import creates, route
from league.addresses import full_address
from league.errors import NotFound
from league.members import accounts, invitations, joining, links, notes
from league.members.models import Invitation, League, Membership, Role
from league.seasons import leaving
from league.typed.moments import iso

RoleName = Literal["organiser", "player", "viewer"]


class MemberRow(msgspec.Struct, frozen=True):
    """`id` is the account's, which is not that of its player. A change may have `warnings`."""

    id: UUID
    name: str
    role: str
    warnings: Sequence[str] = ()

    @classmethod
    def of(cls, member: Membership, warnings: Sequence[str] = ()) -> "MemberRow":
        return cls(member.account_id, member.account.name, member.role, warnings)


class Seats(Input, frozen=True):
    withdraw: bool = False


class RoleChange(Input, frozen=True):
    """With `withdraw`, somebody who becomes a viewer leaves the seasons that they are in."""

    role: RoleName
    withdraw: bool = False


class JoinRequestRow(msgspec.Struct, frozen=True):
    """Whoever asked sees the same `code`."""

    id: UUID
    name: str
    role: str
    code: str
    about: str


class ReasonRow(msgspec.Struct, frozen=True):
    id: UUID
    text: str


class Rewording(Input, frozen=True):
    """Without `text`, the reason stays as it is."""

    text: str | None = None


class Invited(Input, frozen=True):
    role: Literal["player", "viewer"] = "player"


class InvitationRow(msgspec.Struct, frozen=True):
    role: str
    url: str
    expires_at: str | None
    needs_approval: bool


class PersonalLink(msgspec.Struct, frozen=True):
    url: str


def list_members(call: Call, slug: Slug, query: Paging) -> Page[MemberRow]:
    """The accounts in a league, and their roles."""
    members = call.organised_league(slug).memberships.select_related("account").order_by("id")
    page = page_of_rows(call, query, members)
    return page.holding([MemberRow.of(member) for member in page.results])


def change_role(call: Call, slug: Slug, id: UUID, body: RoleChange) -> MemberRow:
    """Change a member's role. A league always keeps an organiser."""
    member = _member(call, slug, id)
    warnings = leaving.change_role(
        call.actor, member.league, member.account, Role(body.role), withdraw=body.withdraw
    )
    member.refresh_from_db()
    return MemberRow.of(member, warnings)


def remove_member(call: Call, slug: Slug, id: UUID, query: Seats) -> None:
    """Take an account out of the league and, with `withdraw`, its seasons. Its results stay.

    Whoever then uses one of today's shared links waits for approval.
    """
    member = _member(call, slug, id)
    leaving.change_role(call.actor, member.league, member.account, None, withdraw=query.withdraw)


def create_member_link(call: Call, slug: Slug, id: UUID) -> PersonalLink:
    """A link that signs a member in, once.

    Using it ends their other sign-ins, tokens and calendar links.
    """
    secret = links.issue_sign_in_link(_member(call, slug, id).account, call.account)
    return PersonalLink(full_address(call.request, "enter", secret))


def create_player_link(call: Call, id: UUID) -> PersonalLink:
    """A link that claims a name on the roster, or signs in as its holder, once."""
    secret = links.issue_player_link(call.organised_player(id), call.account)
    return PersonalLink(full_address(call.request, "enter", secret))


def undo_claim(call: Call, id: UUID) -> None:
    """Free a name that the wrong person claimed."""
    accounts.undo_claim(call.organised_player(id))


def approve_claim(call: Call, id: UUID) -> None:
    """Vouch for whoever took a name by a shared link, who may then see the roster's address."""
    accounts.confirm_claim(call.organised_player(id))


def list_join_requests(call: Call, slug: Slug, query: Paging) -> Page[JoinRequestRow]:
    """Those who came by a shared link and wait for approval, oldest first."""
    rows = [
        JoinRequestRow(each.id, each.name, each.role, each.code, about)
        for each, about in joining.described(call.organised_league(slug))
    ]
    return page_of(call, query, rows)


def approve_join_request(call: Call, slug: Slug, id: UUID) -> None:
    """Approve a request to join the league."""
    joining.approve(joining.find_request(call.organised_league(slug), id))


def decline_join_request(call: Call, slug: Slug, id: UUID) -> None:
    """Turn down a request to join the league."""
    joining.decline(joining.find_request(call.organised_league(slug), id))


def list_reasons(call: Call, slug: Slug, query: Paging) -> Page[ReasonRow]:
    """The reasons that may name somebody who was erased."""
    page = page_of_rows(call, query, notes.notes_to_check(call.organised_league(slug)))
    return page.holding([ReasonRow(note.id, note.text) for note in page.results])


def settle_reason(call: Call, slug: Slug, id: UUID, body: Rewording) -> ReasonRow:
    """Reword or keep a reason that may name somebody who was erased. That takes it off the list."""
    return ReasonRow(id, notes.settle_note(call.organised_league(slug), id, body.text).text)


def list_invitations(call: Call, slug: Slug, query: Paging) -> Page[InvitationRow]:
    """The shared links that still work. A read-only token cannot see them."""
    call.require_full_token()
    league = call.organised_league(slug)
    rows = [_invitation(call, league, each) for each in invitations.open_invitations(league)]
    return page_of(call, query, rows)


def open_invitation(call: Call, slug: Slug, body: Invited) -> InvitationRow:
    """A shared link by which anybody may join, in place of the last one for that role."""
    league = call.organised_league(slug)
    return _invitation(call, league, invitations.open_invitation(league, Role(body.role)))


def revoke_invitation(call: Call, slug: Slug, query: Invited) -> None:
    """Stop a shared link from working. Those who joined by it stay."""
    invitations.revoke_invitation(call.organised_league(slug), Role(query.role))


def _member(call: Call, slug: str, account: UUID) -> Membership:
    league = call.organised_league(slug)
    if member := league.memberships.filter(account=account).first():
        return member
    raise NotFound(f"{league} has no member {account}.")


def _invitation(call: Call, league: League, invitation: Invitation) -> InvitationRow:
    url = full_address(call.request, "join", invitations.secret_of(invitation))
    expires = iso(invitation.expires, ZoneInfo(league.timezone))
    return InvitationRow(invitation.role, url, expires, joining.needs_approval(invitation, None))


_MEMBERS = "leagues/<slug:slug>/members/"
_REQUESTS = "leagues/<slug:slug>/join-requests/"

urlpatterns = [
    route(_MEMBERS, "members", get=list_members),
    route(f"{_MEMBERS}<uuid:id>/", "member", patch=change_role, delete=remove_member),
    route(f"{_MEMBERS}<uuid:id>/link/", "member-link", post=creates(create_member_link)),
    route("players/<uuid:id>/link/", "player-link", post=creates(create_player_link)),
    route("players/<uuid:id>/claim/", "claim", post=approve_claim, delete=undo_claim),
    route(_REQUESTS, "join-requests", get=list_join_requests),
    route(
        f"{_REQUESTS}<uuid:id>/",
        "join-request",
        post=approve_join_request,
        delete=decline_join_request,
    ),
    route("leagues/<slug:slug>/reasons/", "reasons", get=list_reasons),
    route("leagues/<slug:slug>/reasons/<uuid:id>/", "reason", put=settle_reason),
    route(
        "leagues/<slug:slug>/invitations/",
        "invitations",
        get=list_invitations,
        post=creates(open_invitation),
        delete=revoke_invitation,
    ),
]
