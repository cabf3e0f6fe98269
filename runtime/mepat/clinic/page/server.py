"""The page's server: static files, and one address for each call. The records hold all state."""

import asyncio
import contextlib
import json
import mimetypes
import secrets
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Collection, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from mepat.clinic.page import study_calls, timeline_calls  # noqa: F401  (they offer their calls)
from mepat.clinic.page.calls import COMPUTING, QUICK
from mepat.clinic.page.guard import HOST, Guard
from mepat.clinic.page.uploads import arguments_of
from mepat.clinic.page.workbench import Workbench
from mepat.clinic.patient_report import render
from mepat.clinic.records.exports import Export
from mepat.core.options import AnyPath
from mepat_protocol.errors import MepatError

STATIC = Path(__file__).with_name("static")
RECORDS_HEADER = "x-mepat-records"  # the token of the records that the page shows


async def _answer(workbench: Workbench, worker: Executor, request: Request) -> Response:
    name = request.path_params["name"]
    call, thread = (QUICK[name], None) if name in QUICK else (COMPUTING[name], worker)

    def checked(arguments: dict[str, Any]) -> Any:
        if request.headers.get(RECORDS_HEADER, workbench.token) != workbench.token:
            cause = "Other records were opened in another window."
            raise MepatError(cause, "Reload this page.", code="changed-elsewhere")
        return call(workbench, **arguments)

    async with arguments_of(request) as arguments:
        found = await asyncio.get_running_loop().run_in_executor(thread, checked, arguments)
    if isinstance(found, Export):  # like a request: a line of JSON, then the file
        line = json.dumps({"name": found.name, "left_out": found.left_out})
        return Response(f"{line}\n".encode() + found.content, media_type="application/octet-stream")
    return JSONResponse(found)


def _refused(request: Request, error: Exception) -> Response:
    if not isinstance(error, MepatError):
        return JSONResponse({"error": str(error)}, 422)
    return JSONResponse({"error": error.worded(), "code": error.code}, 422)


def _malformed(request: Request, error: Exception) -> Response:
    return JSONResponse({"error": f"The request was not understood ({error!r})."}, 400)


def build_app(workbench: Workbench, worker: Executor, port: int, secret: str) -> ASGIApp:
    """The page and its API, for requests to this port that know the secret."""
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain
    style = render("patient.css")
    routes = [
        Route("/api/{name}", partial(_answer, workbench, worker), methods=["POST"]),
        Route("/result.css", lambda _: Response(style, media_type="text/css")),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    handlers: dict[Any, Any] = dict.fromkeys((MepatError, OSError), _refused)
    handlers |= dict.fromkeys((ValueError, LookupError, TypeError, ClientDisconnect), _malformed)
    return Guard(Starlette(routes=routes, exception_handlers=handlers), port, secret)


def serve(
    bundles: Sequence[AnyPath] = (),
    *,
    port: int = 0,
    browser: bool = True,
    trust: Collection[AnyPath] = (),
    records: AnyPath | None = None,
    keep_nothing: bool = False,
) -> None:
    """Serve the page until interrupted. Its address is printed on standard output.

    With neither `records` nor `keep_nothing`, it works in the folder last chosen, or asks for one.
    """
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(_listener(port))
        workbench = Workbench(bundles, trust, folder=records, keep_nothing=keep_nothing)
        stack.callback(workbench.close)
        # The readers set warning filters and Matplotlib shares its fonts, so one thread computes.
        worker = stack.enter_context(ThreadPoolExecutor(1))
        port, secret = listener.getsockname()[1], secrets.token_urlsafe(24)
        address = f"http://{HOST}:{port}/#{secret}"  # a browser sends what follows # to nobody
        app = build_app(workbench, worker, port, secret)
        server = uvicorn.Server(
            uvicorn.Config(app, log_level="warning", lifespan="off", ws="none", proxy_headers=False)
        )
        _end_in_order(server, stack)
        print(
            "The page is at this address. Keep this window open; Ctrl+C ends it.", file=sys.stderr
        )
        print(address, flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.run([listener])


def _listener(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise MepatError(f"Port {port} is taken or barred.", "Leave out {port}.") from error
    # Without this, an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _end_in_order(server: uvicorn.Server, stack: contextlib.ExitStack) -> None:
    """Closing the window ends the server as Ctrl+C does, so that temporary records are deleted."""

    def end(*_: object) -> None:
        server.should_exit = True

    if threading.current_thread() is threading.main_thread():
        for each in (s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP", "SIGBREAK")):
            stack.callback(signal.signal, each, signal.signal(each, end))
