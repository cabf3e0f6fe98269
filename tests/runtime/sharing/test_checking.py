import shlex
from pathlib import Path

from lxml import etree

from mepat_schema import CONFORMANCE, XSD

GOOD, PAPER = (CONFORMANCE / f"valid/meal-{name}.mepat.xml" for name in ("default", "paper"))
BAD = CONFORMANCE / "invalid/bad-uid.mepat.xml"


def test_diff_names_what_changed_and_what_follows(cli, variant):
    resaved = cli("diff", GOOD, CONFORMANCE / "valid/meal-signed-and-resaved.mepat.xml").out
    assert "uploaded: (none) -> 2027-01-01" in resaved
    assert resaved.endswith("The two are the same bundle.\n")
    retitled = cli("diff", variant(title="Old"), variant("b", title="New")).out
    assert "about/title: Old -> New" in retitled
    assert "compute the same results" in retitled
    assert "do not compare their results" in cli("diff", GOOD, PAPER).out
    changes = cli("diff", GOOD, PAPER, "--json").lines
    assert {"part": "method", "old": "default", "new": "paper"} in changes


def test_github_annotations_give_file_line_and_code(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a,b.mepat.xml").write_bytes(BAD.read_bytes())
    finished = cli("validate", "a,b.mepat.xml", "--format", "github")
    assert finished.code == 1
    assert finished.out.startswith("::error file=a%2Cb.mepat.xml,line=2,title=schema::")


def test_junit_has_a_case_for_each_bundle(cli):
    suite = etree.fromstring(cli("validate", GOOD, BAD, "--format", "junit").out)[0]
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert [case.xpath("failure/@type") for case in suite] == [[], ["schema"]]


def test_schema_prints_the_xsd(cli):
    assert cli("schema").out == XSD.read_text(encoding="utf-8")


def test_the_pre_commit_hook_calls_validate(cli):
    hook = (Path(__file__).parents[3] / ".pre-commit-hooks.yaml").read_text()
    _, *call = shlex.split(hook.split("entry:")[1].splitlines()[0])
    assert [cli(*call, *files).code for files in ([GOOD], [GOOD, BAD])] == [0, 1]
