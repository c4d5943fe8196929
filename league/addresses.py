"""The full address of a page, for a link that is copied or sent elsewhere."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def full_address(request: HttpRequest, route: str, *arguments: object) -> str:
    path = reverse(route, args=arguments)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
