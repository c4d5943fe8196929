from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "league.review"

    def ready(self) -> None:
        from league.log.subscriptions import Projector, project
        from league.review import analysis, reviews
        from league.tables.domain.events import TableOpened
        from league.work import jobs

        # Reviews are made on request, so events write nothing. A rebuild only deletes them.
        project(TableOpened, Projector(lambda events: None, reviews.forget))
        jobs.handle(analysis.JOB, analysis.analyse, slow=True)
