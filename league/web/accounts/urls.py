from django.contrib.auth.views import LogoutView
from django.urls import path

from league.web.accounts import people, profile, signing_in

urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("setup/<str:secret>/", signing_in.setup, name="setup"),
    path("profile/", profile.profile, name="profile"),
    path("leagues/<slug:slug>/people/", people.people, name="people"),
]
