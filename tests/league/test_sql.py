import pytest

from league import sql
from league.members.models import League

pytestmark = pytest.mark.django_db


def test_a_compiled_query_is_built_once_and_answers_as_the_orm_does():
    built = []

    def query(public, *slugs):
        built.append(len(slugs))
        leagues = League.objects.filter(public=public, slug__in=slugs).exclude(name="Secret")
        return leagues.order_by("slug").values_list("id", "slug", "public")

    for slug, name in [("a", "A"), ("b", "Secret"), ("c'%s", "C")]:
        League.objects.create(slug=slug, name=name, public=True)
    ask = sql.compiled(query)
    questions = [(True, "a", "b"), (True, "c'%s", "a"), (False, "a", "b"), (True, "a")]
    answers = [[tuple(row) for row in ask(*each)] for each in questions]
    assert built == [2, 1]
    assert answers == [list(query(*each)) for each in questions]
    assert [len(answer) for answer in answers] == [1, 2, 0, 1]
