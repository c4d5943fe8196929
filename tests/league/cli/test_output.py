import os

import pytest

from league.cli.output import destination
from league.errors import Refusal


@pytest.fixture
def opened(monkeypatch):
    """As on Windows, nothing can be moved or deleted while a file in this list is open."""
    files = []

    def refusing(action):
        def act(*arguments, **options):
            if not all(file.closed for file in files):
                raise PermissionError("The file is being used by another process")
            return action(*arguments, **options)

        return act

    for name in ("unlink", "replace"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    return files


def write(path, opened, fault=None):
    with destination(path) as file:
        opened.append(file)
        file.write(b"new")
        if fault:
            raise fault


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_file_replaces_the_old_one_once_it_is_closed(tmp_path, opened):
    (tmp_path / "backup").write_bytes(b"old")
    write(tmp_path / "backup", opened)
    assert contents(tmp_path) == {"backup": b"new"}


@pytest.mark.parametrize("fault", [ValueError, KeyboardInterrupt])
def test_a_failure_is_reported_as_itself_and_leaves_only_the_old_file(tmp_path, opened, fault):
    (tmp_path / "backup").write_bytes(b"old")
    with pytest.raises(fault):
        write(tmp_path / "backup", opened, fault)
    assert contents(tmp_path) == {"backup": b"old"}


def test_a_file_that_cannot_be_made_is_named_and_not_its_draft(tmp_path):
    path = tmp_path / ("b" * 250)
    with pytest.raises(Refusal, match=f"^{path} cannot be written: File name too long"):
        write(path, [])
