import pytest
from django.urls import reverse

from league.members.models import Role
from league.notices import outbox
from league.notices.models import Channel, Delivery
from tests.office import Office, work

CHANNELS = "admin:notices_channel_changelist"
DELIVERIES = "admin:notices_delivery_changelist"


@pytest.fixture
def office(db, time, client):
    made = Office(game="results-only", rounds=1)
    client.force_login(made.account("Boss", Role.ORGANISER))
    return made


def add(client, league, url):
    fields = {"league": league.id, "name": "Cards", "format": "webhook", "url": url}
    fields |= {"active": "on", "kinds": ["round.finished"]}
    return client.post(reverse("admin:notices_channel_add"), fields)


def act(client, page, action, row):
    return client.post(reverse(page), {"action": action, "_selected_action": [row.id]})


def test_an_organiser_adds_a_channel_tests_it_sees_it_fail_and_retries(office, receiver, client):
    add(client, office.league, receiver.url)
    channel = Channel.objects.get()
    assert "round.opened" in channel.muted
    assert "round.finished" not in channel.muted
    page = client.get(reverse("admin:notices_channel_change", args=[channel.id]))
    assert channel.secret in page.text
    receiver.answers = [(503, {}, b"")]
    act(client, CHANNELS, "send_test", channel)
    work()
    assert "?trouble=yes" in client.get(reverse(CHANNELS)).text
    assert "answered 503" in client.get(reverse(DELIVERIES), {"trouble": "yes"}).text
    act(client, DELIVERIES, "retry", Delivery.objects.get())
    work()
    assert receiver.types() == ["channel.test"]


def test_an_organiser_renews_a_secret_and_deletes_a_channel(office, receiver, client):
    channel = receiver.channel(office.league)
    outbox.send_test(channel)
    act(client, CHANNELS, "renew_secret", channel)
    assert Channel.objects.get().secret not in ("", channel.secret)
    client.post(reverse("admin:notices_channel_delete", args=[channel.id]), {"post": "yes"})
    work()
    assert (Channel.objects.count(), receiver.attempts) == (0, [])


def test_another_leagues_channels_and_deliveries_are_out_of_reach(office, receiver, client):
    other = Office(slug="other", league="other").league
    channel = receiver.channel(other, "slack")
    receiver.answers = [(404, {}, b"no_service")]
    outbox.send_test(channel)
    work()
    act(client, CHANNELS, "send_test", channel)
    act(client, DELIVERIES, "retry", Delivery.objects.get())
    add(client, other, receiver.url)
    assert (Delivery.objects.get().status, Channel.objects.get()) == ("failed", channel)
    assert "no_service" not in client.get(reverse(DELIVERIES)).text
    assert client.get(reverse("admin:notices_channel_change", args=[channel.id])).status_code != 200


def test_a_bad_address_is_refused_in_the_form(office, client):
    assert "must start with https://" in add(client, office.league, "http://example.com/").text
    assert not Channel.objects.exists()


def test_the_list_of_channels_says_what_is_off(office, client):
    page = client.get(reverse(CHANNELS)).text
    assert "E-mail is off" in page
    assert "webhooks are off" in page
