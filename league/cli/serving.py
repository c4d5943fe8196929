"""The commands that keep running: the web server, and Celery's worker and beat."""

import gc
import os
import socket
import sys
from contextlib import nullcontext, suppress
from ipaddress import ip_address
from threading import Thread

import click
from django.conf import settings
from django.db import connections
from django.urls import get_resolver, reverse

from league.cli.database import DataCommand
from league.cli.output import say
from league.cli.season_running import play_with_progress
from league.config.environment import address_settings
from league.config.home import setup_lock
from league.errors import Refusal
from league.log.envelope import SYSTEM
from league.members.tokens import issue_setup_token
from league.notices.status import switched_off
from league.seasons.autoplay import play_out
from league.seasons.demo import DEMO, crown, unfinished_demo_seasons
from league.seasons.models import Season
from league.tables import watcher
from league.work import broker
from league.work.embedded import embedded_celery
from league.work.jobs import errand

LOOPBACK = "127.0.0.1"
_OPEN_FILES = 10_240

port_option = click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)


@click.command(cls=DataCommand)
@click.option(
    "--host", default=LOOPBACK, show_default=True, help="0.0.0.0 opens it to the network."
)
@port_option
@click.option("--public-url", metavar="URL", help="The address at which colleagues reach it.")
@click.option(
    "--no-setup-link",
    is_flag=True,
    help="Keep the set-up link out of the log. Use createsuperuser instead.",
)
def serve(host: str, port: int, public_url: str | None, no_setup_link: bool) -> None:
    """Run the web server and, unless REDIS_URL is set, the worker and scheduler."""
    address = public_url or settings.PUBLIC_URL
    _serve(_listen(host, port), address, "Corner Office is at", setup_link=not no_setup_link)


@click.command(cls=DataCommand)
@port_option
@click.option("--no-serve", is_flag=True, help="Only create and play the demo league.")
def demo(port: int, no_serve: bool) -> None:
    """Create a public league of bots, once, and serve it while they play."""
    listener = None if no_serve else _listen(LOOPBACK, port)
    with setup_lock(settings.DATA_FOLDER):
        seasons = unfinished_demo_seasons()
    if seasons:
        say("The bots are playing the demo league.")
    if listener is None:
        if seasons:
            play_with_progress(seasons)
        for season in seasons:
            crown(season)
        say(f"The demo league is ready. See `corner-office standings {DEMO}`.")
    else:
        playing = Thread(target=_play_demo, args=[seasons], name="demo", daemon=True)
        _serve(listener, settings.PUBLIC_URL, "The demo league is at", meanwhile=playing)


def _play_demo(seasons: list[Season]) -> None:
    with errand("The demo"):
        for season in seasons:
            try:
                for _ in play_out(season, SYSTEM):
                    pass
                crown(season)
            except Refusal as refusal:
                say(f"The bots could not finish {season.slug}. {refusal}")


@click.command(cls=DataCommand)
@click.option("--concurrency", type=click.IntRange(1, 256), help="Default: one for each core.")
def worker(concurrency: int | None) -> None:
    """Run a Celery worker on Redis. Any number may run."""
    _hand_over_to_celery(
        "worker",
        f"--concurrency={concurrency or os.cpu_count()}",
        f"--hostname={os.getpid()}@%h",
        "--without-gossip",
        "--without-mingle",
    )


@click.command(cls=DataCommand)
def beat() -> None:
    """Run Celery's beat on Redis, which sweeps for due work every second."""
    _hand_over_to_celery("beat", "--max-interval=1")


def _hand_over_to_celery(*arguments: str) -> None:
    from celery.bin.celery import celery

    if not settings.REDIS_URL:
        raise Refusal("Set REDIS_URL first. Without it, `serve` runs the worker and beat itself.")
    if fault := broker.fault():
        say(fault)
    # A forked worker must not inherit this process's connections.
    for connection in connections.all():
        connection.close()
        getattr(connection, "close_pool", lambda: None)()
    # Not `app.start`, which hides a failure's exit status from whatever would restart it.
    celery.main(["--app=league.config.celery", "--quiet", *arguments])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
        # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (OSError, UnicodeError) as error:
        reason = (
            os.strerror(code) if (code := getattr(error, "errno", 0) or 0) > 0 else "no such host"
        )
        raise Refusal(f"Cannot listen on {host}, port {port}: {reason}.") from None


def _allow_many_connections() -> None:
    """Raises the limit on open files.

    Streams soon use up the usual 1,024, and then the database cannot be opened.
    """
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 < soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _serve(
    listener: socket.socket,
    public_url: str,
    what: str,
    *,
    setup_link: bool = True,
    meanwhile: Thread | None = None,
) -> None:
    import uvicorn

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            watcher.stop()  # Ends the open streams, or shutdown would wait for them.
            await super().shutdown(sockets)

    _allow_many_connections()
    host, port = listener.getsockname()[:2]
    anywhere = ip_address(host).is_unspecified
    name = socket.gethostname() if anywhere else f"[{host}]" if ":" in host else host
    address = public_url.rstrip("/") or f"http://{name}:{port}"
    for setting, value in address_settings(public_url).items():
        setattr(settings, setting, value)
    if not public_url:
        # A server that is open to the network with no public URL accepts any host name.
        settings.ALLOWED_HOSTS.append("*" if anywhere else name)
    settings.SERVING_AT = address
    config = uvicorn.Config(
        "league.config.asgi:application",
        lifespan="on",
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=3,
    )
    config.load()
    get_resolver().check()
    # The views are never freed, so hide them from the garbage collector, which would otherwise
    # delay requests by scanning them.
    gc.freeze()
    for line in filter(None, [*switched_off(), broker.fault()]):
        say(line)
    if setup_link and (secret := issue_setup_token()):
        click.echo(f"Set up the administrator, once, at {address}{reverse('setup', args=[secret])}")
    click.echo(f"{what} {address}/")
    # The demo must play even if Redis is set and no worker has been started.
    has_workers = settings.REDIS_URL and (meanwhile is None or broker.workers_listening())
    with nullcontext() if has_workers else embedded_celery(), suppress(KeyboardInterrupt):
        if meanwhile:
            meanwhile.start()
        Server(config).run([listener])
