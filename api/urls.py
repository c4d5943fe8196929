from django.urls import path, re_path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView

from api import review
from api.problems import no_such_route
from api.routes import (
    deliveries,
    entries,
    exports,
    games,
    leagues,
    lobby,
    me,
    members,
    notices,
    players,
    results,
    running,
    seasons,
    standings,
    tables,
)

_SUBJECTS = (
    leagues,
    players,
    members,
    notices,
    deliveries,
    seasons,
    standings,
    exports,
    running,
    entries,
    results,
    tables,
    lobby,
    review,
    games,
    me,
)

app_name = "api"
urlpatterns = [
    *(pattern for subject in _SUBJECTS for pattern in subject.urlpatterns),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="docs"),
    re_path(r"^(?P<rest>|[\s\S]*/)\Z", no_such_route, name="unknown"),
]
