"""Form fields for what organisers type: moments, names, and tables pasted or uploaded."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from django import forms
from django.conf import settings
from django.core import signing
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.registry import current_games
from league.admin.subjects import Desk
from league.errors import Refusal
from league.sheets import MAX_BYTES
from league.typed.names import MAX_REASON
from league.typed.zones import zone_names
from league.web.zones import MomentInput, in_your_zone

_SALT = "league.admin.upload"
_ENCODINGS = (
    *("utf-8", "mac-roman", "shift-jis", "gb18030", "big5", "euc-kr"),
    *(f"windows-{page}" for page in range(1250, 1259)),
)


class Parsed(forms.CharField):
    """Text that one of the services' own parsers reads. Left empty, it is None."""

    def __init__(self, parse: Callable[[str], object], **options: Any) -> None:
        super().__init__(**options)
        self._parse = parse

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self._parse(text) if text else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


def moment_field(desk: Desk, label: str, if_empty: str = "") -> Parsed:
    return Parsed(
        desk.resolve.moment,
        label=label,
        required=not if_empty,
        widget=MomentInput,
        help_text=in_your_zone(if_empty),
    )


def reason_field() -> forms.CharField:
    return forms.CharField(max_length=MAX_REASON, help_text="It is kept in the season’s history.")


def bot_names() -> list[str]:
    return list(dict.fromkeys(bot for game in current_games().values() for bot in game.bots))


def datalist(name: str, values: Iterable[str]) -> SafeString:
    options = format_html_join("", '<option value="{}">', ((value,) for value in values))
    return format_html('<datalist id="{}">{}</datalist>', name, options)


class Suggesting(forms.TextInput):
    """A text box that suggests completions, but accepts any text."""

    def __init__(self, values: Callable[[], Iterable[str]]) -> None:
        super().__init__({"autocomplete": "off"})
        self._values = values

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        box = super().render(name, value, {**(attrs or {}), "list": f"{name}-list"}, renderer)
        return box + datalist(f"{name}-list", self._values())


def zone_input() -> Suggesting:
    return Suggesting(zone_names)


class LongSelect(forms.Select):
    """A select that is quick with a thousand options. Django's renders a template for each."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen, choices = self.format_value(value), cast(list[tuple[str, str]], self.choices)
        options = format_html_join(
            "",
            '<option value="{}"{}>{}</option>',
            ((key, " selected" * (key in chosen), label) for key, label in choices),
        )
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)


class Ticks(forms.CheckboxSelectMultiple):
    """Names to tick, in a grid. desk.js adds a search, and a button that ticks them all."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen, choices = set(self.format_value(value)), cast(list[tuple[str, str]], self.choices)
        boxes = format_html_join(
            "",
            '<label class="name"><input type="checkbox" name="{}" value="{}"{}>{}</label>',
            ((name, key, " checked" * (key in chosen), label) for key, label in choices),
        )
        return format_html('<div class="picks ticks">{}</div>', boxes)


class _ValueCheckbox(forms.CheckboxInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.get(name)


class Sheet:
    """Adds the fields for a table that is pasted or uploaded.

    A browser forgets a chosen file when a form comes back with a preview or an error. So the file
    travels on in the form, behind a tick box, and the server keeps nothing.
    """

    def __init__(self, form: forms.Form, label: str, help_text: str) -> None:
        self._form = form
        self._name: str | None = None
        self._upload: bytes | None = None
        self._carry_upload()
        form.fields["pasted"] = forms.CharField(
            label=label,
            help_text=help_text,
            required=False,
            strip=False,
            widget=forms.Textarea({"rows": 4, "spellcheck": "false"}),
        )
        form.fields["file"] = forms.FileField(
            label="Or upload a file",
            help_text=f"CSV or xlsx, of up to {MAX_BYTES // 2**20} MB.",
            required=False,
        )
        if self._name is not None:
            form.fields["kept"] = forms.CharField(
                label=f"Use {self._name}, as uploaded", required=False, widget=_ValueCheckbox
            )
        form.fields["sheet"] = forms.CharField(
            help_text="If the workbook has several.", required=False, max_length=100
        )
        form.fields["encoding"] = forms.CharField(
            help_text="If a text file’s letters come out wrong. Such as windows-1251.",
            required=False,
            max_length=100,
            widget=Suggesting(lambda: _ENCODINGS),
        )
        self.upload = [name for name in ("file", "kept") if name in form.fields]
        self.hints = ["sheet", "encoding"]

    def choices(self) -> dict[str, Any]:
        """The sheet and the encoding, as keyword arguments for the function that reads the file."""
        return {name: self._form.cleaned_data[name] or None for name in ("sheet", "encoding")}

    def content(self) -> bytes | str | None:
        pasted: str = self._form.cleaned_data["pasted"]
        if self._name is None:
            return pasted if pasted.strip() else None
        if pasted.strip():
            raise Refusal("There is both pasted text and a file. Keep one of them.")
        if self._upload is None:
            raise Refusal(f"Choose {self._name} again: it is too large to be kept between pages.")
        return self._upload

    def _carry_upload(self) -> None:
        data: Any = self._form.data
        if file := self._form.files.get("file"):
            # One byte beyond the limit is enough for the reader to refuse it.
            self._name, self._upload = file.name, file.read(MAX_BYTES + 1)
            kept = _sign(self._name, self._upload.decode("latin-1"))
            fits = len(kept) < settings.DATA_UPLOAD_MAX_MEMORY_SIZE * 0.9
            data["kept"] = kept if fits else _sign(self._name, None)
        elif data.get("kept"):
            try:
                self._name, text = signing.loads(data["kept"], salt=_SALT)
            except signing.BadSignature:
                self._name, text = "the file", None
            self._upload = None if text is None else text.encode("latin-1")


def _sign(name: str | None, text: str | None) -> str:
    return signing.dumps([name, text], salt=_SALT, compress=True)
