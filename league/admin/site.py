"""The admin site: open to organisers, and entered through the product's own sign-in."""

from importlib import import_module
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, URLResolver, reverse

from league.admin.scope import admitted

_SECTIONS = ("accounts", "jobs", "leagues", "notices", "players", "seasons", "tables")
_EVERYDAY = ("Season", "Player", "League")
"""The sections in the top bar. The others are in its More menu."""


class OrganisersSite(AdminSite):
    site_header = site_title = "Corner Office"
    index_title = "The organiser’s desk"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """The sections register only now, so that commands and workers never load them."""
        for section in _SECTIONS:
            import_module(f"league.admin.{section}")
        return super().get_urls()

    def has_permission(self, request: HttpRequest) -> bool:
        return admitted(request)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Uses the product's sign-in page, since Django's own form has no limit on guesses."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied("The desk is for those who organise a league.")
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("profile")

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        # Imported here, because the front page imports the actions, which import this module.
        from league.admin.front import front_page

        return self.page(request, "admin/index.html", self.index_title, **front_page(request.user))

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        sections = [model for app in context["available_apps"] for model in app["models"]]
        by_name = {each["object_name"]: each for each in sections}
        if "Player" in by_name:
            by_name["Player"]["name"] = "Roster"  # A season's desk has a menu called Players.
        everyday = [by_name.pop(name) for name in _EVERYDAY if name in by_name]
        return context | {"sections": everyday, "rare_sections": list(by_name.values())}

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        return render(request, template, self.each_context(request) | {"title": title} | context)


site = OrganisersSite()
site.disable_action("delete_selected")
