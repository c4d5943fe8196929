import csv
import io
import json
import re
from pathlib import Path

import pytest
from django.test import Client
from django.urls import reverse

from league.archive import flat
from league.log import store
from league.log.envelope import OPERATOR
from league.members.bot_accounts import register_bot
from league.members.models import Role
from league.seasons import people
from league.seasons.domain import commands as c
from league.seasons.online import live_fixtures
from league.seasons.resolver import Resolver
from league.tables.queries.loading import load
from tests.api.caller import Caller
from tests.league.review.hands import NAMES, open_table, play_hand, play_moves
from tests.office import Office

DOCS = Path(__file__).parents[3] / "docs/organisers/files.md"
BUCK = {"game": "pass-the-buck", "options": {"top_level": 3}}

in_process = pytest.mark.usefixtures("db", "time")


def read(sheet):
    return [dict(zip(sheet.header, row, strict=True)) for row in sheet.rows()]


@in_process
def test_a_live_hand_gives_no_row_although_the_hand_before_it_does():
    office, match = open_table()
    play_moves(match, 12)
    assert read(flat.moves(office.season)) == read(flat.hands(office.season)) == []
    play_hand(match)
    before = read(flat.moves(office.season))
    play_moves(match, 12)

    assert read(flat.moves(office.season)) == before
    public = [each for each in store.read(match) if each.version <= load(match).hand_ends[0]]
    assert [row["version"] for row in before] == [each.version for each in public if each.move]
    hands = read(flat.hands(office.season))
    assert {(row["hand"], row["result"], row["match_place"]) for row in hands} == {(1, None, None)}


@in_process
def test_the_rows_of_a_match_agree_with_its_result_and_with_each_other():
    office, match = open_table(options={"hands": 2})
    play_hand(match)
    play_hand(match)
    moves, hands = read(flat.moves(office.season)), read(flat.hands(office.season))

    result = {each.player: each.place for each in office.state.result(match).placings}
    assert {office.id(row["player"]): row["match_place"] for row in hands} == result
    for name in NAMES:
        own = [row for row in hands if row["player"] == name]
        assert sum(4 - row["place"] for row in own) == own[0]["match_score"]
        assert sum(row["moves"] for row in own) == sum(row["player"] == name for row in moves)
    assert {(row["round"], row["table"], row["result"]) for row in moves} == {(1, 1, "counted")}
    play = next(row for row in moves if row["move"] == "play")
    assert play["text"].startswith(f"{play['player']} plays")
    assert play["move_cards"].split() == list(load(match).decode(at(match, play)).cards)
    assert {row["move"] for row in moves if row["choices"] == 1} >= {"pass"}

    office.do(c.Void(match, "Replayed"))
    assert {row["result"] for row in read(flat.hands(office.season))} == {"void"}


def at(match, row):
    return next(store.read(match, row["version"] - 1))


@in_process
def test_a_stand_ins_moves_are_told_apart_from_the_players_own():
    office, match = open_table(**BUCK)
    play_moves(match, 5)
    office.play_round()
    moves, hands = read(flat.moves(office.season)), read(flat.hands(office.season))
    assert [row["played_by"] for row in moves] == ["person"] * 5 + ["stand-in"] * (len(moves) - 5)
    assert sum(row["moves"] - row["stand_in_moves"] for row in hands) == 5
    assert {row["played_by"] for row in hands} == {"stand-in"}
    assert all(row["move_department"] for row in moves if row["move"] == "ask")


@in_process
def test_a_members_own_bot_is_not_called_a_person():
    office = Office(3, rounds=1, options={"hands": 1})
    register_bot(office.account("Ann"), office.league, "Robo")
    office.do(c.Enter([Resolver(office.season).person("Robo", add=False)]))
    play_hand(live_fixtures(office.start().state)[0].id)
    for sheet in flat.FILES.values():
        kinds = {(row["player"], row["played_by"]) for row in read(sheet(office.season))}
        assert kinds == {("Ann", "person"), ("Bo", "person"), ("Cy", "person"), ("Robo", "bot")}


@in_process
def test_a_file_has_no_address_no_formula_and_no_name_that_was_erased():
    office, match = open_table(options={"hands": 1})
    play_hand(match)
    office.league.players.filter(name="Ann").update(name="=1+1", email="ann@example.com")
    people.erase(OPERATOR, office.player("Cy"))
    for sheet in flat.FILES.values():
        text = b"".join(sheet(office.season).csv()).decode()
        cells = {cell for row in csv.reader(io.StringIO(text)) for cell in row}
        assert "'=1+1" in cells
        assert not [cell for cell in cells if re.search(r"^[=+@-]|example\.com|\bCy\b", cell)]


@in_process
def test_a_table_is_read_only_when_the_rows_before_it_have_been_taken(monkeypatch):
    office = Office(8, rounds=1, options={"hands": 1}).play()
    loaded = []
    monkeypatch.setattr(flat, "load", lambda match: loaded.append(match) or load(match))
    response = Caller(office.account("Ann")).send("GET", "seasons/spring/moves/")
    assert [len(loaded) for _ in response.streaming_content] == [0, 1, 2]


@in_process
def test_a_season_played_in_person_has_headings_alone_and_no_link():
    office = Office(game="results-only")
    assert read(flat.moves(office.season)) == read(flat.hands(office.season)) == []
    client = Client()
    client.force_login(office.account("Ann"))
    assert "moves.csv" not in client.get(reverse("season", args=["spring"])).text


@in_process
def test_the_pages_link_to_files_that_excel_reads_as_utf_8():
    office = Office(rounds=1, options={"hands": 1}).play()
    client = Client()
    client.force_login(office.account("Boss", Role.ORGANISER))
    desk = reverse("admin:season_tab_view", args=[office.season.id, "results"])
    for page in (reverse("season", args=["spring"]), desk):
        links = re.findall(r'href="([^"]+/(?:hands|moves)\.csv)"', client.get(page).text)
        assert len(links) == 2
        for link in links:
            response = client.get(link)
            assert "attachment" in response["Content-Disposition"]
            assert response.getvalue().startswith("\ufeffmatch,round".encode())


PLAY = """
import json
from league.members.tokens import issue_token
from tests.office import Office
office = Office(["NA", "Zoë", "Cy", "Di"], rounds=1, options={"hands": 2}).play()
print(json.dumps(issue_token(office.account("Cy"), read_only=True).secret))
"""


@pytest.mark.slow
def test_the_recipe_in_the_docs_loads_a_private_season_into_pandas(installation, monkeypatch):
    monkeypatch.setenv("TOKEN", json.loads(installation.python(PLAY)))
    (recipe,) = re.findall(r"```python\n(.+?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)
    made = {}
    exec(recipe.replace("http://127.0.0.1:8000", installation.serve().url), made)

    assert sorted(made["mean_place"].index) == ["Cy", "Di", "NA", "Zoë"]
    assert made["mean_place"].sum() == 10
    assert made["passed_by_choice"].sum() > 0
    assert str(made["moves"]["time"].dt.tz) == "UTC"
    joined = made["moves"].merge(made["hands"], on=["match", "hand", "seat"])
    assert len(joined) == len(made["moves"]) == made["hands"]["moves"].sum()


HELD = """
from django.db import connection
from league.archive import csv_stream, flat
from tests.office import Office
office = Office(8, rounds=1, options={"hands": 1}).play()
print([connection.connection is not None for _ in csv_stream.CsvStream(flat.hands(office.season))])
"""


@pytest.mark.services
def test_a_download_holds_no_pooled_connection_while_its_reader_dawdles(installation, postgres):
    installation.env["DATABASE_URL"] = postgres.new_database()
    assert installation.python(HELD) == "[False, False, False]"
