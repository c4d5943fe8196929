"""For a form that shows many values: sending it changes only those that its user changed."""

import json
from typing import Any

from django import forms

from league.errors import Stale
from league.words import listed

_FIELD = "as_shown"


class Touched:
    """Gives each field that the user did not change its current stored value.

    Create it after the form has all its fields.
    """

    def __init__(self, form: forms.Form) -> None:
        today = {name: _as_sent(field) for name, field in form.fields.items()}
        form.fields[_FIELD] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=json.dumps(today)
        )
        data: Any = form.data
        self._too_late: list[str] = []
        for name, shown in _read(data.get(_FIELD, "")).items():
            if name not in today:
                continue
            field = form.fields[name]
            if field.widget.value_from_datadict(data, form.files, name) == shown:
                data[name] = today[name]
            elif field.disabled and name in data:
                self._too_late.append(f"“{field.label}”")

    def require_in_time(self) -> None:
        """Django would silently ignore what was typed in a field that has since been disabled."""
        if self._too_late:
            raise Stale(
                f"{listed(self._too_late)} can no longer change, as a round has opened since you "
                "opened this page. Nothing was changed."
            )


def _as_sent(field: forms.Field) -> str | bool:
    value = field.prepare_value(field.initial)
    if isinstance(field, forms.BooleanField):
        return bool(value)
    return "" if value is None else str(value)


def _read(text: str) -> dict[str, object]:
    try:
        shown = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return shown if isinstance(shown, dict) else {}
