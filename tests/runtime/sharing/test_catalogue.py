import datetime
import functools
import json
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import mepat
from mepat_schema import CONFORMANCE

NEW_UID = "00000000-0000-0000-0000-000000000002"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def host(site, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def index(site):
    return {each["title"]: each for each in json.loads((site / "index.json").read_text())}


def test_a_published_bundle_is_pulled_with_its_digest_and_signature(
    cli, variant, keys, site, host, tmp_path
):
    path, pulled = variant(), tmp_path / "pulled.mepat.xml"
    cli("sign", path, "--key", f"{keys[0]}.key")
    assert cli("publish", path, "-o", site).code == 0
    original = mepat.load(path).bundle
    page = f"bundles/{original.digest}.html"
    assert f'href="{page}"' in (site / "index.html").read_text(encoding="utf-8")
    for text in (
        original.settings.procedure[0][:30],
        "error for one meal",
        original.about.citation,
    ):
        assert text in (site / page).read_text(encoding="utf-8")
    assert cli("pull", f"{host}/{page}", "-o", pulled, "--trust", f"{keys[1]}.pub").code == 1
    assert cli("pull", f"{host}/{page}", "-o", pulled, "--trust", f"{keys[0]}.pub").code == 0
    bundle = mepat.load(pulled).bundle
    assert (bundle.digest, bundle.uploaded) == (original.digest, str(datetime.date.today()))
    assert "--force" in cli("pull", f"{host}/{page}", "-o", pulled).err


def test_a_swapped_or_missing_bundle_is_not_saved(cli, variant, site, host, tmp_path):
    cli("publish", variant(), "-o", site)
    [entry], target = index(site).values(), tmp_path / "pulled.mepat.xml"
    (site / entry["file"]).write_bytes(variant("b", title="Another").read_bytes())
    for address, code, cause in (
        (f"{host}/{entry['file']}", 1, "Nothing was saved"),
        (f"{host}/bundles/{'0' * 64}.html", 1, "404"),
        (f"{host}/index.html", 2, "--digest"),
        ((site / entry["file"]).as_uri(), 2, "https://"),
    ):
        finished = cli("pull", address, "-o", target)
        assert (finished.code, cause in finished.err, target.exists()) == (code, True, False)


def test_a_later_version_supersedes_and_the_earlier_keeps_its_date(cli, variant, site):
    cli("publish", variant(title="First"), "-o", site)
    first = index(site)["First"]
    shelved = site / first["file"]
    dated = f'uploaded="{first["uploaded"]}"'.encode()
    shelved.write_bytes(shelved.read_bytes().replace(dated, b'uploaded="2026-05-06"'))
    second = variant("b", NEW_UID, title="Second", supersedes=first["uid"])
    cli("publish", second, variant(title="First"), "-o", site)
    found = index(site)
    assert found["First"]["superseded_by"] == [found["Second"]["bundle"]]
    assert found["First"]["uploaded"] == "2026-05-06"
    assert "Superseded by" in (site / f"bundles/{first['bundle']}.html").read_text(encoding="utf-8")


def test_a_stranger_cannot_supersede_a_signed_bundle(cli, variant, keys, site):
    first = variant(title="First")
    second = variant("b", NEW_UID, title="Second", supersedes=mepat.load(first).bundle.uid)
    for path, key in zip((first, second), keys, strict=True):
        cli("sign", path, "--key", f"{key}.key")
    cli("publish", first, second, "-o", site)
    assert index(site)["First"]["superseded_by"] == []


def test_unfit_bundles_are_refused_and_the_rest_published_as_text(cli, variant, site):
    unfit = [CONFORMANCE / "valid/meal-default.mepat.xml", variant("p", personal=True)]
    unfit.append(CONFORMANCE / "invalid/other-score.mepat.xml")
    finished = cli("publish", *unfit, variant(title="<script>x</script>"), "-o", site)
    assert finished.code == 1
    for cause in ("does not state its intended use", "never published", "self-test"):
        assert cause in finished.err
    assert list(index(site)) == ["<script>x</script>"]
    for page in site.rglob("*.html"):
        assert "<script>x" not in page.read_text(encoding="utf-8")


def test_another_sites_index_is_not_overwritten(cli, variant, site):
    site.mkdir()
    (site / "index.html").write_text("Our lab")
    assert cli("publish", variant(), "-o", site).code == 1
    assert (site / "index.html").read_text() == "Our lab"
