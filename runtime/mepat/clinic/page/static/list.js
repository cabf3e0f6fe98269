// The list of cases: the worklist, a patient's, or the removed.

import { ask, byId, counted, element, guarded, inWords, listen, onSingleClick, showOnce } from "./dom.js";
import { act, choose, commitTyping, emit, on, PAGE_ROWS, refresh, shownRows, state, tickedRows } from "./state.js";

const NOTICE_MS = 10_000;
const SIGNS = { waiting: "?", queued: "…", done: "✓", refused: "!" };
const lines = new Map(); // by id
let lastTicked = null;
let scrolledTo = null;
let fading = null;

export const summaryOf = (row) => (row.state === "queued" ? "Working…" : row.summary);
export const focusRow = (id) => lines.get(id)?.querySelector("button").focus();

function tick(ids, ticked) {
  commitTyping();
  ids.forEach((id) => (ticked ? state.ticked.add(id) : state.ticked.delete(id)));
  emit("rows");
}

function lineOf(id) {
  const step = (event) => {
    const at = state.ids.indexOf(id);
    const next = state.ids[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: state.ids.length - 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    if (event.shiftKey) tick([id, next], true);
    choose(next);
    lines.get(next).querySelector(event.target.localName).focus();
  };
  const ticked = ({ shiftKey, target }) => {
    const ends = [state.ids.indexOf(id), state.ids.indexOf(shiftKey && state.rows.has(lastTicked) ? lastTicked : id)];
    lastTicked = id;
    tick(state.ids.slice(Math.max(Math.min(...ends), 0), Math.max(...ends) + 1), target.checked);
  };
  return element(
    "tr",
    { onclick: ({ target }) => target.closest("label") || choose(id), onkeydown: step },
    element("td", {}, element("label", {}, element("input", { type: "checkbox", onclick: ticked }))),
    element("td", {}, element("button", { type: "button" })),
  );
}

function fill(line, row, needed) {
  const other = row.under !== state.about?.under;
  const key = JSON.stringify([row.changed, other, needed]);
  if (line.key === key) return;
  Object.assign(line, { key, className: row.state });
  line.querySelector("input").setAttribute("aria-label", `Tick ${row.name}`);
  const title = byId("bundles").querySelector(`[value="${row.under}"]`)?.textContent;
  line.querySelector("button").replaceChildren(
    row.thumbnail
      ? element("img", { class: "thumb", src: row.thumbnail, alt: "" })
      : element("span", { class: "thumb", "aria-hidden": "true" }, SIGNS[row.state]),
    element(
      "span",
      {},
      element("span", { class: "state" }, summaryOf(row)),
      element("span", { class: "name" }, row.name),
      other && element("span", { class: "other" }, title),
    ),
  );
  const { patient, visit, date } = row.values;
  const cell = (name, text) => element("td", { class: text ? name : `${name} empty` }, `${text || "–"}`);
  [...line.cells].slice(2).forEach((each) => each.remove());
  line.append(
    cell("patient", patient),
    cell("visit", visit),
    cell("date", inWords(date) || (row.choices.date && "Which?")),
    ...needed.map(({ name }) => cell("setting", row.values[name]?.toString())),
  );
}

function showLines() {
  const needed = state.about?.form.fields.filter((field) => field.needed) ?? [];
  const head = byId("list-head");
  showOnce(head, needed, () => [
    head.firstElementChild,
    ["Result", "Patient", "Visit", "Date", ...needed.map(({ label }) => label)].map((text) => element("th", { scope: "col" }, text)),
  ]);
  const shown = new Set(state.ids);
  for (const [id, line] of lines) if (!shown.has(id) && lines.delete(id)) line.remove();
  let before = null;
  for (const row of shownRows().reverse()) {
    if (!lines.has(row.id)) lines.set(row.id, byId("list").insertBefore(lineOf(row.id), before));
    const line = (before = lines.get(row.id));
    fill(line, row, needed);
    const [box, button] = line.querySelectorAll("input, button");
    const chosen = row.id === state.chosen;
    box.checked = state.ticked.has(row.id);
    if (button.getAttribute("aria-current") === `${chosen}`) continue;
    button.setAttribute("aria-current", chosen);
    box.tabIndex = button.tabIndex = chosen ? 0 : -1; // only the chosen row is a tab stop
  }
}

// Within the list only, so that the page does not move under the pointer.
function scrollToChosen() {
  const [line, pane] = [lines.get(state.chosen), byId("list-pane")];
  if (!line || scrolledTo === line) return;
  scrolledTo = line;
  const [own, around] = [line, pane].map((each) => each.getBoundingClientRect());
  const top = around.top + byId("list-head").offsetHeight;
  if (own.top < top || own.bottom > around.bottom) pane.scrollTop += own.top - top;
}

export const scrollIntoView = (id) => lines.get(id)?.scrollIntoView({ block: "nearest" });

const unpaired = () =>
  shownRows().filter(
    (row) =>
      row.under === state.about?.under &&
      state.about.form.second &&
      row.state === "waiting" &&
      row.files === 1 &&
      !row.values.alone &&
      !row.values[state.about.form.alone_field],
  );

function showCounts() {
  const words = { done: "done", refused: "refused", waiting: "waiting for you", queued: "to go" };
  const counts = Object.entries(words).map(([name, text]) => [shownRows().filter((row) => row.state === name).length, text]);
  const { removed, patient } = state.scope;
  byId("results-title").textContent = removed ? "Removed" : patient ? "Results" : "Worklist";
  byId("progress").setAttribute("aria-busy", state.queued > 0);
  byId("progress").textContent = counts.flatMap(([count, text]) => (count ? `${count} ${text}` : [])).join(" · ");
  byId("results").hidden = !state.ids.length && !removed;
  byId("nothing").hidden = state.ids.length > 0;
  byId("list-pane").hidden = !state.ids.length;
  byId("older").hidden = state.total <= state.ids.length;
  byId("older").textContent = `Show older rows (${(state.total - state.ids.length).toLocaleString("en")})`;
  byId("pair-in-order").hidden = removed || unpaired().length < 2;
  byId("file-away").hidden = Boolean(removed || patient);
  byId("delete-removed").hidden = !removed || !state.ids.length;
  byId("exports").hidden = byId("remove-ticked").hidden = Boolean(removed);
  byId("restore-ticked").hidden = !removed;
  const count = state.ticked.size;
  Object.assign(byId("tick-all"), { checked: count > 0 && count === state.ids.length, indeterminate: count > 0 && count < state.ids.length });
}

on("rows", () => {
  showCounts();
  showLines();
  scrollToChosen();
});

// Says what was done, with a way back if there is one. A notice with none goes by itself.
export function notify(text, undo = null) {
  clearTimeout(fading);
  if (text && !undo) fading = setTimeout(notify, NOTICE_MS, "");
  byId("notice").hidden = !text;
  byId("notice-text").textContent = text;
  byId("notice-undo").hidden = !undo;
  byId("notice-undo").onclick = guarded(() => (notify(""), undo()));
}

export async function remove(rows) {
  const ids = rows.map(({ id }) => id);
  await act("remove", { ids });
  notify(`Removed ${rows.length > 1 ? counted(rows.length, "row") : rows[0].name}.`, async () => {
    await act("restore", { ids });
    if (state.ids.includes(ids[0])) choose(ids[0]);
  });
  focusRow(state.chosen);
}

listen("notice-close", "click", () => notify(""));
listen("tick-all", "click", ({ target }) => tick(state.ids, target.checked));
listen("untick", "click", () => (tick(state.ids, false), focusRow(state.chosen)));
onSingleClick("remove-ticked", () => remove(tickedRows()));
onSingleClick("restore-ticked", () => act("restore", { ids: [...state.ticked] }));
listen("older", "click", () => ((state.most += 5 * PAGE_ROWS), refresh()));
onSingleClick("pair-in-order", async () => {
  await act("pair", () => ({ ids: unpaired().map(({ id }) => id) }), "Pair them");
  focusRow(state.chosen);
});
onSingleClick("file-away", async () => {
  const count = await act("file_away");
  const rest = state.total ? " A row stays until it has a patient and is finished." : "";
  notify(`${counted(count, "row")} left the worklist. Find them under their patient.${rest}`);
});
onSingleClick("delete-removed", async () => {
  const { ids } = state;
  const question = `Delete ${counted(ids.length, "removed row")}, and mepat’s copies of the files? This cannot be undone.`;
  if (await ask(question, "Delete for good")) await act("delete_removed", { ids });
});
