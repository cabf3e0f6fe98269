"""The manual's sh and python blocks run, in a folder that holds the four demos."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from mepat.core.registry import built_in_tests

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [*filter(blocks, PAGES)], ids=lambda page: page.name)
def test_examples_run(page, cli, demos, tmp_path, monkeypatch):
    for test in built_in_tests():
        for folder in (f"demo-{test}", f"mepat-demo/{test}"):
            if folder in page.read_text("utf-8"):
                shutil.copytree(demos(test), tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in blocks(page):
        if language == "python":
            exec(code, names)
            continue
        for line in code.replace("\\\n", " ").splitlines():
            call, _, saved = line.partition(" > ")
            program, *arguments = shlex.split(call, comments=True)
            finished = cli(*arguments)
            assert (program, finished.code) == ("mepat", int("# exits 1" in line)), (line, finished)
            if saved:
                Path(saved).write_text(finished.out, "utf-8")


def anchors(page):
    heads = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", head.lower()).replace(" ", "-") for head in heads}


@pytest.mark.parametrize("page", [*PAGES, *sorted(ROOT.glob("spec/**/*.md"))], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)
