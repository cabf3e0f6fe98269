"""The largest inputs that are read. Anything past these is refused before it is decoded."""

from mepat.core.sources import InMemory, Source
from mepat.readers.refusals import over_limit
from mepat_protocol.errors import Refusal

MEGABYTE = 1_000_000

TABLE_BYTES = 20 * MEGABYTE  # sheets, annotations and study.toml; for xlsx, once unpacked
TABLE_CELLS = 2_000_000
IMAGE_BYTES = 1000 * MEGABYTE
IMAGE_PIXELS = 150_000_000  # an A4 or Letter page at 1200 dpi has 140 million
SIGNAL_BYTES = 4000 * MEGABYTE
SIGNAL_SECONDS = 14 * 24 * 3600
SIGNAL_SAMPLES = 250_000_000
AUDIO_BYTES = 20_000 * MEGABYTE
AUDIO_SECONDS = 24 * 3600
AUDIO_RATE = 384_000
AUDIO_CHANNELS = 8
AUDIO_CHANNEL_SECONDS = 48 * 3600  # of all channels together
AUDIO_UNSTATED_SAMPLES = 200_000_000  # beyond the length that a header states, if it states any


def check_file(path: Source, most_bytes: int) -> None:
    """Refuse a file that is missing, empty or larger than `most_bytes`."""
    if isinstance(path, InMemory):
        return
    if not path.is_file():
        raise Refusal(f"{path}: no such file.", "Check the path.", code="missing-file")
    size = path.stat().st_size
    if size == 0:
        raise Refusal(f"{path}: the file is empty.", "Save or copy it again.", code="empty-file")
    if size > most_bytes:
        raise over_limit(
            f"{path}: {size / MEGABYTE:,.0f} MB is over the limit of "
            f"{most_bytes / MEGABYTE:,.0f} MB for this kind of file.",
            "Split it.",
        )
