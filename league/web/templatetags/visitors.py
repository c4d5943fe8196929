"""What every page needs to know of its visitor."""

from django import template

from league.members import access

register = template.Library()

register.filter("is_organiser", access.is_organiser)
