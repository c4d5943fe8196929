import pytest
from standardwebhooks import Webhook

from tests.api.caller import Caller, organiser_of
from tests.league.notices.receivers import Receiver, allow_loopback
from tests.office import Office, work

CHANNELS = "leagues/office/channels/"
HOOK = {"name": "Bots", "format": "webhook", "url": "https://example.com/private-path"}


@pytest.fixture
def office(db):
    return Office()


def test_a_channels_secret_is_shown_once_and_its_address_never(office):
    boss = organiser_of(office)
    made = boss.post(CHANNELS, HOOK)
    assert made.pop("secret") == office.league.channels.get().secret
    assert boss.rows(CHANNELS) == [made]
    assert "private-path" not in str(made)
    path, changes = f"{CHANNELS}{made['id']}/", {"kinds": ["round.opened"], "active": False}
    boss.post(f"{path}test/")
    assert office.league.notices.filter(kind="channel.test").count() == 1
    assert boss.ok("PATCH", path, changes) == made | changes
    assert boss.refused("PATCH", path, {"kinds": ["turn.waiting"]})["field"] == "kinds"
    assert boss.fault("PATCH", path, {"url": "ftp://example.com/"}) == (422, "refused")
    boss.ok("DELETE", path)
    assert boss.rows(CHANNELS) == []


def test_a_script_sees_a_delivery_fail_and_has_it_sent_again_under_a_new_secret(office, settings):
    allow_loopback(settings)
    boss, deliveries = organiser_of(office), "leagues/office/deliveries/"
    with Receiver() as receiver:
        receiver.answers = [(302, {}, b"")]
        made = boss.post(CHANNELS, HOOK | {"url": receiver.url})
        boss.post(f"{CHANNELS}{made['id']}/test/")
        work()
        (failed,) = boss.rows(f"{deliveries}?status=failed&channel={made['id']}")
        assert (failed["kind"], failed["attempts"], failed["next_try_at"]) == (
            "channel.test",
            1,
            None,
        )
        assert "302" in failed["error"]
        secret = boss.post(f"{CHANNELS}{made['id']}/secret/")["secret"]
        retry = f"{deliveries}{failed['id']}/retry/"
        assert boss.post(retry)["status"] == "waiting"
        work()
    (post,) = receiver.accepted
    assert secret != made["secret"]
    Webhook(secret).verify(post.body, post.headers)
    assert boss.rows(f"{deliveries}?status=failed") == []
    assert [(row["status"], row["error"]) for row in boss.rows(deliveries)] == [("sent", None)]
    assert boss.fault("POST", retry) == (422, "refused")
    other = organiser_of(Office(slug="far", league="far"))
    assert other.rows("leagues/far/deliveries/") == []
    assert other.fault("POST", retry.replace("office", "far")) == (404, "not-found")


def test_a_player_chooses_their_notices(office):
    ann, path = Caller(office.account("Ann")), f"players/{office.player('Ann').id}/notices/"
    assert len(ann.get(path)["kinds"]) > 1
    ann.ok("PUT", path, {"kinds": ["turn.waiting"]})
    assert ann.get(path) == {"kinds": ["turn.waiting"]}


def test_a_calendar_link_works_until_it_is_revoked(office, client):
    ann = Caller(office.account("Ann"))
    link = ann.post("me/calendars/", {"season": "spring"})
    assert ann.rows("me/calendars/") == [link]
    assert client.get(link["url"]).text.startswith("BEGIN:VCALENDAR")
    ann.ok("DELETE", f"me/calendars/{link['id']}/")
    assert client.get(link["url"]).status_code == 404


@pytest.mark.parametrize(
    "path", ["me/calendars/", "leagues/office/invitations/", "seasons/spring/tv-link/"]
)
def test_a_read_only_token_sees_no_link_that_would_outlive_it(office, path):
    reader = Caller(organiser_of(office).account, read_only=True)
    assert reader.fault("GET", path) == (403, "read-only-token")
