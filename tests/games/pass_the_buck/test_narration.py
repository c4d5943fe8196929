import pytest

from games.pass_the_buck import GAME
from tests.games.pass_the_buck.position import NAMES, position


@pytest.fixture
def table():
    return position("it: it/1 sales/1", "sales: legal/1", "legal: meeting", pile="marketing/1")


@pytest.mark.parametrize(
    ("seat", "answer", "live", "replayed"),
    [
        (1, "accept", "Bob accepts.", "Bob accepts."),
        (1, "refuse", "Bob refuses.", "Bob refuses. A lie: Bob is in Sales."),
        (2, "accept", "Cy accepts.", "Cy accepts. A lie: Cy is not in Sales."),
        (2, "refuse", "Cy refuses.", "Cy refuses."),
    ],
)
def test_the_replay_marks_every_lie_and_the_live_table_none(table, seat, answer, live, replayed):
    getattr(table.ask(seat, "sales/1", "sales"), answer)()
    assert (table.told_to(0)[1], table.told_in_full()[1]) == (live, replayed)


def test_a_spectator_hears_a_turn_without_its_secrets(table):
    table.ask(1, "sales/1", "sales").refuse().call_hr().ask(2, "it/1", "it").refuse().call_hr()
    assert table.told_to(None) == [
        "Ann asks Bob to take a Task for Sales.",
        "Bob refuses.",
        "Ann calls HR: Bob lied, and is in Sales.",
        "Bob takes a Task from Ann.",
        "Ann asks Cy to take a Task for I.T.",
        "Cy refuses.",
        "Ann calls HR: Cy told the truth, and is not in I.T.",
        "Ann draws a Task.",
        "Ann’s turn ends.",
        "Round 1: Bob is the Delegator.",
    ]


def test_a_view_is_described_with_what_its_seat_knows(table):
    table.ask(1, "sales/1", "sales").accept().ask(2, "it/1", "it")
    assert GAME.describe(table.view(0), NAMES) == [
        "Round 1 of at most 40. Ann is the Delegator.",
        "Ann: Associate (level 1); in I.T.; holds a Task: “Reason with the Printer” (I.T.)",
        "Bob: Associate (level 1); holds 2 Tasks, including “Circle Back, Again” (Sales)",
        "Cy: Associate (level 1); holds a Task",
        "Cy is asked to take “Reason with the Printer” (I.T.) for I.T.",
        "Pile: 1. Discards: 0.",
    ]
