"""Timelines, days, comparisons and the check on volunteers, as a clinician uses them."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from page_driver import drop
from page_steps import button, check_accessible, download, headline, open_bundle, set_own

pytestmark = pytest.mark.browser
LISTEN = """() => {
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () { heard = this.buffer; start.call(this); };
}"""


def open_timeline(page):
    button(page, "Open the timeline").click()
    expect(page.locator("#tracks")).to_be_focused()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#tracks")).to_have_attribute("aria-busy", "false")


def report(page):
    return page.frame_locator("#sheet").locator("main")


def test_bouts_are_corrected_by_keyboard_and_pointer(page, demos):
    recording = demos("chewing") / "new-person.csv"
    [found] = open_bundle(page, demos("chewing") / "chewing.mepat.xml").run(recording)
    drop(page, recording)
    open_timeline(page)
    mark, result = page.locator("#timeline-mark"), page.locator("#timeline-result")
    first, count = found.bouts[0], len(found.bouts)
    press(page, "n")
    expect(mark).to_contain_text(f"1 of {count}: Chewing bout")
    check_accessible(page)
    press(page, "Delete")
    expect(result).to_contain_text(f"Now: {found.chews - first['chews']} chews (corrected by hand)")
    press(page, "a")
    expect(mark).to_contain_text(re.compile(rf"1 of {count}: .*for 5.00 s · \d+ chews"))
    press(page, "r", "r", "q")
    expect(mark).to_contain_text(f"for {5 + 0.06 * (first['end'] - first['start']):.2f} s")
    press(page, "l")
    expect(result).to_contain_text(f"Now: {found.chews - first['chews']} chews")
    button(page, "Back to automatic").click()
    expect(result).to_have_text(f"{found.chews} chews")

    press(page, "0", "n")  # the bout now fills the middle half of the lane under the trace
    box = page.locator("#tracks").bounding_box()
    left, width, y = box["x"] + 140, box["width"] - 152, box["y"] + 260
    page.mouse.move(left + 0.75 * width, y)
    page.mouse.down()
    page.mouse.move(left + 0.5 * width, y, steps=3)
    page.mouse.up()
    expect(result).to_contain_text("Now:")
    seconds = float(re.search(r"for ([\d.]+) s", mark.inner_text())[1])
    assert seconds == pytest.approx((first["end"] - first["start"]) / 2, abs=0.1)
    page.reload()
    expect(page.locator("#outcome")).to_contain_text("corrected by hand")


def test_a_swallow_is_heard_and_the_days_follow_its_label(page, demos, tmp_path):
    open_bundle(page, demos("swallow") / "swallow.mepat.xml")
    days = sorted((demos("swallow") / "days").iterdir())
    late = shutil.copy(days[-1], tmp_path / "2026-04-04 23-59-50.flac")
    drop(page, days[1], late)
    set_own(page, days[1].name, Patient="Ann")
    set_own(page, late.name, Patient="Ann")
    open_timeline(page)
    view = page.locator("#timeline-view")
    expect(view).to_contain_text(re.compile(r"4 Apr 2026 23:59:50 to Sun,? 5 Apr 2026 00:00"))
    page.evaluate(LISTEN)
    press(page, "n", " ")
    page.wait_for_function("() => window.heard")
    seconds = float(re.search(r"for ([\d.]+) s", page.locator("#timeline-mark").inner_text())[1])
    assert page.evaluate("heard.duration") == pytest.approx(seconds + 0.6, abs=0.02)
    assert page.evaluate("Math.max(...heard.getChannelData(0))") > 0.5
    page.get_by_label("Label", exact=True).select_option(label="Swallow of capsule")
    expect(page.locator("#timeline-result")).to_contain_text("corrected by hand")
    button(page, "Done").click()
    button(page, "History").click()
    expect(page.locator(".days .missing")).to_have_text(["Fri 3 Apr 2026no data"])
    expect(page.locator(".days tr", has_text="4 Apr")).to_contain_text("by hand")
    check_accessible(page)
    button(page, "Report by day").click()
    expect(report(page)).to_contain_text(re.compile(r"Ann, day by day.*3 Apr 2026no data", re.S))


def test_gum_is_measured_and_compared_with_no_bundle(page, wafer):
    page.locator("#bundles").select_option("gum")
    expect(page.locator("#bundle h2")).to_contain_text("measuring only")
    drop(page, wafer("first.png", strokes=5), wafer("second.png", strokes=20, seed=1))
    set_own(page, "first.png", Patient="Ann", Visit="before")
    set_own(page, "second.png", Patient="Ann", Visit="after")
    expect(headline(page)).to_contain_text(re.compile("variance of hue", re.I))
    button(page, "Patient report").click()
    expect(page.frame_locator("#sheet").locator("body")).to_contain_text("Ann")
    page.keyboard.press("Escape")
    button(page, "Compare a study…").click()
    expect(page.locator("#members")).to_have_text("Annbefore, after")
    check_accessible(page)
    button(page, "Compare").click()
    expect(report(page)).to_contain_text(re.compile("Before and after.*Ann", re.S))


def test_a_bundle_is_checked_on_volunteers(page, demos, tmp_path):
    open_bundle(page, demos("chewing") / "chewing.mepat.xml")
    button(page, "Check on volunteers…").click()
    assert download(page, "Save a blank sheet").read().decode("utf-8-sig").startswith("subject,")
    folder = tmp_path / "volunteers"
    (folder / "recordings").mkdir(parents=True)
    for path in demos("chewing").glob("recordings/p0[12]*"):
        shutil.copy(path, folder / "recordings")
    page.locator("#volunteer-files").set_input_files(folder)
    expect(page.locator("#checking")).to_contain_text("holds no sheets named samples.csv")
    rows = (demos("chewing") / "samples.csv").read_text("utf-8-sig").splitlines(keepends=True)
    (folder / "samples.csv").write_text("".join(rows[:3]))
    page.locator("#volunteer-files").set_input_files(folder)
    expect(report(page)).to_contain_text("Performance here")
