import pytest

from league.errors import NotFound, Refusal
from league.members import joining, links
from league.members.access import players_of, visible_leagues
from league.members.accounts import confirm_claim, remove_member
from league.members.invitations import open_invitation, secret_of
from league.members.joining import accept_invitation
from league.members.leagues import set_role
from league.members.models import Account, JoinRequest, Player, Role
from league.members.sso import Colleague, account_for
from tests.league.members.cast import Cast


@pytest.fixture
def cast(db, time):
    made = Cast()
    Player.objects.filter(name="Cy").update(email="cy@example.com")
    return made


@pytest.fixture
def strict(cast):
    cast.league.require_approval = True
    cast.league.save()
    return shared_link(cast)


def shared_link(cast, role=Role.PLAYER):
    return secret_of(open_invitation(cast.league, role))


def is_in(cast, account):
    return cast.league in visible_leagues(account)


@pytest.mark.parametrize(("role", "name"), [("player", "cy"), ("player", "Ed"), ("viewer", "Ed")])
def test_where_approval_is_required_a_newcomer_has_nothing_until_then(cast, strict, role, name):
    account = accept_invitation(shared_link(cast, role), name)
    assert not is_in(cast, account)
    assert (players_of(account), cast.league.players.count()) == (set(), 4)
    joining.approve(JoinRequest.objects.get())
    assert account.memberships.get().role == role
    assert len(players_of(account)) == (role == "player")
    assert not JoinRequest.objects.exists()


def test_an_impostors_request_does_not_block_the_right_person(cast, strict):
    wrong, right = (accept_invitation(strict, "Cy") for _ in range(2))
    joining.approve(right.join_requests.get())
    ((request, about),) = joining.described(cast.league)
    assert about == "Somebody else now has this name."
    with pytest.raises(Refusal, match="Turn the request down"):
        joining.approve(request)
    joining.decline(request)
    assert cast.player("Cy").account == right
    assert not Account.objects.filter(id=wrong.id).exists()
    with pytest.raises(NotFound, match="already been answered"):
        joining.decline(request)


def test_approving_from_a_stale_page_does_not_grant_another_name(cast, strict):
    account = accept_invitation(strict, "Ed")
    seen = JoinRequest.objects.get()
    accept_invitation(strict, "Ed", account)
    assert JoinRequest.objects.get() == seen
    accept_invitation(strict, "Cy", account)
    with pytest.raises(NotFound):
        joining.approve(seen)


def test_an_organiser_and_a_personal_link_need_no_approval(cast, strict):
    assert players_of(accept_invitation(strict, "Di", cast.administrator))
    assert players_of(links.use_link(links.issue_player_link(cast.player("Cy"), cast.owner)))
    assert cast.player("Cy").details_for_holder.email == "cy@example.com"


def test_the_rosters_address_is_used_but_hidden_until_the_claim_is_approved(cast):
    accept_invitation(shared_link(cast), "Cy")
    cy = cast.player("Cy")
    assert (cy.details.email, cy.details_for_holder.email) == ("cy@example.com", "")
    confirm_claim(cy)
    assert cast.player("Cy").details_for_holder.email == "cy@example.com"


@pytest.mark.parametrize("signed_in", [True, False])
@pytest.mark.parametrize(("role", "name"), [("player", "Bo"), ("player", "Ed"), ("viewer", "Bo")])
def test_a_removed_member_is_kept_out_by_a_link_that_they_had(cast, role, name, signed_in):
    set_role(cast.annex, cast.member, Role.PLAYER)
    secret = shared_link(cast, role)
    remove_member(cast.league, cast.member)
    assert not is_in(cast, accept_invitation(secret, name, cast.member if signed_in else None))
    assert cast.player("Bo").account is None


def test_a_new_link_lets_others_straight_in_but_not_the_removed_account_or_name(cast):
    set_role(cast.annex, cast.member, Role.PLAYER)
    remove_member(cast.league, cast.member)
    secret = shared_link(cast)
    assert is_in(cast, accept_invitation(secret, "Cy"))
    assert not is_in(cast, accept_invitation(secret, "Di", cast.member))
    assert not is_in(cast, accept_invitation(secret, "Bo"))
    assert all("removed" in about for _, about in joining.described(cast.league))


def test_a_removed_members_address_on_a_roster_again_is_no_way_in(cast):
    remove_member(cast.league, cast.member)
    cast.league.players.filter(name="Bo").update(email="bo@example.com")
    with pytest.raises(Refusal, match="No roster"):
        account_for(Colleague("2", "bo@example.com"))
    assert links.issue_links_to("bo@example.com") == []
    assert links.issue_welcome_link(cast.player("Bo")) is None
    assert [player.name for player, _ in links.invite_roster(cast.league, cast.owner)] == [
        "Cy",
        "Di",
    ]


def test_an_organiser_lets_a_removed_member_back_with_a_personal_link(cast):
    set_role(cast.annex, cast.member, Role.PLAYER)
    remove_member(cast.league, cast.member)
    links.use_link(links.issue_player_link(cast.player("Bo"), cast.owner), cast.member)
    assert is_in(cast, cast.member)
    assert not cast.player("Bo").removed
    assert not cast.league.removals.exists()
