"""A form that calls a service, and the one view that shows, previews and performs it.

Django wraps its add and change views in a transaction, in which no season service may be called,
so these forms have a view of their own.
"""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from games.errors import GameError
from league.admin.moved import what_moved
from league.admin.site import site
from league.admin.subjects import Desk, Match
from league.errors import Question, Refusal
from league.log.envelope import Actor
from league.seasons.domain.commands import Command
from league.seasons.service import execute
from league.sheets.reading import Reading
from league.web.submissions import form_of
from league.words import counted

Subject = TypeVar("Subject")
OnSeason = TypeVar("OnSeason", Desk, Match)

_MOST_WARNINGS = 20


class Group(NamedTuple):
    title: str | None
    fields: Sequence[str | tuple[str, ...]]
    """The fields' names. Those in one tuple are shown side by side."""
    classes: str = ""
    folded: bool = False
    """A folded group starts closed, unless it holds an error or a value that was typed."""
    inner: Sequence["Group"] = ()


class Link(NamedTuple):
    text: str
    url: str
    dangerous: bool = False


class Action(forms.Form, Generic[Subject]):
    slug: ClassVar[str]
    title: ClassVar[str]
    button: ClassVar[str] = ""
    """The text of the submit button. If empty, the title is used."""
    explanation = ""
    dangerous: ClassVar[bool] = False
    preview_template: ClassVar[str] = ""
    """If set, the user must see `preview` in this template before they can perform the action."""
    page: ClassVar[str] = "admin/action.html"

    def __init__(self, request: HttpRequest, subject: Subject) -> None:
        """The query string fills in fields, so that a link can name a player or a round."""
        data = request.POST.copy() if request.method == "POST" else None
        super().__init__(data, request.FILES or None, initial=request.GET.dict(), label_suffix="")
        self.request, self.subject = request, subject
        self.actor = Actor("person", str(request.user.pk))
        self.destination = ""
        """The URL to go to afterwards. If empty, the user goes back."""
        self.first_page: HttpResponse | None = None
        """A page that has to be answered before the form can be shown."""
        self.prepare()

    @classmethod
    def applies(cls, subject: Subject) -> bool:
        """Whether to offer the action now. The service may still refuse it."""
        return True

    @classmethod
    def too_late(cls, subject: Subject) -> str:
        """The message for somebody who follows an old link to an action that no longer applies."""
        return f"“{cls.title}” does not apply now, so nothing was changed."

    @classmethod
    def link(cls, url: str, **query: object) -> Link:
        return Link(
            cls.title, f"{url}{cls.slug}/?{urlencode(query)}".removesuffix("?"), cls.dangerous
        )

    def prepare(self) -> None:
        """Add the fields that depend on the subject."""

    def cautions(self) -> list[str]:
        """Warnings to show above the form."""
        return []

    def groups(self) -> list[Group]:
        return [Group(None, [field.name for field in self.visible_fields()])]

    def layout(self) -> list[dict[str, Any]]:
        """The groups, for `_group.html`."""
        return self._laid_out(self.groups())

    def _laid_out(self, groups: Sequence[Group]) -> list[dict[str, Any]]:
        shown, changed = [], self.changed_data if self.is_bound else self.initial
        for group in groups:
            names = ((row,) if isinstance(row, str) else row for row in group.fields)
            rows = [[self[name] for name in row] for row in names if row]
            inner = self._laid_out(group.inner)
            used = any(each["used"] for each in inner) or any(
                field.errors or field.name in changed for row in rows for field in row
            )
            if rows or inner:
                shown.append(group._asdict() | {"rows": rows, "inner": inner, "used": used})
        return shown

    def preview(self) -> dict[str, Any]:
        """What `perform` would do, for `preview_template`. It stores nothing."""
        raise NotImplementedError

    def perform(self) -> str:
        """Call the service, and say what has happened."""
        raise NotImplementedError

    def values(self, *names: str) -> list[Any]:
        return [self.cleaned_data[name] for name in names]

    def warn(self, warnings: Sequence[str]) -> None:
        for text in first_warnings(warnings):
            messages.warning(self.request, text)

    def tell_reading(self, reading: Reading) -> None:
        messages.info(self.request, " ".join(reading.sentences()))


class SeasonAction(Action[OnSeason]):
    """Builds a command for a season, and shows the receipt."""

    @property
    def desk(self) -> Desk:
        return self.subject.desk

    def command(self) -> Command:
        raise NotImplementedError

    def perform(self) -> str:
        receipt = execute(self.desk.season, self.actor, self.command(), form_of(self.request))
        plainer = {str(each): each.without_settings for each in receipt.cautions}
        self.warn([plainer.get(each, each) for each in receipt.warnings])
        before, after, events = self.desk.state, receipt.state, receipt.decision.events
        if before.version + len(events) != after.version:
            # Somebody else changed the season meanwhile. Do not report their change as ours.
            return receipt.text
        moved = what_moved(before, after, events, receipt.facts.all_names())
        return f"{receipt.text}\n{moved}".strip()


def first_warnings(warnings: Sequence[str]) -> list[str]:
    if more := len(warnings[_MOST_WARNINGS:]):
        return [*warnings[:_MOST_WARNINGS], f"And {counted(more, 'more warning')}."]
    return list(warnings)


def named(actions: Iterable[type[Action[Subject]]], slug: str) -> type[Action[Subject]]:
    for action in actions:
        if action.slug == slug:
            return action
    raise Http404


def offers(
    actions: Iterable[type[Action[Subject]]], subject: Subject, url: str, **query: object
) -> list[Link]:
    """A link, under `url`, to each of the actions that applies now."""
    return [action.link(url, **query) for action in actions if action.applies(subject)]


def action_view(
    request: HttpRequest,
    action: type[Action[Subject]],
    subject: Subject,
    back: Link,
    **context: Any,
) -> HttpResponse:
    came_from = request.GET.get("next", "")
    if came_from.startswith("/") and url_has_allowed_host_and_scheme(came_from, None):
        back = back._replace(url=came_from)
    if not action.applies(subject):
        messages.warning(request, action.too_late(subject))
        return redirect(back.url)
    form, preview = action(request, subject), None
    if form.first_page:
        return form.first_page
    if form.is_valid():
        try:
            if action.preview_template and "preview" in request.POST:
                preview = form.preview()
            else:
                messages.success(request, form.perform())
                return redirect(form.destination or back.url)
        except Question as question:
            context |= {"question": question, "accepted": request.POST.getlist("accept")}
        except (Refusal, GameError) as refusal:
            form.add_error(None, str(refusal))
            if (field := getattr(refusal, "field", None)) in form.fields:
                form.add_error(field, "See the message at the top.")
    return site.page(
        request,
        action.page,
        action.title,
        form=form,
        preview=preview,
        back=back,
        **context,
    )
