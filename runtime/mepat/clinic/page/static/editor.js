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

const fit = () => editing?.easels.forEach((easel) => easel.zoom(byId("zoom").value));

function apply(dabs) {
  editing.item.dabs = dabs;
  editing.item.drawn = editing.easels.map((easel, side) => {
    const own = dabs.filter((dab) => dab.side === side);
    easel.replay(own);
    return own.length ? easel.png() : null;
  });
  editing.cases.rerun(editing.item);
}

export function showEditorState(item) {
  if (editing?.item !== item) return;
  const reason = item.state === "failed" ? item.reason : item.answer?.results[0].line.reason;
  const now = item.state !== "queued" && reason ? `no result. ${reason}` : plain(item);
  byId("live").textContent = `Before: ${editing.before} → Now: ${now}`;
}

function plain(item) {
  const headlines = item.state === "done" ? item.answer.results.map(({ headline }) => headline) : [stateOf(item)];
  return (headlines.length > 1 ? `${headlines.length} separate wafers: ` : "") + headlines.join("; ");
}

// Dabs are kept with the outlines that they were made on.
export async function openEditor(cases, item) {
  if (!item.dabs.length) item.canvases = await server.canvases(cases.bundle, item);
  const easels = await Promise.all(
    item.canvases.map(async (canvas, side) => {
      const finished = (dab) => editing && apply([...item.dabs, { ...dab, side }]);
      const pictures = { scan: await loaded(canvas.scan), outline: await loaded(canvas.outline) };
      return new Easel({ ...canvas, ...pictures }, brush, finished);
    }),
  );
  await cases.settled(item);
  editing = { cases, item, easels, before: plain(item), earlier: item.dabs };
  byId("canvases").replaceChildren(...easels.map(({ pane }) => pane));
  byId("editor").returnValue = "";
  byId("editor").showModal();
  byId("zoom").value = Math.min(...easels.map(({ closeUp }) => closeUp)) - 0.125; // rounds down
  fit();
  easels.forEach((easel, side) => easel.replay(item.dabs.filter((dab) => dab.side === side)));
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
  if (!editing.item.dabs.length) editing.item.canvases = null;
  editing = null;
});
