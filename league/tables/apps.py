from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "league.tables"

    def ready(self) -> None:
        from league.log.subscriptions import Projector, project, react
        from league.tables import bot_turns, summary, watcher
        from league.tables.events import TableOpened
        from league.work import jobs

        project(TableOpened, Projector(summary.apply, summary.forget))
        react(TableOpened, bot_turns.schedule)
        react(TableOpened, watcher.notice)
        jobs.handle(bot_turns.JOB, bot_turns.play)
