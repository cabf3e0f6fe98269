"""`mepat serve` and Chromium, for the tests, the page's benchmark and the guides' pictures."""

import base64
import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
TRANSFER = """files => {
  const transfer = new DataTransfer();
  for (const [name, text, lastModified] of files) {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    transfer.items.add(new File([bytes], name, { lastModified }));
  }
  return transfer;
}"""


@contextmanager
def started(*arguments, **popen):
    """The process of `mepat serve`, and the address that it prints."""
    command = [sys.executable, "-m", "mepat", "serve", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.terminate()


@contextmanager
def served(*arguments, **popen):
    """The address of a `mepat serve` that keeps nothing."""
    with started("--keep-nothing", *arguments, **popen) as (_, address):
        yield address


class Caller:
    """Makes the page's calls without a browser. A file is a path, or a name with its bytes."""

    def __init__(self, address):
        self.origin, _, secret = address.partition("#")
        self.headers = {"x-mepat-secret": secret}

    def send(self, name, /, files=None, headers=(), **keywords):
        pairs = [(f.name, f.read_bytes()) if isinstance(f, Path) else f for f in files or ()]
        keywords |= {"files": [[own, len(data)] for own, data in pairs]} if files else {}
        body = b"".join([json.dumps(keywords).encode(), b"\n", *(data for _, data in pairs)])
        with httpx.Client(verify=False, trust_env=False, timeout=120) as client:  # no TLS here
            headers = self.headers | dict(headers)
            return client.post(f"{self.origin}api/{name}", content=body, headers=headers)

    def __call__(self, name, /, **keywords):
        answer = self.send(name, **keywords)
        assert answer.status_code == 200, answer.text
        return answer.json()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        raise RuntimeError("There is no chromium on PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


def transfer_of(page, paths):
    files = [
        [path.name, base64.b64encode(path.read_bytes()).decode(), int(path.stat().st_mtime)]
        for path in map(Path, paths)
    ]
    return page.evaluate_handle(TRANSFER, files)


def drop(page, *paths):
    page.dispatch_event("body", "drop", {"dataTransfer": transfer_of(page, paths)})


def enter(place, label, text):
    field = place.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def brush(page, points, side=0):
    """One stroke through points given as shares of the picture's width and height."""
    box = page.locator("#canvases canvas").nth(side).bounding_box()
    places = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in points]
    page.mouse.move(*places[0])
    page.mouse.down()
    for place in places[1:]:
        page.mouse.move(*place)
    page.mouse.up()


def pdf_of(browser, html, paper="A4"):
    page = browser.new_page()
    page.set_content(html)
    printed = page.pdf(format=paper)
    page.close()
    return printed
