"""Start the course's JupyterLab on loopback and drive it, for the tests and the benchmark."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

COMMAND = [sys.executable, "-c", "from knn_teach.cli import main; main()"]
expect.set_options(timeout=45_000)


@contextmanager
def open_browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


def offline_page(browser, height=1000, width=1400, **settings):
    """A page that can reach only this machine. Its errors and other requests are noted."""
    page = browser.new_page(viewport={"width": width, "height": height}, **settings)
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(error))
    page.route(
        re.compile(r"^https?://(?!127\.0\.0\.1)"),
        lambda route: (page.faults.append(route.request.url), route.abort()),
    )
    return page


@contextmanager
def lab(scratch, *words):
    """Serve scratch/lessons with fresh Jupyter settings, and give the address that is printed."""
    log = scratch / "lab.log"
    env = os.environ | {"JUPYTER_CONFIG_DIR": str(scratch / "config")}
    with log.open("w") as file:
        command = [*COMMAND, "lab", str(scratch / "lessons"), *words, "--no-browser"]
        server = subprocess.Popen(command, stdout=file, stderr=file, env=env)
    try:
        deadline = time.monotonic() + 90
        while not (address := re.search(r"http://127\.0\.0\.1:\S+token=\w+", log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield address[0]
    finally:
        server.terminate()
        server.wait(60)


def run_all(page):
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
