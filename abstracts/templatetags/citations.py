from django import template

from abstracts.citations import clause_url

register = template.Library()
register.filter(clause_url)
