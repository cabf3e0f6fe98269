// The list of cases, with the count of what is done and what is not exported.

import { isRefused, nameOf, needsZip } from "./cases.js";
import { byId, counted, element } from "./dom.js";

const SIGNS = { waiting: "?", queued: "…", done: "✓" };
const rows = new WeakMap();

export function stateOf(item) {
  if (item.state === "queued") return "Working…";
  if (item.state === "waiting") return item.reason;
  const results = item.answer?.results ?? [];
  if (results.length > 1) {
    const refused = results.filter(({ line }) => line.reason).length;
    return `${counted(results.length, "result")}${refused ? `, ${refused} refused` : ""}`;
  }
  if (isRefused(item)) return "Refused";
  return results[0].headline + (results[0].doubtful ? " · see note" : "");
}

export function showRow(cases, item) {
  const button = rows.get(item)?.firstChild;
  if (!button) return;
  const [picture] = Object.values(item.answer?.results[0].pictures ?? {});
  const sign = isRefused(item) ? "!" : SIGNS[item.state];
  const subject = item.fields.subject;
  button.className = isRefused(item) ? "refused" : item.state;
  button.replaceChildren(
    cases.form.has_outlines && picture && !isRefused(item)
      ? element("img", { class: "thumb", src: picture, alt: "", decoding: "async" })
      : element("span", { class: "thumb", "aria-hidden": "true" }, sign),
    element("span", { class: "state" }, stateOf(item)),
    element("span", { class: "name" }, subject ? `${subject} · ${nameOf(item)}` : nameOf(item)),
  );
}

export function showList(cases, choose) {
  const row = (item) => {
    const step = (event) => {
      const at = cases.items.indexOf(item);
      const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: cases.items.length - 1 };
      const next = cases.items[to[event.key]];
      if (!next) return;
      event.preventDefault();
      choose(next);
      focusRow(next);
    };
    const button = { type: "button", tabindex: -1, onclick: () => choose(item), onkeydown: step };
    return element("li", {}, element("button", button));
  };
  for (const item of cases.items) {
    if (!rows.has(item)) rows.set(item, row(item));
    showRow(cases, item);
  }
  byId("list").replaceChildren(...cases.items.map((item) => rows.get(item)));
}

// Only the chosen row is a tab stop.
export function markRow(item, isChosen) {
  const button = rows.get(item)?.firstChild;
  button?.setAttribute("aria-current", isChosen);
  button?.setAttribute("tabindex", isChosen ? 0 : -1);
}

export const focusRow = (item) => rows.get(item).firstChild.focus();

export function showCounts(cases) {
  const count = (test) => cases.items.filter(test).length;
  const counts = {
    done: count((item) => item.state === "done" && !isRefused(item)),
    refused: count(isRefused),
    "waiting for you": count((item) => item.state === "waiting"),
    "to go": count((item) => item.state === "queued"),
  };
  const said = Object.entries(counts).filter(([, number]) => number);
  byId("progress").setAttribute("aria-busy", counts["to go"] > 0);
  byId("progress").textContent = said.map(([name, number]) => `${number} ${name}`).join(" · ");
  const left = cases.unexported;
  const zipOnly = left.some((item) => item.drawn.some(Boolean)) ? "corrected outlines" : "each event’s time";
  byId("saved").textContent = left.length
    ? `${left.length} not exported, and lost if this page closes.${left.some(needsZip) ? ` Only “Export all” keeps ${zipOnly}.` : ""}`
    : "Everything is exported.";
  byId("results").hidden = !cases.items.length;
  byId("pair-in-order").hidden = cases.single.filter((item) => item.state === "waiting").length < 2;
}
