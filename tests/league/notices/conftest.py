import pytest

from tests.league.notices.receivers import MailServer, Receiver, allow_loopback, use_mail


@pytest.fixture
def receiver(db, time, settings):
    allow_loopback(settings)
    with Receiver() as started:
        yield started


@pytest.fixture
def mail(db, time, settings):
    with MailServer() as started:
        use_mail(settings, started)
        yield started
