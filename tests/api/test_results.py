import pytest

from tests.api.caller import Caller, organiser_of, places
from tests.league.sheets.cases import workbook
from tests.office import Office

RESULTS = "seasons/spring/results/"


@pytest.fixture
def office(db):
    return Office(game="results-only", pairing="ladder")


@pytest.fixture
def boss(office):
    return organiser_of(office)


def order(result):
    return [(each["player"], each["place"] or each["status"]) for each in result["places"]]


def test_a_players_report_counts_once_another_of_its_players_confirms(office):
    ann, bo, cy = (Caller(office.account(name)) for name in ("Ann", "Bo", "Cy"))
    result = ann.post(RESULTS, {"places": places("Ann", "Bo")})
    confirm = f"results/{result['id']}/confirm/"
    assert [row["id"] for row in bo.rows(f"{RESULTS}?status=reported")] == [result["id"]]
    assert [each.refused("POST", confirm)["status"] for each in (ann, cy)] == [422, 422]
    assert bo.post(confirm)["status"] == "counted"
    assert office.points()["Ann"] == 100


def test_a_dispute_is_settled_by_a_correction_which_can_be_voided(office, boss):
    reported = Caller(office.account("Ann")).post(RESULTS, {"places": places("Ann", "Bo")})
    path, why = f"results/{reported['id']}/", {"reason": "Bo won"}
    assert Caller(office.account("Bo")).post(f"{path}dispute/", why)["status"] == "disputed"
    corrected = boss.post(f"{path}correct/", why | {"places": places("Bo", "Ann")})
    assert (corrected["status"], order(corrected)) == ("counted", [("Bo", 1), ("Ann", 2)])
    boss.post(f"{path}void/", why)
    assert (boss.get(path)["status"], office.points()["Bo"]) == ("void", 0)


def test_ties_scores_and_forfeits_are_understood(boss):
    listed = [
        {"player": "Ann", "place": 1, "score": 2.5},
        {"player": "Bo", "place": 1, "score": "5/2"},
        {"player": "Cy", "place": 2},
        {"player": "Di", "status": "forfeit"},
    ]
    result = boss.post(RESULTS, {"places": listed})
    assert order(result) == [("Ann", 1), ("Bo", 1), ("Cy", 3), ("Di", "forfeit")]
    assert [each["score"] for each in result["places"]] == ["5/2", "5/2", None, None]


def test_a_match_can_be_reported_hand_by_hand(boss):
    hands = [places("Ann", "Bo", "Cy"), places("Bo", "Cy", "Ann")]
    assert order(boss.post(RESULTS, {"hands": hands})) == [("Bo", 1), ("Ann", 2), ("Cy", 3)]
    twice = {"hands": [places("Ann", "Bo", "Ann")]}
    assert boss.refused("POST", RESULTS, twice)["field"] == "hands[0]"


def test_a_file_is_imported_once_and_not_at_all_on_a_dry_run(office, boss):
    def send(query):
        file = b"date,1st,2nd\n2020-01-02,Zed,Ann\n"
        return boss.post(f"{RESULTS}import/?add_players=true{query}", file, kind="text/csv")

    assert send("&dry_run=true")["new_players"] == ["Zed"]
    assert not office.season.results.exists()
    assert [each["order"] for each in send("")["added"]] == ["1. Zed  2. Ann"]
    assert send("")["already_there"] == 1


def test_an_import_says_what_it_read_and_takes_a_sheet_or_an_encoding(boss):
    path = f"{RESULTS}import/?add_players=true"
    book = workbook(
        A=[["1st", "2nd"], ["Bo", "Ann"]], B=[["1st", "2nd", "Cup"], ["Ann", "Bo", "no"]]
    )
    assert boss.refused("POST", path, book, kind="text/csv")["field"] == "sheet"
    read = boss.post(f"{path}&sheet=B", book, kind="text/csv")["read"]
    assert (read["sheet"], read["other_sheets"]) == ("B", ["A"])
    assert [each["read_as"] for each in read["columns"]] == ["place 1", "place 2", None]
    text = "1st,2nd\nЮлия,Ann".encode("cp1251")
    assert boss.post(f"{path}&encoding=cp1251", text, kind="text/csv")["new_players"] == ["Юлия"]


def test_a_roster_says_what_it_read_and_takes_a_sheet_or_an_encoding(boss):
    def added(query, file):
        answer = boss.post(f"leagues/office/players/import/?{query}", file, kind="text/csv")
        return answer["players"][0]["name"], answer["read"]["sheet"], answer["read"]["encoding"]

    assert added("encoding=cp1251", "Юлия".encode("cp1251")) == ("Юлия", None, "cp1251")
    assert added("sheet=B", workbook(A=[["Yan"]], B=[["Zed"]])) == ("Zed", "B", None)
    entered = boss.post("seasons/spring/players/", {"roster": "name,partner\nZed,Yan"})
    assert entered["read"]["rows"] == 1
    assert "'partner' was skipped" in entered["warnings"][0]


def test_a_report_that_may_be_of_a_waiting_game_is_asked_about(office):
    ann, bo = Caller(office.account("Ann")), Caller(office.account("Bo"))
    first = ann.post(RESULTS, {"places": places("Ann", "Bo")})
    asked = bo.refused("POST", RESULTS, {"places": places("Bo", "Ann")})
    assert (asked["status"], asked["code"]) == (409, "another-match")
    assert asked["params"]["match"] == first["id"]
    assert bo.post(RESULTS, {"places": places("Bo", "Ann"), "another": True})["id"] != first["id"]
    same = bo.post(RESULTS, {"places": places("Ann", "Bo")})
    assert (same["id"], same["status"]) == (first["id"], "counted")


def test_a_confirmation_names_the_revision_that_it_is_of(office):
    ann, bo = Caller(office.account("Ann")), Caller(office.account("Bo"))
    first = ann.post(RESULTS, {"places": places("Ann", "Bo")})
    second = ann.post(RESULTS, {"places": places("Bo", "Ann"), "table": first["id"]})
    path = f"results/{first['id']}/confirm/"
    assert bo.fault("POST", path, {"revision": first["revision"]}) == (409, "stale-version")
    assert bo.post(path, {"revision": second["revision"]})["status"] == "counted"


def test_scores_alone_give_the_places_and_places_that_contradict_them_get_a_warning(boss):
    scores = [{"player": "Ann", "score": 0}, {"player": "Bo", "score": 3}]
    result = boss.post(RESULTS, {"places": scores})
    assert (order(result), "warnings" in result) == ([("Bo", 1), ("Ann", 2)], False)
    listed = [each | {"place": place} for place, each in enumerate(scores, start=1)]
    corrected = boss.post(f"results/{result['id']}/correct/", {"places": listed, "reason": "Golf"})
    assert "despite the scores" in corrected["warnings"][0]


def test_a_refusal_names_the_parameter_that_settles_it_and_no_flag(boss):
    file = b"date,1st,2nd\n03/02/2027,Ann,Bo\n"
    problem = boss.refused("POST", f"{RESULTS}import/", file, kind="text/csv")
    assert (problem["field"], "--" in problem["detail"]) == ("date_order", False)
