"""The page's server. It remembers the bundles that were opened; the browser holds all else."""

import asyncio
import contextlib
import mimetypes
import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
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

from mepat.clinic.api import CalibratedTest, load
from mepat.clinic.page import answers, exports
from mepat.clinic.page.guard import HOST, Guard
from mepat.clinic.page.uploads import on_disk
from mepat.clinic.patient_report import render
from mepat.clinic.views.view import view_of
from mepat.core.options import AnyPath
from mepat.core.trust import public_key
from mepat_protocol.errors import MepatError

STATIC = Path(__file__).with_name("static")


class Workbench:
    """The open bundles, and the answer to each of the page's requests."""

    def __init__(self, bundles: Sequence[AnyPath] = (), trust: Collection[AnyPath] = ()) -> None:
        self.trust = [public_key(each) for each in trust]
        self.tests: dict[str, CalibratedTest[..., Any]] = {}
        # The readers set warning filters and Matplotlib shares its fonts, so one thread does all.
        self.worker = ThreadPoolExecutor(1)
        for path in bundles:
            self._admit(path)

    def _admit(self, path: AnyPath) -> CalibratedTest[..., Any]:
        test = load(path, trust=self.trust)
        self.tests[test.bundle.digest] = test
        return test

    def _test(self, request: Request) -> CalibratedTest[..., Any]:
        if (test := self.tests.get(request.path_params["digest"])) is None:
            raise MepatError("That bundle is not open.", "Drop it on the page again.")
        return test

    async def _work(self, job: Callable[..., Any], *arguments: Any) -> Any:
        return await asyncio.wrap_future(self.worker.submit(job, *arguments))

    async def bundles(self, request: Request) -> Response:
        """List the open bundles."""
        return JSONResponse([answers.about(test) for test in self.tests.values()])

    async def open_bundle(self, request: Request) -> Response:
        """Check an uploaded bundle, and keep it open."""

        async with request.form() as form:
            with on_disk(form) as names:
                test = await self._work(self._admit, next(iter(names)))
        return JSONResponse(await self._work(answers.about, test))

    async def pairs(self, request: Request) -> Response:
        """Say which of the listed files belong together by name."""
        bundle = self._test(request).bundle
        return JSONResponse(view_of(bundle.test).pairs(await request.json(), bundle))

    async def with_case(self, job: Callable[..., Any], request: Request) -> Response:
        """Answer with what `job` makes of one case's uploads, fields and drawn outlines."""
        test = self._test(request)
        async with request.form() as form:
            try:
                return JSONResponse(await self._work(job, test.bundle, form))
            except MepatError as error:
                return _refused(request, error, answers.in_page_words(error, test.bundle))

    async def export(self, request: Request) -> Response:
        """Answer with a file of the cases that the page has kept."""
        kept = exports.kept(test := self._test(request), await request.json())
        content = await self._work(exports.export, request.path_params["kind"], test, kept)
        return Response(content, media_type="application/octet-stream")


def _refused(request: Request, error: Exception, message: str = "") -> Response:
    if not isinstance(error, MepatError):
        return JSONResponse({"error": str(error)}, 422)
    data = {"code": error.code, "setting": error.setting}
    return JSONResponse({"error": message or error.worded(), **data}, 422)


def _malformed(request: Request, error: Exception) -> Response:
    return JSONResponse({"error": f"The request was not understood ({error!r})."}, 400)


def build_app(workbench: Workbench, port: int, secret: str) -> ASGIApp:
    """The page and its API, for requests to this port that know the secret."""
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain
    style = render("patient.css")
    jobs: dict[str, Callable[[Request], Any]] = {
        "pairs": workbench.pairs,
        "run": partial(workbench.with_case, answers.run),
        "canvases": partial(workbench.with_case, answers.canvases),
        "export/{kind}": workbench.export,
    }
    routes = [
        Route("/api/bundles", workbench.bundles),
        Route("/api/bundles", workbench.open_bundle, methods=["POST"]),
        *(Route(f"/api/bundles/{{digest}}/{at}", to, methods=["POST"]) for at, to in jobs.items()),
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
) -> None:
    """Serve the page until interrupted. Its address is printed on standard output."""
    workbench, secret = Workbench(bundles, trust), secrets.token_urlsafe(24)
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise MepatError(f"Port {port} is taken or barred.", "Leave out {port}.") from error
    # Without this, an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    address = f"http://{HOST}:{port}/#{secret}"  # a browser sends what follows # to nobody
    app = build_app(workbench, port, secret)
    config = uvicorn.Config(
        app, log_level="warning", lifespan="off", ws="none", proxy_headers=False
    )
    print("The page is at this address. Keep this window open; Ctrl+C ends it.", file=sys.stderr)
    print(address, flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with listener, workbench.worker, contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
