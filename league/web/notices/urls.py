from django.urls import path

from league.web.notices import views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("notices/players/<uuid:player>/", views.choose, name="choose-notices"),
    path("notices/calendars/", views.make_calendar_link, name="make-calendar-link"),
    path("notices/calendars/<uuid:link>/revoke/", views.revoke, name="revoke-calendar-link"),
    path("unsubscribe/<str:secret>/", views.unsubscribe, name="unsubscribe"),
    path("calendars/<str:secret>.ics", views.calendar, name="calendar"),
]
