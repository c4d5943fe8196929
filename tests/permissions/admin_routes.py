"""Who may use each part of the admin. Accounts are for administrators, so for none of the five."""

from django.contrib.contenttypes.models import ContentType

from league.admin.menus import MATCH_ACTIONS, SEASON_ACTIONS
from league.admin.tabs import TABS
from tests.permissions.expectations import get, post
from tests.permissions.world import ANY_ORGANISER, ANYBODY, NOBODY, ORGANISER


def model(thing, *, view=ORGANISER, add=NOBODY, delete=NOBODY):
    """The six routes that Django gives a model."""
    app, name = thing._meta.app_label, thing._meta.model_name
    route = f"admin:{app}_{name}"
    yield get(f"{route}_changelist", ANY_ORGANISER if view else NOBODY)
    yield get(f"{route}_add", add)
    yield get(f"{route}_history", view, thing.pk)
    yield get(f"{route}_change", view, thing.pk)
    yield get(f"{route}_delete", delete, thing.pk)
    # This one only redirects to the change page.
    pattern = f"admin/{app}/{name}/<path:object_id>/"
    yield get(pattern, ANY_ORGANISER, url=f"/admin/{app}/{name}/{thing.pk}/")


def site(world):
    for route in ("index", "jsi18n", "password_change", "password_change_done"):
        yield get(f"admin:{route}", ANY_ORGANISER)
    yield get("admin:login", ANY_ORGANISER)
    yield post("admin:logout", ANYBODY, must_work=False)
    yield get("admin:app_list", ANY_ORGANISER, "seasons")
    yield get(
        "admin:autocomplete", NOBODY, query="app_label=members&model_name=player&field_name=account"
    )
    kind = ContentType.objects.get_for_model(world.league).id
    yield get("admin:view_on_site", NOBODY, kind, world.league.id)
    yield get("admin/(?P<url>.*)$", NOBODY, url="/admin/nothing/")


def models(world):
    account = world.accounts["seated"]
    yield from model(account, view=NOBODY)
    yield get("admin:auth_user_password_change", NOBODY, account.id)
    yield from model(world.league, add=ANY_ORGANISER)
    yield from model(world.player, add=ANY_ORGANISER)
    yield from model(world.live, add=ANY_ORGANISER)
    yield from model(world.league.tables.get(id=world.live_table))
    yield from model(world.channel, add=ANY_ORGANISER, delete=ORGANISER)
    yield from model(world.delivery)
    yield from model(world.failed_job)
    yield get("admin:tables_table_change", NOBODY, world.solo_table)
    rename = {"name": "Other", "timezone": "UTC"}
    yield post(
        "admin:members_league_change", ORGANISER, world.league.id, data=rename, must_work=False
    )
    for action in ("merge", "erase"):
        url = f"/admin/members/player/{world.spare.id}/do/{action}/"
        yield get("admin/members/player/<uuid:player>/do/<slug:slug>/", ORGANISER, url=url)


def desk(world):
    live, in_person = world.live.id, world.in_person.id
    yield get("admin:season_import_view", NOBODY)
    for tab in TABS:
        yield get("admin:season_tab_view", ORGANISER, live, tab)
    for name, kind in (("season", "jsonl"), ("entrants", "csv"), ("history", "csv")):
        yield get("admin:season_file_view", ORGANISER, live, name, kind)
    for action in SEASON_ACTIONS:
        yield post("admin:season_season_action", ORGANISER, live, action.slug, must_work=False)
    for action in MATCH_ACTIONS:
        where = in_person, world.result, action.slug
        yield post("admin:season_match_action", ORGANISER, *where, must_work=False)


GROUPS = (site, models, desk)
