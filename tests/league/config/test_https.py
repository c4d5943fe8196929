import pytest

from league.config.environment import address_settings

PUBLIC = "https://cards.example.com:8443"


@pytest.fixture
def public(settings, db):
    def at(url):
        for name, value in address_settings(url).items():
            setattr(settings, name, value)

    return at


@pytest.mark.parametrize("host", ["cards.example.com:8443", "127.0.0.1:8000"])
@pytest.mark.parametrize("headers", [{"X-Forwarded-Proto": "https"}, {}])
def test_no_proxy_is_sent_round_in_a_loop(public, client, host, headers):
    public(PUBLIC)
    for path in ("/sign-in/", "/healthz"):
        answer = client.get(path, headers={"Host": host, **headers})
        assert answer.status_code == 200
        assert answer["Strict-Transport-Security"] == "max-age=31536000"


def test_somebody_who_came_by_plain_http_is_sent_to_the_public_address(public, client):
    public(PUBLIC)
    answer = client.get("/a/?b", headers={"Host": "cards.example.com", "X-Forwarded-Proto": "http"})
    assert (answer.status_code, answer["Location"]) == (301, f"{PUBLIC}/a/?b")


@pytest.mark.parametrize("url", ["", "http://cards.example.com"])
def test_without_https_nothing_is_redirected_or_promised(public, client, url):
    public(url)
    answer = client.get("/sign-in/", headers={"Host": "localhost", "X-Forwarded-Proto": "http"})
    assert (answer.status_code, answer.get("Strict-Transport-Security")) == (200, None)
