"""Finds a command, and turns a person's mistake into a message instead of a traceback."""

import atexit
import gc
import os
import sys
from functools import cache
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

import click
import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, OperationalError, connections

from games.errors import GameError
from games.records import UnreadableRecord
from league.config.outages import UNREADABLE, storage_fault
from league.errors import Refusal

_COMMANDS = {
    "serve": "serving",
    "demo": "serving",
    "season": "season",
    "standings": "standings",
    "results": "results",
    "replay": "replay",
    "moves": "flat",
    "hands": "flat",
    "player": "people",
    "ratings": "standings",
    "honours": "standings",
    "awards": "standings",
    "schedule": "schedule",
    "arena": "arena",
    "check-game": "check_game",
    "export": "archive",
    "import": "archive",
    "verify": "archive",
    "rebuild": "archive",
    "backup": "archive",
    "restore": "archive",
    "token": "people",
    "sign-in-link": "sign_in",
    "worker": "serving",
    "beat": "serving",
}
_WITHOUT_DJANGO = ("schedule", "arena", "check-game")
_DJANGO_COMMANDS_THAT_READ_DATA = ("createsuperuser", "changepassword", "shell", "dumpdata")


class _Commands(click.Group):
    """Imports only the command that is run, and hands other names to Django."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from games.registry import current_games

        with formatter.section("Games"):
            formatter.write_dl([(name, game.title) for name, game in current_games().items()])
        super().format_epilog(ctx, formatter)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _WITHOUT_DJANGO:
            _set_up_django()
        if cmd_name not in _COMMANDS:
            return _django_command(cmd_name)
        module = import_module(f"league.cli.{_COMMANDS[cmd_name]}")
        commands = (each for each in vars(module).values() if isinstance(each, click.Command))
        found = next(each for each in commands if each.name == cmd_name)
        # Click would cut a summary short where it could wrap it.
        for each in (found, *getattr(found, "commands", {}).values()):
            each.short_help = each.get_short_help_str(200)
        return found


@cache
def _set_up_django() -> None:
    """The objects made at start-up are never freed, so the garbage collector skips them."""
    gc.disable()
    try:
        django.setup()
    finally:
        gc.freeze()
        gc.enable()
    # A frozen connection is never collected, so close it at exit. Closing it moves SQLite's
    # write-ahead log into the database file.
    atexit.register(connections.close_all)


def _django_command(name: str) -> click.Command | None:
    from django.core.management import execute_from_command_line, get_commands

    from league.cli.database import prepare_database

    @click.command(name, add_help_option=False, context_settings={"ignore_unknown_options": True})
    @click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
    def command(arguments: tuple[str, ...]) -> None:
        if name in _DJANGO_COMMANDS_THAT_READ_DATA:
            prepare_database()
        execute_from_command_line(["corner-office", name, *arguments])

    return command if name in get_commands() else None


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Django's own commands, such as check, migrate and changepassword, work too.",
)
@click.version_option(package_name="corner-office")
def cli() -> None:
    """Corner Office runs leagues of office card games."""


def main(arguments: list[str] | None = None) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    if isinstance(sys.stdout, TextIOWrapper):
        # A pipe on Windows, or a minimal locale, cannot encode every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _require_text(arguments)
        cli.main(arguments, prog_name="corner-office")
    except (Refusal, GameError, ImproperlyConfigured) as error:
        _fail(str(error))
    except UnreadableRecord:
        _fail(UNREADABLE)
    except DatabaseError as error:
        if not (isinstance(error, OperationalError) or storage_fault(error)):
            raise
        _fail(storage_fault(error) or f"The database cannot be used: {error}")
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")


def _require_text(arguments: list[str]) -> None:
    for argument in arguments:
        try:
            argument.encode()
        except UnicodeEncodeError:
            if not Path(argument).exists():
                raise Refusal(f"The argument {argument!r} is not valid UTF-8.") from None


def _fail(message: str) -> None:
    click.echo(f"Error: {message}", err=True)
    sys.exit(1)
