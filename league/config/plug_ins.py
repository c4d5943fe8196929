"""Finds the `templates` and `static` folders in the packages of the installed games."""

import sys
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.finders import FileSystemFinder
from django.core.files.storage import FileSystemStorage
from django.template.loaders.filesystem import Loader

from games.registry import every_version


def folders(name: str) -> list[str]:
    """The folders called `name` beside each game's module, and in each package above it."""
    found = []
    for game in every_version():
        package = type(game).__module__
        while package:
            places = getattr(sys.modules.get(package), "__path__", ())
            found += [str(Path(place, name)) for place in places if Path(place, name).is_dir()]
            package = package.rpartition(".")[0]
    return list(dict.fromkeys(found))


class Templates(Loader):
    def get_dirs(self) -> list[Any]:
        return folders("templates")


class StaticFiles(FileSystemFinder):
    def __init__(self) -> None:
        self.locations = [("", folder) for folder in folders("static")]
        self.storages = {folder: FileSystemStorage(folder) for _, folder in self.locations}
