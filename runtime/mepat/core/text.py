"""The encoding of a text file, as chardet finds it."""

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1250", "cp1251", "mac-roman", "cp932"),
)
_WORDS = bytes(byte if byte > 63 else 32 for byte in range(256))  # digits and marks become spaces
_ODDS = {"cp1252": 2}  # a name or two may fit several, and this one is met most


def text_encoding(data: bytes) -> str | None:
    """The likeliest codec for `data`, or None if it is no text."""
    from chardet import detect_all

    if b"\0" not in data:  # a table's numbers and English headings would outvote its few names
        words = data.translate(_WORDS).split() if not data.isascii() else []
        data = b" ".join(word for word in words if not word.isascii())
    guesses = detect_all(
        data, ignore_threshold=True, include_encodings=_ENCODINGS, compat_names=False
    )
    best = max(
        guesses, key=lambda guess: guess["confidence"] * _ODDS.get(guess["encoding"] or "", 1)
    )
    return best["encoding"]
