from django.shortcuts import redirect


def profile(request, slug=None):
    return redirect("home")
