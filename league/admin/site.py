"""The admin site: open to organisers, and entered through the product's own sign-in."""

from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator

from league.members.access import is_organiser


class OrganisersSite(AdminSite):
    site_header = site_title = "Corner Office"
    index_title = "The organiser’s desk"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return is_organiser(request.user)

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Django's own form would be a second door, with no limit on guesses."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied("The desk is for those who organise a league.")
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))


site = OrganisersSite()
site.disable_action("delete_selected")
