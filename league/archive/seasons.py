"""One season, written out or checked, for an organiser who has no command line."""

from tempfile import TemporaryFile
from typing import IO

from league.archive.export import export_season
from league.archive.reading import verify_export
from league.archive.verify import Audit
from league.log import store
from league.seasons import projections
from league.seasons.loading import load
from league.seasons.models import Season


def written_out(season: Season) -> IO[bytes]:
    """The export in a temporary file, so that a slow download holds no database snapshot."""
    file = TemporaryFile()  # noqa: SIM115 - the caller closes it.
    file.writelines(export_season(season))
    file.seek(0)
    return file


def verify_season(season: Season) -> Audit:
    """It checks the season's export, so that no message can give away a live hand."""
    with written_out(season) as file:
        audit = verify_export(file)
    with store.snapshot():
        audit.disagreements += projections.differences(load(season.id))
    return audit.agreed()
