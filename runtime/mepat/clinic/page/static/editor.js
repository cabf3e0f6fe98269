// The dialog in which an outline is corrected. Each dab is saved, and reruns the case.

import { Easel, loaded } from "./brush.js";
import { byId, guarded, listen } from "./dom.js";
import { call } from "./server.js";
import { act, inTurn, on, refresh, state } from "./state.js";

let editing = null; // {id, easels, correction, opened, before}

const brush = () => ({
  erase: byId("brush-erase").checked,
  share: byId("brush-size").value / 100 / byId("zoom").value,
});

const fit = () => editing?.easels.forEach((easel) => easel.zoom(byId("zoom").value));

function inShort({ results }) {
  const headlines = results.map(({ headline, reason }) => (reason ? `no result. ${reason}` : headline));
  return (headlines.length > 1 ? `${headlines.length} separate results: ` : "") + headlines.join("; ");
}

on("detail", (detail) => {
  if (editing && detail?.row.id === editing.id) byId("live").textContent = `Before: ${editing.before} → Now: ${inShort(detail)}`;
});

async function showStored(session) {
  const { correction, canvases } = await call("canvases", { case: session.id });
  const outlines = await Promise.all(canvases.map(({ outline }) => loaded(outline)));
  session.correction = correction;
  session.easels.forEach((easel, side) => easel.start(outlines[side]));
}

// A change names the correction that it was made on, so that another tab's is never overwritten.
async function change(name, keywords = {}) {
  const session = editing;
  await inTurn(async () => {
    let painted = false;
    try {
      session.correction = await call(name, { case: session.id, correction: session.correction, ...keywords });
      painted = "side" in keywords;
    } catch (error) {
      byId("editor").close();
      throw error;
    }
    if (!painted) await showStored(session);
  });
  await refresh();
}

async function open() {
  const id = state.chosen;
  const [detail, { correction, canvases }] = await inTurn(() =>
    Promise.all([call("detail", { case: id }), call("canvases", { case: id })]),
  );
  const outlines = await Promise.all(canvases.map(({ outline }) => loaded(outline)));
  const easels = await Promise.all(
    canvases.map(async (canvas, side) => {
      const drawn = () => editing && change("draw_outline", { side, files: [{ name: "outline", file: easels[side].png() }] });
      return new Easel({ ...canvas, scan: await loaded(canvas.scan) }, brush, guarded(drawn));
    }),
  );
  editing = { id, easels, correction, opened: correction, before: inShort(detail) };
  byId("live").textContent = `Before: ${editing.before} → Now: ${editing.before}`;
  byId("canvases").replaceChildren(...easels.map(({ pane }) => pane));
  byId("editor").returnValue = "";
  byId("editor").showModal();
  byId("zoom").value = Math.min(...easels.map(({ closeUp }) => closeUp)) - 0.125; // rounds down
  fit();
  easels.forEach((easel, side) => easel.start(outlines[side]));
}

addEventListener("resize", fit);
listen("correct", "click", open);
listen("zoom", "input", fit);
listen("undo", "click", () => change("undo_correction"));
listen("automatic", "click", () => change("reset_correction"));
listen("editor", "keydown", ({ ctrlKey, metaKey, key }) => (ctrlKey || metaKey) && key === "z" && change("undo_correction"));
// Escape keeps the work, as Done does; only Cancel gives it up.
listen("editor", "close", () => {
  const session = editing;
  editing = null;
  if (byId("editor").returnValue !== "cancel") return;
  return act("revert_correction", () => ({ case: session.id, correction: session.correction, to: session.opened }));
});
