import hashlib
import random
from dataclasses import replace

import pytest
from lxml import etree

import mepat
from mepat_protocol import limits
from mepat_protocol.document import digest, parse
from mepat_protocol.errors import InvalidBundle
from mepat_protocol.read import read_bundle
from mepat_protocol.write import write_bundle
from mepat_schema import CONFORMANCE

VALID = sorted((CONFORMANCE / "valid").iterdir())
PLAIN = (CONFORMANCE / "valid/meal-default.mepat.xml").read_bytes()


def test_the_normal_form_as_worked_out_on_paper():
    root = etree.fromstring(
        '<mepat z="é" uploaded="2027-01-01" a=" 1\t2 "><onnx>QU JD\n</onnx>'
        '<count name="people" value="5"/><signature key="k">c2ln</signature></mepat>'
    )
    form = (
        "5:mepat,1:2,1:a,3:1 2,1:z,2:é,0:,1:2,4:onnx,1:0,4:QUJD,1:0,"
        "5:count,1:2,4:name,6:people,5:value,1:5,0:,1:0,"
    )
    assert digest(root) == hashlib.sha256(form.encode()).hexdigest()


@pytest.mark.parametrize("path", VALID, ids=lambda path: path.name)
def test_a_bundle_is_written_as_it_was_read(path):
    bundle = read_bundle(path.read_bytes())
    again = read_bundle(write_bundle(bundle))
    assert (again, again.digest) == (bundle, bundle.digest)


def recoded(encoding):
    return etree.tostring(etree.fromstring(PLAIN), encoding=encoding, xml_declaration=True)


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.replace(b"\n", b"\r\n"),
        PLAIN.replace(b"\n", b"\r"),
        b"\xef\xbb\xbf" + PLAIN,
        PLAIN.replace(b"  ", b"\t"),
        PLAIN.replace(b"Conformance: ", b"Confor<!-- mid-word -->mance:\n   "),
        PLAIN.replace(b"Conformance", b"<![CDATA[Conform]]>&#97;nce"),
        PLAIN.replace(b"<onnx>", b"<?editor fold?><onnx><!-- model -->"),
        recoded("UTF-16"),
        recoded("windows-1252"),
    ],
    ids=range(9),
)
def test_saving_it_again_keeps_the_digest(saved):
    assert saved != PLAIN
    bundle, plain = read_bundle(saved), read_bundle(PLAIN)
    assert (bundle, bundle.digest) == (plain, plain.digest)


def test_any_change_of_content_changes_the_digest():
    rng, seen = random.Random(0), {digest(parse(PLAIN))}
    count = len(parse(PLAIN).findall(".//*"))
    for index in rng.sample(range(count), 60):
        root = parse(PLAIN)
        element = root.findall(".//*")[index]
        if element.attrib and rng.random() < 0.5:
            element.attrib[rng.choice(element.keys())] += "x"
        else:
            element.text = f"{element.text or ''}x"
        seen.add(digest(root))
    assert len(seen) == 61


def test_markup_in_a_text_stays_text():
    bundle = read_bundle(PLAIN)
    about = replace(bundle.about, title='</title>&amp; <b a="1">咀嚼')
    assert read_bundle(write_bundle(replace(bundle, about=about))).about == about


def test_all_problems_come_at_once_with_their_lines():
    broken = PLAIN.replace(b'sha256="', b'sha256="0').replace(b'created="', b'created="x')
    with pytest.raises(InvalidBundle) as caught:
        read_bundle(broken)
    marked = (b"sha256=", b"created=")
    lines = {n for n, line in enumerate(broken.split(b"\n"), 1) if any(m in line for m in marked)}
    assert {problem.line for problem in caught.value.problems} == lines


def test_a_rate_cut_to_half_a_number_is_a_problem_and_no_crash(tmp_path):
    root = parse((CONFORMANCE / "valid/chewing-paper.mepat.xml").read_bytes())
    root.find("selfTest/array[@name='rate']").text = "AAAA"
    (tmp_path / "b.xml").write_bytes(etree.tostring(root))
    assert [problem.code for problem in mepat.validate(tmp_path / "b.xml")] == ["array"]


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


@pytest.mark.parametrize(
    ("data", "codes"),
    [
        (b" " * (limits.BUNDLE_BYTES + 1), {"size"}),
        (b"<mepat>" + b"<a/>" * 2 * limits.ELEMENTS + b"</mepat>", {"size"}),
        (b"<a>" * 5000 + b"</a>" * 5000, {"xml"}),
        (f'<!DOCTYPE m [<!ENTITY e0 "ha">{ENTITIES}]><m>&e12;</m>'.encode(), {"xml", "doctype"}),
        (b"", {"xml"}),
    ],
    ids=["bytes", "elements", "depth", "entities", "empty"],
)
def test_what_would_exhaust_a_parser_is_refused(data, codes):
    with pytest.raises(InvalidBundle) as caught:
        parse(data)
    assert caught.value.problems[0].code in codes
