from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "league.tables"

    def ready(self) -> None:
        from league.log.subscriptions import Projector, project, react
        from league.tables import jobs as table_jobs
        from league.tables import projections, watcher
        from league.tables.domain.events import TableOpened
        from league.work import jobs

        project(TableOpened, Projector(projections.prepare, projections.forget))
        react(TableOpened, table_jobs.schedule)
        react(TableOpened, watcher.notice)
        jobs.handle(table_jobs.JOB, table_jobs.play)
