from django.contrib import admin

from league.admin.scope import ScopedAdmin
from league.admin.site import site
from league.seasons.models import Season


@admin.register(Season, site=site)
class SeasonAdmin(ScopedAdmin[Season]):
    list_display = ["name", "league"]
