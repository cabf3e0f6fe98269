"""How fast the page answers, timed inside Chromium."""

import subprocess
from contextlib import contextmanager

from timing import Cost

from page_driver import enter, served, transfer_of

DROP = """async ([transfer, browsing]) => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const done = () => document.querySelectorAll("#list .done");
  const start = performance.now(), wanted = done().length + transfer.files.length;
  let longest = 0;
  dispatchEvent(new DragEvent("drop", { dataTransfer: transfer }));
  for (let count = 1; done().length < wanted; count++) {
    const before = performance.now();
    if (browsing && count % 10 === 0) done()[count % done().length]?.click();
    await frame();
    longest = Math.max(longest, performance.now() - before);
    if (before - start > 120000) throw Error(document.getElementById("progress").textContent);
  }
  await frame();
  while (document.getElementById("outcome").ariaBusy === "true") await frame();
  await document.querySelector("#outcome img")?.decode();
  return [performance.now() - start, longest];
}"""


@contextmanager
def opened(browser, bundle, strokes=None):
    """drop(paths) on a new server, as cold as a user's: the time taken and the longest pause.

    With `browsing`, rows are opened while the rest are still being run.
    """
    with served(bundle, stderr=subprocess.DEVNULL) as address:
        page = browser.new_page()
        page.goto(address)
        page.locator("#add").wait_for()
        page.wait_for_load_state("networkidle")
        if strokes:
            enter(page.locator("#defaults"), "Strokes", str(strokes))

        def drop(paths, browsing=False):
            taken, pause = page.evaluate(DROP, [transfer_of(page, paths), browsing])
            return Cost(taken / 1000), pause / 1000

        yield drop
        page.close()
