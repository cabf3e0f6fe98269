// The dialog in which a recording's marks are checked and corrected, by pointer or by keyboard.

import { announce, byId, element, guarded, inWords } from "./dom.js";
import { Marks } from "./marks.js";
import { call } from "./server.js";
import { inTurn, on, state } from "./state.js";
import { Tracks, dateAt, timeAt } from "./tracks.js";

const GRIP = 6; // pixels from a mark's edge within which a drag moves that edge
const KEYS = [
  ["N, P", "next or previous mark"], ["+, −, 0", "zoom in, out, or to all of it"], ["←, →", "earlier or later"],
  ["Shift + ←, →", "move the mark"], ["Q, W", "move its start"], ["E, R", "move its end"], ["A", "add one in the middle"],
  ["L", "next label"], ["Delete", "delete it"], ["Space", "hear it"], ["Ctrl + Z", "undo"],
];
let open = null; // the Marks in the dialog
let before = "";

const fault = element("p", { id: "timeline-fault", role: "alert" });
const fail = (error) => (fault.textContent = error.message);
const attempt = (action) => async (event) => {
  if (!open) return;
  fault.textContent = "";
  try {
    await action(event);
  } catch (error) {
    fail(error);
  }
};
const button = (text, action) => element("button", { type: "button", onclick: attempt(action) }, text);
// A control that needs a chosen mark says so, and is not disabled, which would lose the focus.
const withMark = (action) => (event) => {
  if (!open.chosen) throw new Error("Choose a mark first: click one, or go to the next.");
  return action(event);
};
const nudge = (start, end) => withMark(() => (open.shift((start * open.span) / 100, (end * open.span) / 100), open.save()));
const pan = (by) => () => open.look(open.view[0] + by * open.span, open.span);
const nextLabel = () => open.line.labels[(open.line.labels.indexOf(open.labelOf(open.chosen.label)) + 1) % open.line.labels.length].name;
const kindIn = (lane) => open.line.labels.find((each) => each.lane === lane) ?? open.line.labels[0];

const ACTIONS = {
  n: () => open.step(1), p: () => open.step(-1),
  "+": () => open.zoom(1 / 3), "=": () => open.zoom(1 / 3), "-": () => open.zoom(3), 0: () => open.zoom(Infinity),
  arrowup: () => open.zoom(1 / 3), arrowdown: () => open.zoom(3), arrowleft: pan(-0.2), arrowright: pan(0.2),
  "shift arrowleft": nudge(-1, -1), "shift arrowright": nudge(1, 1), q: nudge(-1, 0), w: nudge(1, 0), e: nudge(0, -1), r: nudge(0, 1),
  a: () => open.add(open.line.labels[0].name), l: withMark(() => open.relabel(nextLabel())),
  delete: withMark(() => open.remove()), backspace: withMark(() => open.remove()),
  " ": () => open.line.trace?.audible && open.play(), "ctrl z": () => open.change("undo_correction"),
};

const canvas = element("canvas", { id: "tracks", tabindex: 0, role: "application", "aria-label": "The timeline", "aria-describedby": "timeline-keys", autofocus: "" });
const tracks = new Tracks(canvas);
const title = element("h2", { id: "timeline-title" });
const shown = element("p", { id: "timeline-view", class: "quiet" });
const told = element("p", { id: "timeline-mark", role: "status" });
const result = element("p", { id: "timeline-result", role: "status" });
const hear = button("Hear it", ACTIONS[" "]);
const label = element("select", { id: "mark-label", onchange: attempt(withMark(() => open.relabel(label.value))) });
const recount = () => {
  if (!count.checkValidity()) throw new Error("Chews are counted in whole numbers.");
  open.chosen.chews = count.value ? Number(count.value) : null;
  open.save();
};
const count = element("input", { id: "mark-chews", type: "number", min: 1, onchange: attempt(withMark(recount)) });
const counting = element("span", { class: "actions" }, element("label", { for: count.id }, "Your count of chews"), count);
const labelling = element("span", { class: "actions" }, element("label", { for: label.id }, "Label"), label, counting);
const group = (name, ...children) => element("div", { class: "actions", role: "group", "aria-label": name }, children);
const dialog = element(
  "dialog",
  { id: "timeline", "aria-labelledby": title.id },
  element("form", { method: "dialog", class: "bar" }, title, element("button", { class: "primary" }, "Done")),
  element(
    "div",
    { class: "bar" },
    group("Marks", button("Previous", ACTIONS.p), button("Next", ACTIONS.n), hear),
    group("Zoom", button("Zoom in", ACTIONS["+"]), button("Zoom out", ACTIONS["-"]), button("All of it", ACTIONS[0])),
    group("Correct", button("Add", ACTIONS.a), button("Delete", ACTIONS.delete), button("Undo", ACTIONS["ctrl z"]), button("Back to automatic", () => open.change("reset_correction"))),
  ),
  shown,
  canvas,
  element("div", { class: "bar", id: "timeline-chosen" }, told, labelling),
  result,
  fault,
  element(
    "div",
    { id: "timeline-keys", class: "quiet" },
    element("p", {}, "Scroll to zoom, and drag to go along. Drag a mark or its edge to move it; double-click to add one. Every change is saved at once. By keyboard:"),
    element("ul", {}, KEYS.map(([keys, effect]) => element("li", {}, element("kbd", {}, keys), ` ${effect}`))),
  ),
);
document.body.append(dialog);

const setText = (node, text) => node.textContent === text || (node.textContent = text);

function show() {
  if (!open) return;
  const { line, view, marks, chosen } = open;
  tracks.draw(open);
  canvas.setAttribute("aria-busy", open.blurred || open.waiting > 0);
  const moment = (time, digits) => `${dateAt(line, time)} ${timeAt(line, time, digits)}`.trim();
  const ticks = Object.keys(line.ticks).map((name) => ` Close up, ▾ is one ${name}.`).join("");
  setText(shown, `In view: ${view.map((time) => moment(time, open.span < 20 ? 1 : 0)).join(" to ")}.${ticks}`);
  const kind = chosen && open.labelOf(chosen.label);
  const facts = chosen && [`${moment(chosen.start, 2)}, for ${(chosen.end - chosen.start).toFixed(2)} s`, chosen.note];
  setText(told, chosen ? `${marks.indexOf(chosen) + 1} of ${marks.length}: ${[kind.title, ...facts].filter(Boolean).join(" · ")}` : `Marks: ${marks.length}. None is chosen.`);
  labelling.hidden = !chosen;
  counting.hidden = !kind?.counted;
  label.value = chosen?.label ?? "";
  if (document.activeElement !== count) count.value = chosen?.chews ?? "";
}

const inShort = ({ results }) => results.map(({ headline, reason }) => reason ?? headline).join("; ");
const opener = element("button", { type: "button", id: "open-timeline", hidden: "" }, "Open the timeline");
byId("correct").after(opener);

on("detail", (detail, about) => {
  opener.hidden = !about?.has_timeline || detail.row.state === "waiting" || detail.row.removed;
  if (!open || detail?.row.id !== open.id) return;
  const now = inShort(detail) + (detail.corrected ? " (corrected by hand)" : "");
  setText(result, inShort(detail) === before ? now : `Before: ${before} → Now: ${now}`);
});

opener.addEventListener("click", guarded(async () => {
  const id = state.chosen;
  opener.textContent = "Reading the recording…";
  const asked = inTurn(() => Promise.all([call("detail", { case: id }), call("timeline", { case: id })]));
  const [detail, line] = await asked.finally(() => (opener.textContent = "Open the timeline"));
  if (id !== state.chosen || dialog.open) return;
  open = new Marks(id, line, show, (error) => (dialog.open ? fail(error) : announce(error.message)));
  before = inShort(detail);
  title.textContent = [detail.row.values.patient, inWords(detail.row.values.date), detail.row.name].filter(Boolean).join(" · ");
  result.textContent = before + (detail.corrected ? " (corrected by hand)" : "");
  fault.textContent = "";
  hear.hidden = !line.trace?.audible;
  label.replaceChildren(...line.labels.map(({ name, title }) => element("option", { value: name }, title)));
  dialog.showModal();
  show();
}));
dialog.addEventListener("close", () => (open.hush(), (open = null)));
addEventListener("resize", show);

dialog.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.target.matches(key === " " ? "input, select, button" : "input, select")) return;
  const held = event.ctrlKey || event.metaKey ? "ctrl " : event.shiftKey && key.startsWith("arrow") ? "shift " : "";
  const action = !event.altKey && ACTIONS[held + key];
  if (action) event.preventDefault(), attempt(action)();
});

// The mark under the pointer, and whether a drag moves its start and its end.
function grasp({ offsetX: x, offsetY: y }) {
  const away = ({ start, end }) => Math.max(tracks.x(start) - x, x - tracks.x(end), 0);
  const lane = tracks.laneAt(y);
  const [mark] = open.marks.filter((each) => (!lane || each.lane === lane) && away(each) <= GRIP).sort((one, other) => away(one) - away(other));
  if (!mark || tracks.inStrip(y)) return {};
  const [left, right] = [tracks.x(mark.start), tracks.x(mark.end)];
  const wide = right - left > 3 * GRIP;
  // Over the trace, a drag goes along. So does one on a mark too small to see, until it is chosen.
  const movable = lane && (wide || mark === open.chosen);
  return { mark, sides: movable && (wide && x < left + GRIP ? [1, 0] : wide && x > right - GRIP ? [0, 1] : [1, 1]) };
}

let drag = null;
const centreOn = (x) => open.look(tracks.time(x, [open.line.start, open.line.end]) - open.span / 2, open.span);
canvas.addEventListener("pointerdown", attempt((event) => {
  canvas.setPointerCapture(event.pointerId);
  drag = { ...grasp(event), x: event.offsetX, strip: tracks.inStrip(event.offsetY) };
  if (drag.strip) centreOn(event.offsetX);
  else if (drag.sides) open.choose(drag.mark);
}));
canvas.addEventListener("pointermove", (event) => {
  if (!open) return;
  if (!drag) {
    const { sides } = grasp(event);
    return (canvas.style.cursor = sides ? (sides[0] === sides[1] ? "move" : "ew-resize") : "grab");
  }
  if (!drag.moved && Math.abs(event.offsetX - drag.x) < 4) return;
  const by = tracks.time(event.offsetX) - tracks.time(drag.x);
  Object.assign(drag, { x: event.offsetX, moved: true });
  open.dragging = Boolean(drag.sides);
  if (drag.strip) centreOn(event.offsetX);
  else if (drag.sides && open.chosen) open.shift(...drag.sides.map((side) => side * by));
  else open.look(open.view[0] - by, open.span);
});
canvas.addEventListener("lostpointercapture", () => {
  const ended = drag;
  drag = null;
  if (!open || !ended) return;
  if (open.dragging) (open.dragging = false), open.save();
  else if (!ended.moved && !ended.strip && !ended.sides) open.choose(ended.mark);
});
canvas.addEventListener("dblclick", attempt((event) => {
  const time = tracks.time(event.offsetX);
  if (!grasp(event).mark && !tracks.inStrip(event.offsetY) && time >= open.view[0]) open.add(kindIn(tracks.laneAt(event.offsetY)).name, time);
}));
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const [across, down] = [event.deltaX, event.deltaY].map((each) => each * (event.deltaMode ? 30 : 1));
  if (Math.abs(across) > Math.abs(down)) pan(across / 1000)();
  else open.zoom(2 ** (down / 150), Math.max(tracks.time(event.offsetX), open.view[0]));
}, { passive: false });
