"""The XML Schema of the bundle format: one XSD 1.0 file for each format version."""

from pathlib import Path

FORMAT = "1.0"
XSD = Path(__file__).with_name(f"mepat-{FORMAT}.xsd")
