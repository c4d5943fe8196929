from django.urls import path
from django.views.generic import TemplateView

_soon = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", _soon, name="home"),
    path("leagues/<slug:slug>/", _soon, name="league"),
    path("seasons/<slug:slug>/", _soon, name="season"),
    path("seasons/<slug:slug>/fixtures/", _soon, name="fixtures"),
    path("seasons/<slug:slug>/report/", _soon, name="report"),
    path("matches/<uuid:match>/", _soon, name="match"),
    path("matches/<uuid:match>/hands/<int:hand>/", _soon, name="replay"),
    path("rules/<slug:game>/", _soon, name="rules"),
]
