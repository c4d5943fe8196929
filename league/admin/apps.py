from importlib import import_module

from django.apps import AppConfig

_SECTIONS = ("seasons",)
"""The modules that register on the site."""


class DeskConfig(AppConfig):
    name = "league.admin"
    label = "desk"

    def ready(self) -> None:
        for section in _SECTIONS:
            import_module(f"{self.name}.{section}")
