"""A request's body: one line of JSON, and then the bytes of the files that it lists."""

import io
import json
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import IO, Any

from starlette.requests import Request

IN_MEMORY_BYTES = 32_000_000


class _Part(io.RawIOBase):
    """A stretch of a file as a file, so that a drop of any number holds one open."""

    def __init__(self, whole: IO[bytes], start: int, size: int) -> None:
        self._whole, self._start, self._size, self._at = whole, start, size, 0

    def readable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._at = offset + (0, self._at, self._size)[whence]
        return self._at

    def readinto(self, buffer: Any) -> int:
        self._whole.seek(self._start + self._at)
        data = self._whole.read(min(len(buffer), self._size - self._at))
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)


@asynccontextmanager
async def arguments_of(request: Request) -> AsyncIterator[dict[str, Any]]:
    """A call's keywords. `files`, sent as [name, size] pairs, become (name, open file) pairs."""
    with tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
        async for chunk in request.stream():
            body.write(chunk)
        length = body.tell()
        body.seek(0)
        arguments = dict(json.loads(body.readline() or "{}"))
        start, files = body.tell(), []
        for name, size in arguments.get("files", ()):
            files.append((str(name), _Part(body, start, size)))
            start += size
        if start != length:
            raise ValueError("the files are not of the stated sizes")
        yield arguments | ({"files": files} if "files" in arguments else {})
