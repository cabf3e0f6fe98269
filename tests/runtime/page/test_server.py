"""The page's server, without a browser."""

import base64
import csv
import io
import json
import os
import signal
import socket
import zipfile

import httpx
import pytest
from PIL import Image, ImageDraw

import mepat
from page_driver import Caller, started


@pytest.fixture
def scan(call, gum_bundle):
    """Adds a scan under the gum bundle, and gives its case."""
    under = call("open_bundle", files=[gum_bundle])
    return lambda path, **values: call("add", under=under, files=[path], values=values)["ids"][0]


def exported(call, kind, **keywords):
    return call.send("export", kind=kind, **keywords).content.partition(b"\n")[2]


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.invalid"},
        {"origin": "http://other.invalid"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_other_sites_get_no_answer(address, headers):
    call = Caller(address)
    assert call.send("start").status_code == 200
    assert call.send("start", headers=headers).status_code == 403
    with httpx.Client(base_url=call.origin, trust_env=False) as client:
        for path in ("", "main.js"):
            assert client.get(path).status_code == 200
            assert client.get(path, headers=headers).status_code == 403


@pytest.mark.parametrize("secret", ["", "wrong"])
def test_the_api_needs_the_printed_secret(address, secret):
    answer = Caller(address).send("start", headers={"x-mepat-secret": secret})
    assert answer.status_code == 403
    assert "mepat serve printed" in answer.json()["error"]


def test_the_browser_is_told_to_load_and_keep_nothing_else(address):
    headers = httpx.get(Caller(address).origin, trust_env=False).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert headers["cache-control"] == "no-store"


def test_it_listens_on_loopback_only(cli, monkeypatch, gum_bundle):
    bound = []
    monkeypatch.setattr("uvicorn.Server.run", lambda _, at: bound.append(at[0].getsockname()))
    ended = cli("serve", gum_bundle, "--no-browser", "--keep-nothing")
    [(host, port)] = bound
    assert host == "127.0.0.1"
    assert ended.out.startswith(f"http://127.0.0.1:{port}/#")


def test_a_taken_port_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ended = cli("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert ended.code == 1
    assert "Leave out --port" in ended.err


def test_trust_holds_for_the_page_too(cli, gum_bundle):
    ended = cli("serve", gum_bundle, "--no-browser", "--keep-nothing", "--trust", "ab" * 32)
    assert ended.code == 1
    assert "not signed" in ended.err


def test_the_folder_is_asked_once_and_keeping_nothing_leaves_nothing(tmp_path, gum_bundle, wafer):
    (home := tmp_path / "home").mkdir()
    (temporary := tmp_path / "temporary").mkdir()
    own = dict.fromkeys(("HOME", "APPDATA", "XDG_CONFIG_HOME"), str(home))
    env = os.environ | own | dict.fromkeys(("TMPDIR", "TEMP"), str(temporary))

    def work(call):
        call("add", under=call("start")["under"], files=[wafer()], values={"patient": "Ann"})

    with started("--keep-nothing", gum_bundle, env=env) as (server, address):
        work(Caller(address))
        server.kill()
    assert list(temporary.rglob("scan.png"))
    with started(gum_bundle, env=env) as (server, address):
        assert not list(temporary.iterdir())
        call = Caller(address)
        assert "token" not in call("start")
        call("choose_records", folder=call("start")["suggested"])
        work(call)
        server.kill()
    with started(env=env) as (server, address):
        call = Caller(address)
        assert [each["name"] for each in call("patients", text="")] == ["Ann"]
        call("choose_records", folder=None)
        assert call("patients", text="") == []
        server.send_signal(signal.SIGHUP)
        server.wait()
    assert not list(temporary.iterdir())


def test_a_page_that_shows_other_records_changes_nothing(call, tmp_path):
    headers = {"x-mepat-records": call("start")["token"]}
    assert call.send("file_away", headers=headers).status_code == 200
    call("choose_records", folder=str(tmp_path / "other"))
    assert "Reload" in call.send("file_away", headers=headers).json()["error"]


def test_a_broken_bundle_is_refused_under_its_own_name(call, gum_bundle):
    answer = call.send("open_bundle", files=[("x.xml", gum_bundle.read_bytes()[:900])])
    assert answer.status_code == 422
    assert answer.json()["error"].startswith("x.xml")


def test_a_result_is_the_commands(call, scan, gum_bundle, wafer, tmp_path):
    case = scan(path := wafer("Müller <b>.png"), strokes="10")
    [shown] = call("detail", case=case)["results"]
    [result] = mepat.load(gum_bundle).run(path, strokes=10)
    assert f"{result.efficiency:.0%}" in shown["headline"]
    with mepat.Records(tmp_path / "records") as records:
        [kept] = records.results([case])
    labels = {"inputs": [path.name], "subject": None, "visit": None}
    assert kept.as_dict() == result.as_dict() | labels


def test_a_request_can_name_no_file_of_this_computer(call, scan, wafer):
    changes = {"mask": str(wafer("mask.png"))}
    answer = call.send("edit", seen={scan(wafer(), strokes=10): {}}, changes=changes)
    assert "no setting 'mask'" in answer.json()["error"]


@pytest.mark.parametrize(
    ("name", "options", "strokes", "setting", "said"),
    [
        ("a_5chews.png", {}, 10, "strokes", "and 10 were given. Correct the strokes here"),
        ("a.png", {}, "ten", "strokes", "“Strokes”"),
        ("a.png", {}, 40, None, "Repeat the test with 20 strokes"),
        ("Ann. See {dpi} x.png", {}, 40, None, "Ann. See {dpi} x.png: 40 strokes"),
    ],
)
def test_refusals_name_fields_and_not_options(
    call, scan, wafer, name, options, strokes, setting, said
):
    [result] = call("detail", case=scan(wafer(name, **options), strokes=strokes))["results"]
    assert result["setting"] == setting
    assert said in result["reason"]
    assert "--" not in result["reason"]
    assert "records" not in json.dumps(result)


def test_an_exported_outline_gives_the_command_the_same_result(
    call, scan, gum_bundle, wafer, tmp_path
):
    case = scan(path := wafer(), strokes=10, patient="Ann", date="2026-03-01")
    [canvas] = call("canvases", case=case)["canvases"]
    outline = Image.open(io.BytesIO(base64.b64decode(canvas["outline"].partition(",")[2])))
    ImageDraw.Draw(outline).rectangle((0, 0, outline.width, outline.height // 3), (255, 0))
    outline.save(drawn := io.BytesIO(), "PNG")
    call("draw_outline", case=case, correction=None, side=0, files=[("", drawn.getvalue())])
    archive = zipfile.ZipFile(io.BytesIO(exported(call, "zip", scope={})))
    archive.extractall(tmp_path)

    test = mepat.load(gum_bundle)
    [automatic] = test.run(path, strokes=10)
    [again] = test.run(path, strokes=10, mask=tmp_path / "outlines")
    [row] = csv.DictReader(archive.read("results.csv").decode().splitlines())
    assert float(row["equivalent_strokes"]) == again.equivalent_strokes
    assert again.equivalent_strokes != automatic.equivalent_strokes
    assert row["corrected"] == "True"
    assert "corrected by hand" in archive.read("reports/Ann 2026-03-01 gum.html").decode()


def test_two_files_of_one_name_both_reach_the_export(call, scan, wafer):
    ids = [scan(wafer(seed=n), strokes=10) for n in (1, 2)]
    archive = zipfile.ZipFile(io.BytesIO(exported(call, "zip", ids=ids)))
    assert {"reports/scan gum.html", "reports/scan gum-2.html"} <= set(archive.namelist())


def test_scans_that_are_named_after_two_people_are_not_paired_unasked(call, two_sided):
    under, sides = call("open_bundle", files=[two_sided / "gum.mepat.xml"]), ("Adams", "Baker")
    files = [(f"{name}.jpg", name.encode()) for name in sides]
    ids = call("add", under=under, files=files, values={})["ids"]
    assert call.send("pair", ids=ids).json()["code"] == "are-you-sure"
    assert call("pair", ids=ids, sure=True) == ids[:1]
