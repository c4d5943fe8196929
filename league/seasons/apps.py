from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "league.seasons"

    def ready(self) -> None:
        from league.log.subscriptions import Projector, project, react
        from league.seasons import projections, reactors, scheduler
        from league.seasons.domain.events import SeasonCreated
        from league.tables.domain.events import TableOpened
        from league.work import jobs

        project(SeasonCreated, Projector(projections.prepare, projections.forget))
        react(SeasonCreated, reactors.wake_the_scheduler)
        react(SeasonCreated, reactors.rate_afterwards)
        react(SeasonCreated, reactors.rate_ahead)
        react(SeasonCreated, reactors.rate_what_is_left)
        react(TableOpened, reactors.on_table)
        jobs.handle(scheduler.JOB, scheduler.advance)
