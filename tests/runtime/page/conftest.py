import os

import pytest

from page_driver import Caller, chromium, served


@pytest.fixture(scope="session")
def server_folder(tmp_path_factory):
    """The server's working, home and temporary folder."""
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="session")
def address(server_folder, tmp_path_factory):
    own = dict.fromkeys(
        ("HOME", "APPDATA", "XDG_CONFIG_HOME", "TMPDIR", "TEMP"), str(server_folder)
    )
    fonts = {"MPLCONFIGDIR": str(tmp_path_factory.mktemp("matplotlib"))}
    with served(cwd=server_folder, env=os.environ | own | fonts) as printed:
        yield printed


@pytest.fixture
def call(address, tmp_path):
    """Calls the server, which has new records in the folder `records` of tmp_path."""
    caller = Caller(address)
    caller("choose_records", folder=str(tmp_path / "records"))
    return caller


@pytest.fixture(scope="session")
def two_sided(tmp_path_factory):
    """A generated study in which both sides were scanned, with its bundle gum.mepat.xml."""
    from mepat_calibrations.api import calibrate
    from mepat_calibrations.gum.simulate import Gum, write_study

    folder = tmp_path_factory.mktemp("two-sided")
    sheet = write_study(folder, Gum(dpi=150), people=7, strokes=(5, 12, 20), sides=2)
    calibrate("gum", sheet, folder / "gum.mepat.xml", jobs=1, keep_unproven=True)
    return folder


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, address, call):
    """The open page. The test fails if it raises an error or asks for anything from elsewhere."""
    context = browser.new_context(viewport={"width": 1366, "height": 900})
    opened, asked, errors = context.new_page(), [], []
    context.on("request", lambda request: asked.append(request.url))
    opened.on("pageerror", lambda error: errors.append(error))
    opened.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
    opened.goto(address)
    opened.locator("#welcome").wait_for()
    yield opened
    context.close()
    origin = address.partition("#")[0]
    assert origin.startswith("http://127.0.0.1:")
    assert len(asked) > 10
    assert [
        url for url in asked if not url.startswith(("http://127.0.0.1:", "data:", "blob:"))
    ] == []
    assert errors == []
