// The dialog in which an outline is corrected. Each dab reruns the case.

import { Easel, loaded } from "./brush.js";
import { byId } from "./dom.js";
import { stateOf } from "./list.js";
import * as server from "./server.js";

let editing = null;

const brush = () => ({
  erase: byId("brush-erase").checked,
  share: byId("brush-size").value / 100 / byId("zoom").value,
});

function fit() {
  if (!editing) return;
  const { easels } = editing;
  const room = byId("canvases");
  for (const { canvas, scan } of easels) {
    const across = (room.offsetWidth - 16) / easels.length - 8;
    const scale = Math.min(across / scan.width, (room.offsetHeight - 20) / scan.height);
    canvas.style.width = `${scan.width * scale * byId("zoom").value}px`;
  }
}

function paint(dabs) {
  editing.item.dabs = dabs;
  editing.item.drawn = editing.easels.map((easel, side) => {
    const own = dabs.filter((dab) => dab.side === side);
    easel.replay(own);
    return own.length ? easel.png() : null;
  });
}

function apply(dabs) {
  paint(dabs);
  editing.cases.rerun(editing.item);
}

export function showEditorState(item) {
  if (editing?.item !== item) return;
  const reason = item.state === "failed" ? item.reason : item.answer?.results[0].line.reason;
  const now = item.state !== "queued" && reason ? `no result. ${reason}` : plain(item);
  byId("live").textContent = `Before: ${editing.before} → Now: ${now}`;
}

const plain = (item) =>
  item.state === "done" ? item.answer.results.map(({ headline }) => headline).join("; ") : stateOf(item);

export async function openEditor(cases, item) {
  const easels = await Promise.all(
    (await server.canvases(cases.bundle, item)).map(async ({ name, scan, outline }, side) => {
      const finished = (dab) => editing && apply([...item.dabs, { ...dab, side }]);
      return new Easel(name, await loaded(scan), await loaded(outline), brush, finished);
    }),
  );
  editing = { cases, item, easels, before: plain(item), earlier: item.dabs };
  byId("canvases").replaceChildren(...easels.map(({ canvas }) => canvas));
  byId("editor").returnValue = "";
  byId("editor").showModal();
  fit();
  paint(item.dabs);
  showEditorState(item);
}

const undo = () => editing.item.dabs.length && apply(editing.item.dabs.slice(0, -1));

addEventListener("resize", fit);
byId("zoom").addEventListener("input", fit);
byId("undo").addEventListener("click", undo);
byId("automatic").addEventListener("click", () => apply([]));
byId("editor").addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key === "z") undo();
});
// Escape keeps the work, as Done does; only Cancel gives it up.
byId("editor").addEventListener("close", () => {
  if (byId("editor").returnValue === "cancel" && editing.item.dabs !== editing.earlier) apply(editing.earlier);
  editing = null;
});
