import datetime
import functools
import json
import threading
from dataclasses import replace
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import mepat
from mepat_protocol.bundle import Figure
from mepat_protocol.write import write_bundle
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


def test_an_unsigned_successor_of_a_signed_bundle_is_refused(cli, variant, keys, site):
    first = variant(title="First")
    second = variant("b", NEW_UID, title="Second", supersedes=mepat.load(first).bundle.uid)
    cli("sign", first, "--key", f"{keys[0]}.key")
    finished = cli("publish", second, first, "-o", site)
    assert (finished.code, list(index(site))) == (1, ["First"])
    assert "cannot supersede the signed bundle 'First', as it is not signed" in finished.err
    assert cli("publish", second, "-o", site, "--force").code == 0
    page = site / f"bundles/{index(site)['Second']['bundle']}.html"
    assert "not signed with that bundle's key" in page.read_text(encoding="utf-8")


def test_pull_says_that_a_bundle_is_superseded(cli, variant, site, host, tmp_path):
    first = variant(title="First")
    second = variant("b", NEW_UID, title="Second", supersedes=mepat.load(first).bundle.uid)
    cli("publish", first, second, "-o", site)
    old, new = (f"{host}/bundles/{index(site)[n]['bundle']}.html" for n in ("First", "Second"))
    finished = cli("pull", old, "-o", tmp_path / "1.mepat.xml")
    assert (finished.code, f"superseded by {new}" in finished.err) == (0, True)
    assert cli("pull", new, "-o", tmp_path / "2.mepat.xml").err == ""
    (site / "index.json").unlink()
    assert "does not tell whether" in cli("pull", old, "-o", tmp_path / "3.mepat.xml").err


def test_the_catalogue_tells_who_made_a_bundle_and_how_good_it_is(cli, variant, keys, site):
    path = variant(title="Lunch at 東京, 2026")
    cli("sign", path, "--key", f"{keys[0]}.key")
    cli("publish", path, "-o", site)
    bundle, front = mepat.load(path).bundle, (site / "index.html").read_text(encoding="utf-8")
    error = bundle.performance.figures["mass_mape"].value
    people = f"On {bundle.performance.counts['people']} people"
    for text in (bundle.operator["name"], "s generator", people, f"off by {error:.1%}"):
        assert text in front
    page = (site / f"bundles/{bundle.digest}.html").read_text(encoding="utf-8")
    assert f'download="lunch-at-東京-2026-{bundle.digest[:8]}.mepat.xml"' in page
    assert (bundle.signer in page, "trust" in page) == (True, False)


def test_an_old_bundle_that_flags_too_many_is_shown_as_unproven(demos, site, tmp_path):
    bundle = mepat.load(demos("gum") / "gum.mepat.xml").bundle
    for share, marked in ((0.2, False), (0.86, True)):
        figures = {**bundle.performance.figures, "not_normal": Figure(share)}
        performance, about = (
            replace(bundle.performance, figures=figures),
            replace(bundle.about, unproven=False),
        )
        (path := tmp_path / "old.mepat.xml").write_bytes(
            write_bundle(replace(bundle, performance=performance, about=about))
        )
        [published], _ = mepat.publish(path, folder=site / str(share))
        page = published.with_name(published.name.replace("mepat.xml", "html"))
        for each in (page, site / str(share) / "index.html"):
            assert ("Unproven calibration" in each.read_text(encoding="utf-8")) == marked
        assert index(site / str(share))[about.title]["unproven"] == marked
