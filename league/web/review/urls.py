from django.urls import path

from league.web.review import views

urlpatterns = [
    path("matches/<uuid:table_id>/hands/<int:hand>/review/", views.review, name="review"),
]
