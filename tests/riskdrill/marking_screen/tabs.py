"""The marking screen as a process, and a tab without a browser that follows its links and forms."""

import os
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener

from lxml import html

from problems.runtime.storage import ExamFolder
from riskdrill.marking_screen.app import create_app
from riskdrill.marking_screen.marker_file import marker_path
from riskdrill.marking_screen.open_exam import OpenExam
from tests.support import ROOT

direct = build_opener(ProxyHandler({}))


@contextmanager
def running(folder, *options):
    """`riskdrill mark`, and its address. It is killed at the end."""
    command = [sys.executable, "-m", "riskdrill", "mark", folder, "--no-open", *options]
    env = {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


class Tab:
    """`fetch(address, body)` gives a page's HTML, after any redirection."""

    def __init__(self, fetch, address="/"):
        self.fetch, self.start = fetch, address
        self.open(address)

    @classmethod
    def at(cls, address):
        return cls(lambda url, body: direct.open(url, body).read().decode(), address)

    @classmethod
    def on(cls, folder, marker="ann"):
        """With the app in this process."""
        exam = ExamFolder(folder)
        client = create_app(OpenExam(exam, marker_path(exam, marker))).test_client()

        def fetch(address, body):
            form = {"data": body, "content_type": "application/x-www-form-urlencoded"}
            options = {"method": "POST", **form} if body is not None else {}
            return client.open(address, follow_redirects=True, **options).text

        return cls(fetch)

    def open(self, address, body=None):
        self.source = self.fetch(urljoin(self.start, address), body)
        self.page = html.fromstring(self.source)
        return self

    def text(self, name=None):
        element = self.page.get_element_by_id(name) if name else self.page.find(".//main")
        return " ".join(element.text_content().split())

    def press(self, *keys, **typed):
        """The control that has each key, with `typed` in its form's fields."""
        for key in keys:
            found = (
                e for e in self.page.iterfind(".//*[@data-key]") if key in e.get("data-key").split()
            )
            self._use(next(found), typed)
        return self

    def click(self, text, index=0, **typed):
        found = self.page.xpath("(//a | //button)[contains(., $text)]", text=text)
        return self._use(found[index], typed)

    def _use(self, control, typed):
        if control.tag == "a":
            return self.open(control.get("href"))
        form = next(control.iterancestors("form"))
        fields = dict(form.form_values()) | typed
        if control.tag == "button" and control.get("name"):
            fields[control.get("name")] = control.get("value")
        if form.method == "GET":
            return self.open(f"{form.action}?{urlencode(fields)}")
        return self.open(form.action, urlencode(fields).encode())

    def answer_of(self, name):
        """Open that student's written answer."""
        return self.press("S").press("/", q=name).click("Tick its items")
