import configparser
import shlex
import sys

import pytest

from mepat.clinic.page.shortcut import shortcut_file


@pytest.mark.skipif(sys.platform != "linux", reason="a desktop entry is Linux's")
def test_the_shortcut_has_whole_paths(cli, gum_bundle, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("shortcut", gum_bundle, "--records", "my records", "-o", ".").code == 0
    (entry := configparser.RawConfigParser()).read(path := tmp_path / "mepat.desktop")
    assert shlex.split(entry["Desktop Entry"]["Exec"]) == [
        *(sys.executable, "-m", "mepat", "serve", str(gum_bundle)),
        f"--records={tmp_path / 'my records'}",
    ]
    assert path.stat().st_mode & 0o100
    assert "--force" in cli("shortcut", "-o", ".").err
    assert cli("shortcut", "absent.mepat.xml", "-o", ".", "--force").code


@pytest.mark.parametrize(
    ("platform", "line"),
    [
        ("linux", r'Exec="a b" "5%% \\$x"'),
        ("darwin", "exec 'a b' '5% $x'"),
        ("win32", '"a b" "5%% $x" || pause'),
    ],
)
def test_each_system_gets_its_own_quoting(platform, line):
    assert line in shortcut_file(["a b", "5% $x"], platform)[1].splitlines()
