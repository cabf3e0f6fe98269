"""What the browser tests do and look at, as a user would."""

import csv
import io

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

import mepat
from page_driver import drop, enter, pdf_of

expect.set_options(timeout=30_000)


def open_bundle(page, path):
    test = mepat.load(path)
    drop(page, path)
    expect(page.locator("#bundles")).to_have_value(test.bundle.digest)
    expect(page.locator("#bundle h2")).to_be_visible()
    return test


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def headline(page):
    return page.locator("#outcome .headline")


def gum_headline(result):
    opening = f"{result.verdict} the healthy range:" if result.verdict else "efficiency"
    return f"{opening.capitalize()} {result.efficiency:.0%}"


def download(page, name):
    with page.expect_download() as started:
        button(page, name).click()
    return io.BytesIO(started.value.path().read_bytes())


def rows_of(table):
    return list(csv.DictReader(table.read().decode("utf-8-sig").splitlines()))


def check_accessible(page):
    """No finding of any impact. The report's frame runs no script, so it is checked by itself."""
    found = Axe().run(page, options={"iframes": False}).response
    assert [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]] == []
    assert len(found["passes"]) > 5


def printed_report(page):
    """The text of the one page that the Print button prints."""
    button(page, "Patient report").click()
    expect(page.frame_locator("#sheet").locator("h1")).to_be_visible()
    check_accessible(page)
    page.evaluate("sheet.contentWindow.addEventListener('beforeprint', () => window.printed = 1)")
    button(page, "Print or save as PDF").click()
    page.wait_for_function("() => window.printed")
    html = download(page, "Save as HTML").read().decode()
    page.keyboard.press("Escape")
    [sheet] = PdfReader(io.BytesIO(pdf_of(page.context.browser, html))).pages
    assert sheet.images
    return "".join(sheet.extract_text().split())


def choose(page, name):
    page.locator("#list button", has_text=name).click()
    expect(page.locator("#case-name")).to_contain_text(name)


def column(page, name):
    return page.locator(f"#list .{name}")


def set_own(page, name, **values):
    """Types each value in the field of that label, for the row with this file."""
    choose(page, name)
    for label, text in values.items():
        enter(page.locator("#case-fields"), label, text)


def set_all(page, **values):
    page.get_by_label("Tick all rows").check()
    for label, text in values.items():
        enter(page.locator("#together"), label, text)
    button(page, "Untick").click()


def progress(page, text):
    expect(page.locator("#progress")).to_have_text(text)


def alerted(page, text):
    expect(page.locator("#alert-text")).to_contain_text(text)
    button(page, "Dismiss").click()
