"""Firefox and WebKit as Debian ships them, which Playwright cannot drive.

Marionette, Firefox's own driver, and Selenium give their methods the same names.
"""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from importlib.util import find_spec
from time import monotonic, sleep

from tests.support import require

ENTER = "\ue007"  # in WebDriver's code for keys
_PATIENCE = 30  # seconds


class Window:
    def __init__(self, driver, navigate):
        self.driver, self.open = driver, navigate

    def run(self, script):
        return self.driver.execute_script(script)

    def find(self, selector, text=""):
        """The first visible element that has this text, once there is one."""
        deadline = monotonic() + _PATIENCE
        while monotonic() < deadline:
            if found := self.run(_FIND % (json.dumps(selector), json.dumps(text))):
                return found
            sleep(0.05)
        raise AssertionError(f"There is no visible {selector} with the text {text!r}.")


_FIND = """
const found = [...document.querySelectorAll(%s)].find(each =>
  each.checkVisibility() && !each.closest("[inert], .busy") && each.textContent.includes(%s));
found?.scrollIntoView({ block: "center", behavior: "instant" });
return found ?? null;
"""


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program and find_spec("marionette_driver"), "needs Marionette, and firefox on PATH")
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    driver = Marionette(
        bin=program,
        port=port,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        yield Window(driver, driver.navigate)
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    program = shutil.which("WebKitWebDriver")
    needs = "needs Selenium, and WebKitWebDriver and Xvfb on PATH"
    require(program and shutil.which("Xvfb") and find_spec("selenium"), needs)
    from selenium.webdriver import WebKitGTK, WebKitGTKService

    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            env = {**os.environ, "DISPLAY": display, "HOME": str(folder)}
            with WebKitGTK(service=WebKitGTKService(program, env=env)) as driver:
                yield Window(driver, driver.get)
        finally:
            screen.terminate()
