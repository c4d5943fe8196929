import threading
from email.utils import format_datetime

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from league import clock
from league.instants import MINUTE, to_datetime
from league.notices import outbox, posting, sending, webhooks
from league.notices.failures import Down
from league.notices.models import Delivery, Notice
from league.work import jobs
from tests.league.notices.receivers import with_addresses
from tests.league.notices.waiting import wait
from tests.office import Office, work


@pytest.fixture
def office(db, time):
    return with_addresses(Office(game="results-only", rounds=1, every="30d"))


def test_the_reference_library_accepts_only_the_signed_body(office, receiver, monkeypatch):
    monkeypatch.undo()
    channel = receiver.channel(office.league)
    outbox.send_test(channel)
    work()
    (post,) = receiver.accepted
    assert Webhook(channel.secret).verify(post.body, post.headers)["type"] == "channel.test"
    with pytest.raises(WebhookVerificationError):
        Webhook(channel.secret).verify(post.body + b" ", post.headers)


def test_a_retry_keeps_its_id_and_body_and_is_signed_afresh(office, receiver, time):
    receiver.channel(office.league)
    receiver.answers = [(404, {}, b""), (500, {}, b"")]
    office.start()
    wait(time, hours=1)
    assert len(receiver.attempts) == 3
    assert len({(post.headers["webhook-id"], post.body) for post in receiver.attempts}) == 1
    assert len({post.headers["webhook-signature"] for post in receiver.attempts}) == 3


def test_receivers_that_were_down_for_hours_get_everything_once_and_in_order(
    office, receiver, mail, time
):
    receiver.channel(office.league)
    receiver.down()
    mail.down()
    office.start()
    wait(time, minutes=1)
    office.report("Ann Bo Cy Di")
    wait(time, hours=9)
    assert Delivery.objects.filter(attempts__gt=0).count() == 2
    receiver.up()
    mail.up()
    wait(time, minutes=30)
    assert receiver.types() == ["round.opened", "round.finished"]
    for name in ("Ann", "Bo", "Cy", "Di"):
        assert mail.subjects(name) == [
            "Spring: round 1 has opened",
            "Spring: the results of round 1",
        ]


def test_after_three_days_a_delivery_fails_and_can_be_tried_again_by_hand(office, receiver, time):
    receiver.channel(office.league)
    receiver.down()
    office.start()
    work()
    for hours, status in [(71, "waiting"), (1, "failed")]:
        time.advance(hours=hours)
        work()
        assert Delivery.objects.get().status == status
    receiver.up()
    assert sending.retry(Delivery.objects.all()) == 1
    work()
    assert sending.retry(Delivery.objects.all()) == 0
    assert receiver.types() == ["round.opened"]


@pytest.mark.parametrize("as_date", [False, True])
def test_nothing_is_posted_before_the_time_that_a_receiver_asked_for(
    office, receiver, time, as_date
):
    receiver.channel(office.league)
    date = format_datetime(to_datetime(clock.now() + 10 * MINUTE), usegmt=True)
    receiver.answers = [(429, {"Retry-After": date if as_date else "600"}, b"")]
    office.start()
    wait(time, seconds=1)
    office.report("Ann Bo Cy Di")
    wait(time, seconds=598)
    assert len(receiver.attempts) == 1
    wait(time, seconds=1)
    assert receiver.types() == ["round.opened", "round.finished"]


def test_a_refusal_by_slack_is_final_and_keeps_its_code(office, receiver, time):
    receiver.channel(office.league, "slack")
    receiver.answers = [(404, {}, b"no_service")]
    office.start()
    wait(time, hours=1)
    assert len(receiver.attempts) == 1
    assert Delivery.objects.get().error == "The receiver answered 404 (no_service)."


def test_a_receiver_that_is_gone_has_its_channel_switched_off(office, receiver, time):
    channel = receiver.channel(office.league)
    receiver.answers = [(410, {}, b"")]
    office.start().report("Ann Bo Cy Di")
    wait(time, hours=1)
    channel.refresh_from_db()
    assert (channel.active, len(receiver.attempts)) == (False, 1)


def test_a_redirect_is_not_followed(office, receiver, time):
    receiver.channel(office.league)
    receiver.answers = [(307, {"Location": f"{receiver.url}/elsewhere"}, b"")]
    office.start()
    wait(time, hours=1)
    assert [post.path for post in receiver.attempts] == ["/webhook"]
    assert Delivery.objects.get().status == "failed"


def test_a_receiver_that_trickles_is_cut_off(receiver, monkeypatch):
    monkeypatch.setattr(posting, "ANSWER_SECONDS", 0.3)
    over = threading.Event()

    def trickle(handler):
        while not over.wait(0.02):
            try:
                handler.wfile.write(b"H")
            except OSError:
                break
        return True

    receiver.on_post = trickle
    with pytest.raises(Down, match="did not answer"):
        posting.post(receiver.url, b"{}", {})
    over.set()


def test_a_second_worker_does_not_send_what_the_first_is_sending(office, receiver, monkeypatch):
    channel, send = receiver.channel(office.league), webhooks.send

    def interrupted(*arguments):
        monkeypatch.setattr(webhooks, "send", send)
        sending.retry(Delivery.objects.all())
        sending.hurry(channel.id)
        sending.send_next(channel.id)
        send(*arguments)

    monkeypatch.setattr(webhooks, "send", interrupted)
    office.start()
    work()
    assert receiver.types() == ["round.opened"]


def test_what_a_dead_worker_had_claimed_is_sent_by_another(office, receiver, time, monkeypatch):
    def die(*arguments):
        raise SystemExit

    receiver.channel(office.league)
    office.start()
    with monkeypatch.context() as patch:
        patch.setattr(webhooks, "send", die)
        with pytest.raises(SystemExit):
            work()
    wait(time, minutes=2)
    assert receiver.types() == ["round.opened"]


def test_refused_addresses_hold_up_nobody_else_and_are_not_stored(office, mail, time):
    mail.refusals = {
        "ann@example.com": "550 ann@example.com is unknown",
        "bo@example.com": "450 bo@example.com is busy",
    }
    office.start()
    work()
    assert len(mail.to("Cy")) == len(mail.to("Di")) == 1
    assert "example.com" not in str(list(Delivery.objects.values()))
    mail.refusals = {}
    wait(time, minutes=1)
    assert (len(mail.to("Ann")), len(mail.to("Bo"))) == (0, 1)


def test_sending_runs_beside_play_and_never_in_its_worker(office, receiver):
    channel = receiver.channel(office.league)
    office.start()
    notice = Notice.objects.get(kind="round.opened")
    outbox.release(notice.id)
    assert receiver.attempts == []
    assert jobs.is_slow(notice.id)
    assert jobs.is_slow(channel.id)
