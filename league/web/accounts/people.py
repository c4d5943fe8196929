from django.shortcuts import redirect


def people(request, slug=None):
    return redirect("home")
