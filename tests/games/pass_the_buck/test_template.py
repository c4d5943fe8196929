from pathlib import Path

from django.template import Context, Engine, Library

from games.pass_the_buck import GAME
from games.pass_the_buck.moves import PlayFullDisclosure
from tests.games.pass_the_buck.position import position

TEMPLATE = Path(__file__).parents[3] / "templates/games/pass-the-buck/view.html"


def drawn(view):
    """The fragment alone, with its one filter, so that no settings are needed."""
    filters = Library()
    filters.filter("at", lambda items, index: items[index])
    engine = Engine(string_if_invalid="MISSING")
    engine.template_libraries["game_views"] = filters
    context = Context({"view": view, "names": ["Ann", "<b>Bob", "Cy"]}, use_l10n=False)
    html = engine.from_string(TEMPLATE.read_text(encoding="utf-8")).render(context)
    assert "MISSING" not in html
    return " ".join(html.split())


def asked():
    table = position("it: sales/1 full-disclosure", "marketing: legal/1", "legal: meeting")
    return table.play(PlayFullDisclosure(1)).ask(1, "sales/1", "sales")


def test_a_spectator_is_shown_the_question_and_no_hidden_card():
    html = drawn(asked().view(None))
    assert '<tr class="to-act"> <th scope="row">&lt;b&gt;Bob</th>' in html
    assert "Bob is asked to take a Task for Sales" in html
    assert [word for word in ("Circle Back", "Marketing", "Meeting", "I.T.") if word in html] == []


def test_the_open_view_shows_every_card():
    html = drawn(GAME.open_view(asked().state))
    assert '<span class="card wide">“Circle Back, Again” (Sales)</span>' in html
    assert '<span class="card wide special">Meeting</span>' in html
    assert "face down" not in html.lower()


def test_the_table_can_be_drawn_before_the_deal_and_after_the_end():
    assert "Before the first turn" in drawn(GAME.open_view(GAME.initial(3, GAME.parse_options({}))))
    table = position("it it: it/1", "sales: legal/1", "legal: sales/1", top_level=3)
    assert drawn(table.complete("it/1").view(None)).count("Place 2") == 2
