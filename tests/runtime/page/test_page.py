"""The page in Chromium. The `page` fixture checks that no request leaves loopback."""

import io
import json
import re
import shutil
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

import mepat
from page_driver import brush, drop, enter
from page_steps import (
    button,
    check_accessible,
    download,
    gum_headline,
    headline,
    open_bundle,
    printed_report,
    rows_of,
)

pytestmark = pytest.mark.browser


def test_gum_from_the_drop_to_the_export(page, demos, tmp_path):
    check_accessible(page)
    scans = sorted(demos("gum").glob("patients/*.jpg"))
    test = open_bundle(page, demos("gum") / "gum.mepat.xml")
    expect(page.locator("#procedure li")).to_have_text(list(test.bundle.settings.procedure))
    button(page, "Procedure and performance").click()
    expect(page.locator("#about")).to_contain_text(test.bundle.performance.proof.statement)
    check_accessible(page)
    page.keyboard.press("Escape")

    drop(page, *scans)
    expect(headline(page)).to_have_text("Needs the strokes")
    enter(page.locator("#defaults"), "Strokes", "20")
    automatic = test.run(*scans, strokes=20)
    expect(page.locator("#list .state")).to_have_text(list(map(gum_headline, automatic)))
    enter(page.locator("#case-fields"), "Patient", "=A7")
    check_accessible(page)

    button(page, "Correct outline").click()
    page.get_by_label("Erase").check()
    brush(page, [(0.1, 0.4), (0.5, 0.4)])
    expect(page.locator("#outcome .caution")).to_have_text("The outline was corrected by hand.")
    corrected = headline(page).first.inner_text()
    assert corrected != gum_headline(automatic[0])
    expect(page.locator("#live")).to_have_text(
        f"Before: {gum_headline(automatic[0])} → Now: {corrected}"
    )
    check_accessible(page)
    button(page, "Done").click()

    text = printed_report(page)
    for said in ("=A7", corrected, "corrected by hand", test.bundle.digest):
        assert "".join(said.split()) in text

    archive = zipfile.ZipFile(download(page, "Export all"))
    archive.extractall(tmp_path)
    again = test.run(*scans, strokes=20, mask=tmp_path / "outlines")
    assert gum_headline(again[0]) == corrected
    rows = rows_of(archive.open("results.csv"))
    assert [float(row["efficiency"]) for row in rows] == [each.efficiency for each in again]
    assert [(row["subject"], row["corrected"]) for row in rows] == [("'=A7", "True"), ("", "False")]
    assert json.load(archive.open("results.fhir.json"))["resourceType"] == "Bundle"
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    assert page.context.cookies() == []


def test_an_outline_is_corrected_undone_and_cancelled_by_keyboard(page, gum_bundle, wafer):
    test, scans = open_bundle(page, gum_bundle), [wafer("1.png", seed=1), wafer("2.png", seed=2)]
    enter(page.locator("#defaults"), "Strokes", "10")
    drop(page, *scans)
    expect(page.locator("#progress")).to_have_text("2 done")

    def tab_to(selector):
        for _ in range(50):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"{selector} cannot be reached")

    def paint():
        tab_to("canvas")
        for key in ["Space", *["ArrowRight"] * 2, "Space"]:  # a stroke that stays on the wafer
            page.keyboard.press(key)
        expect(page.locator("#outcome")).to_contain_text("corrected by hand")

    tab_to("#list button")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#case-name")).to_have_text("2.png")
    tab_to("#correct")
    page.keyboard.press("Enter")
    expect(page.locator("#editor")).to_be_visible()
    paint()
    page.keyboard.press("Control+z")
    expect(page.locator("#outcome")).not_to_contain_text("corrected by hand")
    paint()
    tab_to("[value=cancel]")
    page.keyboard.press("Enter")
    expect(page.locator("#outcome")).not_to_contain_text("corrected by hand")
    expect(headline(page)).to_have_text(gum_headline(*test.run(scans[1], strokes=10)))


def test_refused_files_give_their_reason_and_keep_their_row(page, gum_bundle, wafer, tmp_path):
    from mepat_calibrations.gum.simulate import Gum

    open_bundle(page, gum_bundle)
    enter(page.locator("#defaults"), "Strokes", "10")
    (tmp_path / "1 <i>.jpg").write_bytes(b"%PDF-1.4")
    other = wafer("2.png", gum=Gum(first=(40, 90, 200), dpi=150))
    drop(page, tmp_path / "1 <i>.jpg", other, wafer("3_5chews.png", 5), wafer("4.png"))
    expect(page.locator("#progress")).to_have_text("1 done · 3 refused")
    expect(page.locator("#outcome")).to_contain_text("1 <i>.jpg: not a readable")
    check_accessible(page)
    page.locator("#list button").nth(2).click()
    expect(page.locator("#outcome")).to_contain_text("the name says 5 strokes")
    enter(page.locator("#case-fields"), "Strokes", "5")
    expect(page.locator("#progress")).to_have_text("2 done · 2 refused")
    rows = rows_of(download(page, "CSV"))
    assert [row["status"] for row in rows] == ["refused", "refused", "ok", "ok"]
    assert (rows[2]["strokes"], rows[3]["strokes"]) == ("5", "10")


def test_sides_are_paired_by_name_or_when_told(page, two_sided, tmp_path):
    test = open_bundle(page, two_sided / "gum.mepat.xml")
    named = sorted(two_sided.glob("scans/p01-2_*"))
    plain = [
        shutil.copy(side, tmp_path / f"scan{number}.jpg")
        for number, side in enumerate(sorted(two_sided.glob("scans/p0[23]-2_*")))
    ]
    enter(page.locator("#defaults"), "Strokes", "12")
    drop(page, *named, *plain)
    expect(page.locator("#progress")).to_have_text("1 done · 4 waiting for you")
    page.locator("#list button").nth(1).click()
    check_accessible(page)
    page.get_by_label("Its other side").select_option(label="scan1.jpg")
    button(page, "Pair").click()
    button(page, "Pair the rest in the order shown").click()
    expected = test.run(*named, *plain, strokes=12, pair=True)
    rows = rows_of(download(page, "CSV"))
    assert [float(row["efficiency"]) for row in rows] == [each.efficiency for each in expected]

    expect(page.locator("#outcome img")).to_have_count(2)
    button(page, "Correct outline").click()
    expect(page.locator("#canvases canvas")).to_have_count(2)
    brush(page, [(0.5, 0.5), (0.9, 0.5)], side=1)
    button(page, "Done").click()
    names = zipfile.ZipFile(download(page, "Export all")).namelist()
    assert [name for name in names if name.startswith("outlines")] == ["outlines/scan1.png"]


def test_the_brush_opens_on_the_wafer_of_a_whole_page(page, gum_bundle, wafer, tmp_path):
    sheet = Image.new("RGB", (1240, 1754), (28, 30, 32))
    sheet.paste(Image.open(wafer()), (800, 1300))
    sheet.save(tmp_path / "a4.png", dpi=(150, 150))
    open_bundle(page, gum_bundle)
    enter(page.locator("#defaults"), "Strokes", "10")
    drop(page, tmp_path / "a4.png")
    button(page, "Correct outline").click()
    expect(page.locator("#live")).to_contain_text("Now")
    seen = Image.open(io.BytesIO(page.locator("#canvases").screenshot())).convert("RGB")
    assert sum(seen.getchannel("R").histogram()[150:]) > 0.08 * seen.width * seen.height
    assert seen.getpixel((5, 5))[0] < 100


def test_a_broken_bundle_is_explained(page, gum_bundle, tmp_path):
    (broken := tmp_path / "cut.mepat.xml").write_bytes(gum_bundle.read_bytes()[:900])
    page.locator("#bundle-file").set_input_files(broken)
    expect(page.get_by_role("alert")).to_contain_text(re.compile(r"cannot be used.\scut.mepat.xml"))
    check_accessible(page)


@pytest.mark.parametrize(
    ("name", "folder", "files", "said"),
    [
        ("chewing", None, "new-person.csv", lambda result: f"{result.chews} chews"),
        ("swallow", "days", "days/*", lambda result: f"{len(result.swallows)} swallows"),
        ("meal", "patient/meals", "patient/meals/*.csv", lambda result: f"{result.mass:.0f} g"),
    ],
)
def test_the_other_tests(page, demos, cli, tmp_path, name, folder, files, said):
    bundle, inputs = demos(name) / f"{name}.mepat.xml", sorted(demos(name).glob(files))
    results = open_bundle(page, bundle).run(*inputs, jobs=1)
    if folder:
        page.locator("#folder").set_input_files(demos(name) / folder)
    else:
        drop(page, *inputs)
    expect(page.locator("#list .state")).to_contain_text(list(map(said, results)))
    expect(page.locator("#progress")).to_have_text(f"{len(results)} done")
    expect(page.locator("#outcome img")).to_be_visible()
    check_accessible(page)
    assert said(results[0]).replace(" ", "") in printed_report(page)

    cli("run", bundle, *inputs, "-o", tmp_path / "results.csv", "--jobs", 1)
    with (tmp_path / "results.csv").open("rb") as table:
        expected = rows_of(table)
    archive = zipfile.ZipFile(download(page, "Export all"))
    rows = rows_of(archive.open("results.csv"))
    for row, wanted in zip(rows, expected, strict=True):
        for key in wanted.keys() - {"inputs", *["date"] * (not wanted["date"])}:
            assert row[key] in (wanted[key], wanted[key].removesuffix(".0"))


def test_the_report_is_accessible(browser, gum_bundle, wafer):
    page = browser.new_page()
    page.set_content(mepat.load(gum_bundle).report(wafer(), strokes=10).html)
    check_accessible(page)
    page.close()
