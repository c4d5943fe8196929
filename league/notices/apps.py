from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "league.notices"

    def ready(self) -> None:
        from league.log.subscriptions import react
        from league.members.accounts import claim_undone, handed_over
        from league.notices import calendars, outbox, preferences, reactors, sending, sign_in_mail
        from league.seasons.domain.events import SeasonCreated
        from league.tables.domain.events import TableOpened
        from league.work import jobs

        react(SeasonCreated, reactors.on_season)
        react(TableOpened, reactors.on_booking)
        react(TableOpened, reactors.on_table)
        jobs.handle(outbox.JOB, outbox.release, slow=True)
        jobs.handle(sending.JOB, sending.send_next, slow=True)
        jobs.handle(sign_in_mail.JOB, sign_in_mail.send, slow=True)
        handed_over.connect(calendars.replace_all)
        claim_undone.connect(preferences.undo_choices)
