from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "league.admin"
    label = "desk"
