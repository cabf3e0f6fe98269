"""The XML Schema of the bundle format: one XSD 1.0 file for each format version."""

from pathlib import Path

FORMATS = ("1.0", "1.1")  # oldest first
FORMAT = FORMATS[-1]  # the one in which new bundles are written
XSDS = {version: Path(__file__).with_name(f"mepat-{version}.xsd") for version in FORMATS}
XSD = XSDS[FORMAT]

# A wheel holds the conformance suite as a zip in this package; a checkout has it in spec/.
_PACKED = Path(__file__).with_name("conformance.zip")
CONFORMANCE = _PACKED if _PACKED.exists() else Path(__file__).parents[2] / "spec" / "conformance"
