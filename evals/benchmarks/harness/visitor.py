"""A manager at the screens of a scratch installation, over HTTP. Any error status raises."""

from typing import Any, Self

import requests
from lxml import html

from evals.benchmarks.harness.desk import Desk


class Visitor:
    EMAIL = "manager@example.com"
    PASSWORD = "a scratch installation's password"

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.session = requests.Session()
        self.session.trust_env = False  # no proxy: this is loopback

    @classmethod
    def first(cls, desk: Desk) -> Self:
        """Creates the first account through the link that the server printed."""
        visitor, link = cls(desk), desk.processes[0].await_output(r"/setup/\w+/")
        visitor.get(link)
        visitor.post(link, name="Manager", email=cls.EMAIL, password=cls.PASSWORD, password_again=cls.PASSWORD)
        return visitor

    @classmethod
    def logged_in(cls, desk: Desk) -> Self:
        visitor = cls(desk)
        visitor.get("/login/")
        visitor.post("/login/", username=cls.EMAIL, password=cls.PASSWORD)
        return visitor

    def get(self, path: str) -> requests.Response:
        reply = self.session.get(self.desk.address + path, timeout=120, allow_redirects=False)
        reply.raise_for_status()
        return reply

    def post(self, path: str, files: Any = None, accept: str = "text/html", **fields: str) -> requests.Response:
        headers = {"X-CSRFToken": self.session.cookies["estoppel_csrf"] or "", "Accept": accept}
        url = self.desk.address + path
        reply = self.session.post(url, fields, files=files, headers=headers, timeout=120, allow_redirects=False)
        reply.raise_for_status()
        return reply

    def new_acquisition(self, name: str) -> str:
        """Its path, under which its screens lie."""
        return self.post("/acquisitions/new/", name=name, review_days="3").headers["Location"]

    def import_roll(self, acquisition: str, content: bytes) -> None:
        preview = self.post(f"{acquisition}file/import/", {"rolls": ("rent-roll.csv", content)}).headers["Location"]
        self.store(preview)

    def store(self, preview: str) -> None:
        """Imports what a preview shows, as it stands."""
        page: Any = html.fromstring(self.get(preview).text)  # the stubs know no forms
        form = next(form for form in page.forms if "basis" in form.fields)
        if self.post(preview, store="", **dict(form.form_values())).headers.get("Location", preview) == preview:
            raise RuntimeError(f"Nothing was imported from {preview}")

    def upload(self, acquisition: str, name: str, content: bytes, to: str = "documents/") -> None:
        # The reply is JSON only if the upload was taken: a lapsed login would be a redirect.
        self.post(f"{acquisition}{to}", {"files": (name, content)}, accept="application/json").json()
