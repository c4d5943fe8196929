"""The peer of a move over HTTP: a DRF view with one insert, and no middleware or sign-in."""

import sys
from pathlib import Path

import django
import uvicorn
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import URLPattern, path

from league.config.environment import database

urlpatterns: list[URLPattern] = []


def main(port: int) -> None:
    settings.configure(
        ALLOWED_HOSTS=["127.0.0.1"],
        DATABASES={"default": database(Path())},
        REST_FRAMEWORK={"DEFAULT_AUTHENTICATION_CLASSES": [], "UNAUTHENTICATED_USER": None},
        ROOT_URLCONF=__name__,
    )
    django.setup()
    from django.db import connection, models
    from django.http import HttpResponse
    from rest_framework.decorators import api_view
    from rest_framework.request import Request
    from rest_framework.response import Response

    class Row(models.Model):  # noqa: DJ008
        id = models.BigAutoField(primary_key=True)
        body = models.TextField()

        class Meta:
            app_label = "bare"

    @api_view(["POST"])
    def insert(request: Request) -> Response:
        (row := Row(body=str(request.data))).save()
        return Response({"id": row.id})

    with connection.schema_editor() as editor:
        editor.create_model(Row)
    urlpatterns.extend([path("rows/", insert), path("healthz", lambda request: HttpResponse())])
    uvicorn.run(get_asgi_application(), port=port, lifespan="off", log_config=None)


if __name__ == "__main__":
    main(int(sys.argv[-1]))
