import json
import shlex

import pytest

from league.cli.main import main


class Terminal:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, line, status=0):
        with pytest.raises(SystemExit) as stopped:
            main(shlex.split(line))
        printed = self._capsys.readouterr()
        assert stopped.value.code == status, printed.err
        return printed

    def json(self, line):
        return json.loads(self(f"{line} --format json").out)

    def points(self, slug):
        return {row["player"]: row["points"] for row in self.json(f"standings {slug}")}


@pytest.fixture
def run(db, time, capsys, tmp_path, monkeypatch):
    """Runs a command line in this process, in a folder that holds a roster of five."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text("name\nAnn\nBo\nCy\nDi\n=1+1\n")
    return Terminal(capsys)
