"""Keeps an organiser within their own leagues, in every list, filter and choice."""

from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.db.models import Model, QuerySet, TimeField
from django.http import Http404, HttpRequest

from league.members.access import is_organiser, organised_leagues
from league.members.models import League
from league.web.errors import shows_refusals

M = TypeVar("M", bound=Model)


def admitted(request: HttpRequest) -> bool:
    """Whether the visitor may use the desk. Django asks about 30 times a page, so it is cached."""
    if "organises" not in vars(request):
        vars(request)["organises"] = is_organiser(request.user)
    return bool(vars(request)["organises"])


class ScopedAdmin(admin.ModelAdmin[M]):
    """For a model that belongs to a league. Roles decide, not Django's permissions.

    An object of another league is in no queryset, so it does not exist as far as the visitor knows.
    """

    league_path = "league"
    """The lookup from the model to its league."""
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False
    formfield_overrides = {TimeField: {"widget": forms.TimeInput({"type": "time"}, "%H:%M")}}

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        own = {f"{self.league_path}__in": organised_leagues(request.user)}
        return super().get_queryset(request).filter(**own)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> M:
        """Raises 404. On None, Django would redirect and say the object may have been deleted."""
        found = super().get_object(request, object_id, from_field)
        if found is None:
            raise Http404
        return found

    def find(self, request: HttpRequest, object_id: object) -> M:
        return self.get_object(request, str(object_id))

    def guarded(self, view: Any) -> Any:
        """Wraps an extra view so that only organisers reach it, and refusals become pages."""
        return self.admin_site.admin_view(shows_refusals(view))

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and isinstance(field.widget, RelatedFieldWidgetWrapper):
            field.widget = field.widget.widget
        return field

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.related_model is League:
            kwargs["queryset"] = leagues = organised_leagues(request.user)
            kwargs["initial"] = leagues[0] if len(leagues) == 1 else None
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return admitted(request)

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return admitted(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return admitted(request)

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return admitted(request)

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class ReadOnlyAdmin(ScopedAdmin[M]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class LeagueFilter(admin.SimpleListFilter):
    """Django's own filter would name every league of the installation."""

    title = parameter_name = "league"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self._path = model_admin.league_path
        return list(organised_leagues(request.user).values_list("slug", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[M]) -> QuerySet[M]:
        return (
            queryset.filter(**{f"{self._path}__slug": self.value()}) if self.value() else queryset
        )
