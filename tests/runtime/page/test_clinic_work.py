"""A clinic's day in Chromium: patients are kept apart, and nothing that was entered is lost."""

import os
import shutil
import zipfile

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from page_driver import brush, drop, enter, started
from page_steps import (
    alerted,
    button,
    check_accessible,
    choose,
    column,
    download,
    gum_headline,
    headline,
    open_bundle,
    progress,
    rows_of,
    set_all,
    set_own,
)

pytestmark = pytest.mark.browser
IN_ORDER = "Pair the rest in the order shown"


@pytest.fixture
def copy(tmp_path):
    return lambda path, name: shutil.copy(path, tmp_path / name)


@pytest.fixture
def gum(page, gum_bundle):
    test = open_bundle(page, gum_bundle)
    enter(page.locator("#defaults"), "Strokes", "10")
    return test


def pair_with(page, label):
    page.locator("#other").select_option(label=label)
    button(page, "Pair").click()


def drop_in_turn(page, *paths):
    for path in paths:
        drop(page, path)
        expect(page.locator("#case-name")).to_have_text(path.name)


def test_two_patients_scans_are_not_paired(page, two_sided, copy):
    open_bundle(page, two_sided / "gum.mepat.xml")
    enter(page.locator("#defaults"), "Strokes", "12")
    front, back = sorted(two_sided.glob("scans/p01-2_*"))
    drop_in_turn(page, copy(back, "back.jpg"), copy(front, "front.jpg"))
    progress(page, "2 waiting for you")
    set_own(page, "back.jpg", Patient="Adams")
    button(page, IN_ORDER).click()
    expect(page.locator("#question")).to_contain_text("only one of them is named, as Adams")
    check_accessible(page)
    button(page, "Cancel").click()
    set_own(page, "front.jpg", Patient="Baker")
    pair_with(page, "back.jpg (Adams)")
    alerted(page, "different patients (Baker and Adams)")
    button(page, IN_ORDER).click()
    alerted(page, "different patients (Adams and Baker)")
    progress(page, "2 waiting for you")


def test_a_choice_and_typing_outlast_the_saving_of_another_field(page, two_sided, copy):
    open_bundle(page, two_sided / "gum.mepat.xml")
    first, second = sorted(two_sided.glob("scans/p01-2_*"))
    stranger = min(two_sided.glob("scans/p02-2_*"))
    drop(page, copy(first, "a.jpg"), copy(stranger, "b.jpg"), copy(second, "c.jpg"))
    progress(page, "3 waiting for you")
    page.locator("#other").select_option(label="c.jpg")
    page.locator("#defaults").get_by_label("Strokes").press_sequentially("12")
    page.locator("#case-fields").get_by_label("Patient").click()
    page.keyboard.type("Ada")
    expect(column(page, "setting")).to_have_text(["12"] * 3)
    page.keyboard.type("ms")
    button(page, "Pair").click()
    button(page, "Pair them").click()
    expect(column(page, "name")).to_have_text(["a.jpg + c.jpg", "b.jpg"])
    expect(column(page, "patient")).to_have_text(["Adams", "–"])
    progress(page, "1 done · 1 waiting for you")


def test_meals_are_not_mixed(page, demos, copy):
    open_bundle(page, demos("meal") / "meal.mepat.xml")
    meals = demos("meal") / "meals"
    drop_in_turn(page, copy(meals / "meal001.wav", "lunch.wav"))
    set_own(page, "lunch.wav", Patient="Ann")
    drop_in_turn(page, copy(meals / "meal002.csv", "lunch.csv"))
    expect(column(page, "patient")).to_have_text(["Ann", "–"])
    set_own(page, "lunch.csv", Patient="Bob")
    choose(page, "lunch.wav")
    pair_with(page, "lunch.csv (Bob)")
    alerted(page, "different patients (Ann and Bob)")

    drop(page, meals / "meal005.csv", meals / "meal006.wav")
    choose(page, "meal006.wav")
    pair_with(page, "meal005.csv")
    expect(page.locator("#question")).to_contain_text("their names are of different meals")
    button(page, "Cancel").click()
    pair_with(page, "lunch.wav (Ann)")
    alerted(page, "both are recordings")
    expect(column(page, "name")).to_have_count(4)


def test_work_outlasts_a_kill_a_reload_and_its_files(page, gum_bundle, two_sided, wafer, tmp_path):
    env = os.environ | dict.fromkeys(("HOME", "APPDATA", "XDG_CONFIG_HOME"), str(tmp_path))
    other = two_sided / "gum.mepat.xml"
    with started(other, env=env) as (server, address):
        page.goto(address)
        expect(page.get_by_label("Records folder")).to_have_value(str(tmp_path / "mepat-records"))
        check_accessible(page)
        button(page, "Keep records here").click()
        expect(page.locator("#add")).to_be_visible()
        test = open_bundle(page, gum_bundle)
        enter(page.locator("#defaults"), "Strokes", "10")
        drop(page, scan := wafer())
        [expected] = test.run(scan, strokes=15)
        set_own(page, "scan.png", Patient="Ann")
        expect(column(page, "patient")).to_have_text("Ann")
        page.reload()
        expect(page.locator("#bundles")).to_have_value(test.bundle.digest)
        expect(column(page, "patient")).to_have_text("Ann")
        server.kill()
    wafer(strokes=20, seed=9)  # overwrites it
    with started(other, env=env) as (_, address):
        page.goto(address)
        expect(page.locator("#bundles")).to_have_value(test.bundle.digest)
        set_own(page, "scan.png", Strokes="15")
        [row] = rows_of(download(page, "CSV"))
        assert (row["subject"], float(row["efficiency"])) == ("Ann", expected.efficiency)


def test_days_and_patients_stay_apart_in_the_table_by_day(page, demos, copy, tmp_path):
    test = open_bundle(page, demos("swallow") / "swallow.mepat.xml")
    one, other, *_ = sorted(demos("swallow").glob("days/*"))
    soundfile.write(flat := tmp_path / "2026-04-03.wav", np.zeros(80000), 8000)
    own = [copy(one, "2026-04-01_0800.flac"), copy(other, "2026-04-01_2000.flac"), flat]
    enter(page.locator("#defaults"), "Date", "2026-05-05")
    drop(page, *own)
    progress(page, "2 done · 1 refused")
    expect(column(page, "date")).to_have_text(["1 Apr 2026", "1 Apr 2026", "3 Apr 2026"])
    set_all(page, Patient="Ann")
    days = test.by_day(test.run(*own))
    expect(page.locator("#day")).to_contain_text(f"of {days[0]['swallows']} swallows")
    expect(page.locator("#day")).to_contain_text("The whole day")
    expect(page.locator("#outcome")).not_to_contain_text("above chance")

    drop_in_turn(page, copy(one, "2026-04-01_1200.flac"), copy(other, "06-04-2026.flac"))
    set_own(page, "06-04-2026", Patient="Bob")
    archive = zipfile.ZipFile(download(page, "Export all"))
    expect(page.locator("#alert")).to_contain_text("2026-04-01_1200.flac: it has no patient")
    alerted(page, "06-04-2026.flac: its name may have the day or the month first")
    found = [(row["subject"], row["swallows"]) for row in rows_of(archive.open("results.days.csv"))]
    assert found == [("Ann", str(day["swallows"] or "")) for day in days]
    assert len(archive.read("left-out.txt").splitlines()) == 2
    refused = rows_of(archive.open("results.csv"))[2]
    assert (refused["status"], refused["swallows"]) == ("refused", "")

    page.get_by_label("Its name may mean").select_option(label="6 Apr 2026")
    set_own(page, "_1200", Patient="Cy")
    archive = zipfile.ZipFile(download(page, "Export all"))
    last = rows_of(archive.open("results.days.csv"))[-2:]
    assert [(r["subject"], r["day"]) for r in last] == [("Cy", "2026-04-01"), ("Bob", "2026-04-06")]
    expect(page.locator("#alert")).to_be_hidden()

    sound, rate = soundfile.read(one)
    soundfile.write(long := tmp_path / "2026-04-01_075959.flac", np.resize(sound, 200 * rate), rate)
    soundfile.write(late := tmp_path / "2026-04-01_0801.flac", np.resize(sound, 90 * rate), rate)
    drop(page, long, late)
    for name in ("_075959", "_0801"):
        set_own(page, name, Patient="Di")
    download(page, "Export all")
    alerted(page, "Di: No table by day: one person's recordings would count the same time twice")


def test_a_mistyped_setting_is_mended_for_all_its_rows(page, gum, wafer):
    enter(page.locator("#defaults"), "Strokes", "100")
    drop(page, *(wafer(f"{n}.png", seed=n) for n in range(3)))
    progress(page, "3 refused")
    enter(page.locator("#defaults"), "Strokes", "10")
    progress(page, "3 done")
    set_all(page, Patient="Ann", Visit="first", Date="2026-02-03", Strokes="12")
    for name, text in {"patient": "Ann", "visit": "first", "date": "3 Feb 2026"}.items():
        expect(column(page, name)).to_have_text([text] * 3)
    expect(column(page, "setting")).to_have_text(["12"] * 3)


def test_one_row_goes_the_list_stays_and_all_is_undone(page, gum, two_sided, wafer):
    drop(page, *(scans := [wafer(f"{n}.png", seed=n) for n in range(3)]))
    progress(page, "3 done")
    button(page, "Remove").dblclick(delay=150)
    expect(page.locator("#notice")).to_contain_text("Removed 0.png")
    progress(page, "2 done")
    button(page, "Undo removal").click()
    progress(page, "3 done")
    open_bundle(page, two_sided / "gum.mepat.xml")
    expect(column(page, "other")).to_have_count(3)

    automatic = gum_headline(*gum.run(scans[0], strokes=10))
    expect(headline(page)).to_have_text(automatic)
    button(page, "Correct outline").click()
    page.get_by_label("Erase").check()
    brush(page, [(0.1, 0.4), (0.5, 0.4)])
    expect(page.locator("#outcome")).to_contain_text("corrected by hand")
    corrected = headline(page).all_inner_texts()
    button(page, "Back to automatic").click()
    expect(page.locator("#outcome")).not_to_contain_text("corrected by hand")
    button(page, "Undo").click()
    expect(page.locator("#outcome")).to_contain_text("corrected by hand")
    expect(headline(page)).to_have_text(corrected)


def test_a_bundle_with_no_study_text_gets_the_general_procedure(page, gum):
    assert gum.bundle.settings.procedure == ("not stated",)
    expect(page.locator("#procedure .caution")).to_contain_text("does not state its procedure")
    expect(page.locator("#procedure li").first).to_contain_text("Count the strokes")
    expect(page.locator("#bench")).not_to_contain_text("not stated")


def test_long_names_stay_whole_and_a_new_row_comes_into_view(page, gum, wafer, tmp_path):
    paths = [tmp_path / f"{'clinic_north_denture_study_' * 4}{n}.png" for n in range(12)]
    for path in paths:
        path.write_text(path.name)
    drop(page, *paths)
    progress(page, "12 refused")
    cut = "names => names.some((name) => name.scrollWidth > name.clientWidth)"
    assert not column(page, "name").evaluate_all(cut)
    drop(page, wafer("new.png"))
    expect(column(page, "name").last).to_have_text("new.png")
    expect(column(page, "name").last).to_be_in_viewport(ratio=1)


def test_a_patient_is_found_followed_and_deleted(page, gum, wafer, tmp_path):
    drop(page, *(scans := [wafer(f"{n}.png", strokes=6 + 3 * n, seed=n) for n in range(3)]))
    set_own(page, "0.png", Patient="Zoë Adams", Date="2026-05-04")
    set_own(page, "1.png", Patient="Zoë Adams", Date="2026-03-20", Visit="before")
    with page.expect_download() as saved:
        button(page, "Patient report").click()
        expect(page.frame_locator("#sheet").locator(".who")).to_contain_text("2026-03-20")
        button(page, "Save as HTML").click()
    assert saved.value.suggested_filename.endswith(" Adams before 2026-03-20 gum.html")
    page.keyboard.press("Escape")
    button(page, "Clear finished rows").click()
    expect(column(page, "name")).to_have_text(["2.png"])

    button(page, "Patients").click()
    page.keyboard.type("zoe")
    expect(page.locator("#found b")).to_have_text(["Zoë Adams"])
    check_accessible(page)
    page.keyboard.press("Enter")
    later, earlier, _ = gum.run(*scans, strokes=10)
    change = f"−{100 * (earlier.efficiency - later.efficiency):.0f} points"
    expect(page.locator("#history tr").last).to_contain_text(change)
    expect(page.locator("#history circle")).to_have_count(2)
    page.get_by_label("Tick all rows").check()
    check_accessible(page)

    set_own(page, "1.png", Patient="Baker")
    expect(column(page, "name")).to_have_text(["0.png"])
    button(page, "Delete this patient…").click()
    button(page, "Delete for good").click()
    expect(page.locator("#results-title")).to_have_text("Worklist")
    kept = sorted(each.name for each in (tmp_path / "records").rglob("*.png"))
    assert kept == ["1.png", "2.png"]


def test_a_namesake_is_not_taken_for_the_known_patient(page, gum, wafer):
    drop(page, *(wafer(f"{n}.png", seed=n) for n in range(3)))
    set_own(page, "0.png", Patient="Ann Lee")
    expect(column(page, "patient")).to_have_text(["Ann Lee", "–", "–"])
    page.reload()
    set_own(page, "1.png", Patient="ann lee")
    expect(page.locator("#namesakes")).to_contain_text("Yes: Ann Lee, with 1 test")
    check_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator("#case-fields").get_by_label("Patient")).to_have_value("")
    set_own(page, "1.png", Patient="Ann Lee")
    button(page, "No, another person: call them Ann Lee (2)").click()
    set_own(page, "2.png", Patient="Ann Lee")
    page.get_by_role("button", name="Yes: Ann Lee (2)").click()
    expect(column(page, "patient")).to_have_text(["Ann Lee", "Ann Lee (2)", "Ann Lee (2)"])


def test_two_tabs_do_not_overwrite_each_other(page, gum, wafer, address):
    drop(page, wafer())
    progress(page, "1 done")
    second = page.context.new_page()
    second.goto(address)
    second.locator("#case-fields").get_by_label("Patient").fill("Baker")
    set_own(page, "scan.png", Patient="Adam")
    set_own(page, "scan.png", Patient="Adams", Visit="first")
    expect(column(second, "visit")).to_have_text("first")
    second.keyboard.press("Enter")
    alerted(second, "changed in another window")
    expect(second.locator("#case-fields").get_by_label("Patient")).to_have_value("Adams")


def test_questions_are_choices(page, demos, tmp_path):
    open_bundle(page, demos("chewing") / "chewing.mepat.xml")
    head, *rows = (demos("chewing") / "new-person.csv").read_text().splitlines()[:9000]
    (two := tmp_path / "two.csv").write_text(
        "\n".join([f"{head},other", *(f"{r},1" for r in rows)])
    )
    drop(page, two)
    expect(column(page, "state")).to_have_text("Needs your answer")
    check_accessible(page)
    page.locator("#case-fields").get_by_label("Sensor column").select_option(head.split(",")[1])
    progress(page, "1 done")

    test = open_bundle(page, demos("meal") / "meal.mepat.xml")
    path = min(demos("meal").glob("patient/meals/*.csv"))
    head, *rows = path.read_text().replace("bite", "Biss").splitlines()
    table = [f"subject,{head}", *(f"Ann,{row}" for row in rows), *(f"Bob,{r}" for r in rows[:9])]
    (both := tmp_path / "both.csv").write_text("\n".join(table))
    drop(page, both)
    page.get_by_label("Person in the file").select_option("Ann")
    page.locator("#case-fields").get_by_label("“Biss” means").select_option("bite")
    expect(headline(page)).to_contain_text(f"{test.run(path)[0].mass:.0f} g")
    expect(page.locator("#outcome")).not_to_contain_text("Biss")
