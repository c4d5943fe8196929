import json
from pathlib import Path

from games.pass_the_buck import GAME


def test_the_docs_show_the_rulebook_that_the_product_shows():
    page = Path(__file__).parents[3] / "docs/rules/pass-the-buck.md"
    assert page.read_text(encoding="utf-8") == GAME.rulebook


def test_the_rulebook_gives_a_valid_example_of_every_move():
    examples = [line for line in GAME.rulebook.splitlines() if line.startswith('{"type"')]
    assert {type(GAME.parse_move(json.loads(line))) for line in examples} == set(GAME.move_types)


def test_the_rulebook_lists_every_option():
    assert all(f"| `{name}` |" in GAME.rulebook for name in GAME.options_type.__struct_fields__)
