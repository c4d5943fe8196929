import pytest
from django.contrib.auth.models import AnonymousUser

from league.errors import Refusal
from league.members import access
from league.members.leagues import require_dispensable, set_role
from league.members.models import Account, Role
from tests.league.members.cast import Cast


@pytest.fixture
def cast(db):
    return Cast()


def slugs(leagues):
    return sorted(league.slug for league in leagues)


def test_a_private_league_is_seen_by_its_people_and_administrators_alone(cast):
    for insider in (cast.owner, cast.member, cast.viewer):
        assert slugs(access.visible_leagues(insider)) == ["office"]
    assert slugs(access.visible_leagues(cast.outsider)) == ["annex"]
    assert slugs(access.visible_leagues(AnonymousUser())) == []
    assert slugs(access.visible_leagues(cast.administrator)) == ["annex", "office"]


def test_a_public_league_is_seen_by_all_and_listed_once(db):
    cast = Cast(public=True)
    assert slugs(access.visible_leagues(cast.member)) == ["office"]
    assert slugs(access.visible_leagues(cast.outsider)) == ["annex", "office"]
    assert slugs(access.visible_leagues(AnonymousUser())) == ["office"]


def test_a_league_is_run_by_its_own_organisers(cast):
    assert slugs(access.organised_leagues(cast.owner)) == ["office"]
    assert slugs(access.organised_leagues(cast.outsider)) == ["annex"]
    assert not access.is_organiser(cast.member)
    assert not access.is_organiser(AnonymousUser())


def test_a_role_in_one_league_does_not_carry_to_another(cast):
    set_role(cast.league, cast.outsider, Role.PLAYER)
    assert slugs(access.organised_leagues(cast.outsider)) == ["annex"]


def test_a_viewer_cannot_play_even_under_a_name_that_they_hold(cast):
    bo = cast.player("Bo")
    set_role(cast.annex, cast.member, Role.VIEWER)
    assert access.players_of(cast.member) == {str(bo.id)}
    assert list(access.playing_as(cast.member)) == [bo]
    set_role(cast.league, cast.member, Role.VIEWER)
    assert access.players_of(cast.member) == set()
    assert not access.playing_as(cast.member)


def test_leaving_a_league_gives_up_the_name_too(cast):
    set_role(cast.league, cast.member, None)
    assert cast.player("Bo").account is None
    assert not access.visible_leagues(cast.member)


@pytest.mark.parametrize("role", [Role.PLAYER, Role.VIEWER, None])
def test_the_last_organiser_stays_until_there_is_another(cast, role):
    with pytest.raises(Refusal, match="last organiser"):
        set_role(cast.league, cast.owner, role)
    set_role(cast.league, cast.member, Role.ORGANISER)
    set_role(cast.league, cast.owner, role)
    assert not access.is_organiser(cast.owner)


def test_a_disabled_organiser_is_no_successor(cast):
    set_role(cast.league, cast.member, Role.ORGANISER)
    Account.objects.filter(id=cast.member.id).update(is_active=False)
    with pytest.raises(Refusal, match="last organiser"):
        require_dispensable(cast.owner)


def test_who_may_be_handed_a_way_into_a_members_account(cast):
    everybody = (cast.owner, cast.member, cast.viewer, cast.outsider, cast.administrator)
    allowed = [each for each in everybody if access.may_act_for(each, cast.member)]
    assert allowed == [cast.owner, cast.member, cast.administrator]


def test_an_organiser_never_gains_an_administrator_or_an_account_of_no_league(cast):
    set_role(cast.league, cast.administrator, Role.PLAYER)
    assert not access.may_act_for(cast.owner, cast.administrator)
    assert not access.may_act_for(cast.owner, Account.objects.create_user("drifter"))


def test_a_name_in_another_league_protects_an_account_as_a_role_there_does(cast):
    cast.annex.players.filter(name="Bo").update(account=cast.member)
    assert not access.may_act_for(cast.owner, cast.member)
    assert not access.may_act_for(cast.outsider, cast.member)
    set_role(cast.annex, cast.owner, Role.ORGANISER)
    assert access.may_act_for(cast.owner, cast.member)
