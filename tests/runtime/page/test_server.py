"""The page's server, without a browser."""

import base64
import csv
import io
import json
import socket
import zipfile

import httpx
import pytest
from PIL import Image, ImageDraw

import mepat


@pytest.fixture
def client(address):
    origin, _, secret = address.partition("#")
    headers = {"x-mepat-secret": secret}
    with httpx.Client(base_url=origin, headers=headers, trust_env=False, timeout=120) as opened:
        yield opened


def opened(client, bundle):
    about = client.post("api/bundles", files={"file": bundle.read_bytes()}).json()
    return f"api/bundles/{about['digest']}"


def send(client, url, *paths, outline=None, **fields):
    files = [("file", (path.name, path.read_bytes())) for path in paths]
    files += [("outline0", ("drawn", outline))] if outline else []
    return client.post(url, files=files, data={"fields": json.dumps(fields)})


@pytest.fixture
def gum(client, gum_bundle):
    return opened(client, gum_bundle)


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
@pytest.mark.parametrize("path", ["", "main.js", "api/bundles"])
def test_other_sites_get_no_answer(client, headers, path):
    assert client.get(path).status_code == 200
    assert client.get(path, headers=headers).status_code == 403


@pytest.mark.parametrize("secret", ["", "wrong"])
def test_the_api_needs_the_printed_secret(client, secret):
    answer = client.get("api/bundles", headers={"x-mepat-secret": secret})
    assert answer.status_code == 403
    assert "mepat serve printed" in answer.json()["error"]


def test_the_browser_is_told_to_load_and_keep_nothing_else(client):
    headers = client.get("").headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert headers["cache-control"] == "no-store"


def test_it_listens_on_loopback_only(cli, monkeypatch, gum_bundle):
    bound = []
    monkeypatch.setattr("uvicorn.Server.run", lambda _, at: bound.append(at[0].getsockname()))
    ended = cli("serve", gum_bundle, "--no-browser")
    [(host, port)] = bound
    assert host == "127.0.0.1"
    assert ended.out.startswith(f"http://127.0.0.1:{port}/#")


def test_a_taken_port_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ended = cli("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert ended.code == 1
    assert "Leave out --port" in ended.err


def test_trust_holds_for_the_page_too(cli, gum_bundle):
    ended = cli("serve", gum_bundle, "--no-browser", "--trust", "ab" * 32)
    assert ended.code == 1
    assert "not signed" in ended.err


def test_a_broken_bundle_is_refused_under_its_own_name(client, gum_bundle):
    answer = client.post("api/bundles", files={"file": ("x.xml", gum_bundle.read_bytes()[:900])})
    assert answer.status_code == 422
    assert answer.json()["error"].startswith("x.xml")


def test_a_result_is_the_commands_and_leaves_no_file(client, gum, gum_bundle, wafer, server_folder):
    scan = wafer("Müller <b>.png")
    [shown] = send(client, f"{gum}/run", scan, strokes="10").json()["results"]
    [result] = mepat.load(gum_bundle).run(scan, strokes=10)
    assert shown["line"] == result.as_dict() | {"inputs": [scan.name]}
    assert (
        shown["headline"]
        == f"{result.verdict.capitalize()} the healthy range: {result.efficiency:.0%}"
    )
    assert [path for path in server_folder.rglob("*") if path.is_file()] == []


def test_a_request_can_name_no_file_of_this_computer(client, gum, wafer):
    answer = send(client, f"{gum}/run", wafer(), strokes=10, mask=str(wafer("mask.png")))
    assert answer.json()["results"][0]["line"]["corrected"] is False


@pytest.mark.parametrize(
    ("name", "options", "strokes", "setting", "said"),
    [
        ("a.png", {"dpi": (72, 72)}, 10, "dpi", "under “Resolution (dpi)”."),
        ("a_5chews.png", {}, 10, "strokes", "and 10 were given. Correct the strokes here"),
        ("a.png", {}, "ten", "strokes", "“Strokes”"),
        ("a.png", {}, 40, None, "Repeat the test with 20 strokes"),
    ],
)
def test_refusals_name_fields_and_not_options(
    client, gum, wafer, name, options, strokes, setting, said
):
    answer = send(client, f"{gum}/run", wafer(name, **options), strokes=strokes).json()
    line = answer if "error" in answer else answer["results"][0]["line"]
    reason = line.get("error") or line["reason"]
    assert line["setting"] == setting
    assert said in reason
    assert "--" not in reason
    assert "mepat-" not in json.dumps(line)


def test_a_file_name_that_looks_like_a_setting_stays_as_it_is(client, gum, wafer):
    scan = wafer("Ann. See --pair {dpi} x.png")
    line = send(client, f"{gum}/run", scan, strokes=40).json()["results"][0]["line"]
    assert line["reason"].startswith(f"{scan.name}: 40 strokes")
    assert (line["code"], line["setting"]) == ("too-many-strokes", None)


def test_an_exported_outline_gives_the_command_the_same_result(
    client, gum, gum_bundle, wafer, tmp_path
):
    scan = wafer()
    [canvas] = send(client, f"{gum}/canvases", scan, strokes=10).json()
    outline = Image.open(io.BytesIO(base64.b64decode(canvas["outline"].partition(",")[2])))
    ImageDraw.Draw(outline).rectangle((0, 0, outline.width, outline.height // 3), (255, 0))
    outline.save(drawn := io.BytesIO(), "PNG")
    answer = send(client, f"{gum}/run", scan, outline=drawn.getvalue(), strokes=10).json()
    archive = zipfile.ZipFile(io.BytesIO(client.post(f"{gum}/export/zip", json=[answer]).content))
    archive.extractall(tmp_path)

    test = mepat.load(gum_bundle)
    [automatic] = test.run(scan, strokes=10)
    [again] = test.run(scan, strokes=10, mask=tmp_path / "outlines")
    [row] = csv.DictReader(archive.read("results.csv").decode().splitlines())
    assert float(row["equivalent_strokes"]) == again.equivalent_strokes
    assert again.equivalent_strokes != automatic.equivalent_strokes
    assert row["corrected"] == "True"
    assert "corrected by hand" in archive.read("reports/scan.html").decode()


def test_two_files_of_one_name_both_reach_the_export(client, gum, wafer):
    answers = [send(client, f"{gum}/run", wafer(seed=n), strokes=10).json() for n in (1, 2)]
    archive = zipfile.ZipFile(io.BytesIO(client.post(f"{gum}/export/zip", json=answers).content))
    assert {"reports/scan.html", "reports/scan-2.html"} <= set(archive.namelist())


def test_results_of_another_bundle_are_not_exported(client, gum):
    line = {"inputs": ["a.png"], "reason": "none", "bundle": "0" * 64, "marks": []}
    answer = client.post(f"{gum}/export/csv", json=[{"results": [{"line": line}]}])
    assert "another bundle" in answer.json()["error"]


def test_sides_are_paired_by_name_and_never_by_place(client, two_sided):
    url = opened(client, two_sided / "gum.mepat.xml")
    names = ["7_back.png", "x.png", "y.png", "8_side1.png", "7_front.png"]
    assert client.post(f"{url}/pairs", json=names).json() == [["7_front.png", "7_back.png"]]
