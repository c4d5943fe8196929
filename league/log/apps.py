from django.apps import AppConfig
from django.db.models.signals import post_migrate


class LogConfig(AppConfig):
    name = "league.log"

    def ready(self) -> None:
        from league.log.triggers import install_triggers

        post_migrate.connect(install_triggers, sender=self)
