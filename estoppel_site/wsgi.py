import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "estoppel_site.settings")
application = get_wsgi_application()

# A page of a large acquisition makes tens of thousands of small tuples. At Python's usual threshold they set off a
# collection of everything that Django has loaded on every other request, which takes longer than the page.
gc.set_threshold(50_000)
