// One series of a patient's visits, as a chart and as a table with the change between visits.

import { element, inWords } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [560, 190, 60, 50, 26, 28];
const BOUNDS = { "<=": "at most ", ">=": "at least ", "?": "roughly " };
const LABEL_ROOM = 84; // between two labels along the time axis

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat());
  return made;
}

function number(value, unit, signDisplay = "auto") {
  const digits = Math.abs(value) >= 10 || unit === "%" ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 2 };
  return value.toLocaleString("en", { ...digits, signDisplay }).replace("-", "−");
}

const singular = (text, unit) => (/^[+−-]?1$/.test(text) ? unit.replace(/^(\w{3,})s\b/, "$1") : unit);
const withUnit = (text, unit) => (unit === "%" ? `${text}%` : `${text} ${singular(text, unit)}`.trim());
const amount = ({ value, bound }, unit) => (BOUNDS[bound] ?? "") + withUnit(number(value, unit), unit);

// A round step that gives up to four lines between `low` and `high`.
function stepOf(low, high) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 4));
  return power * [1, 2, 5, 10].find((each) => (high - low) / (each * power) <= 4);
}

function chart({ title, unit, visits }) {
  const dated = visits.filter(({ date }) => date);
  if (dated.length < 2) return null;
  const [times, values] = [dated.map(({ date }) => Date.parse(date)), dated.map(({ value }) => value)];
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values) || 1];
  const step = stepOf(least, most);
  const [low, high] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const span = times.at(-1) - times[0];
  const x = (at) => LEFT + 20 + (WIDTH - LEFT - RIGHT - 20) * (span ? (times[at] - times[0]) / span : 0.5);
  const y = (value) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * (value - low)) / (high - low);
  const grid = Array.from({ length: Math.round((high - low) / step) + 1 }, (_, at) => low + at * step).flatMap((value) => [
    shape("line", { class: "grid", x1: LEFT, x2: WIDTH - 10, y1: y(value), y2: y(value) }),
    shape("text", { x: LEFT - 8, y: y(value) + 4, "text-anchor": "end" }, number(value, unit) + (unit === "%" ? unit : "")),
  ]);
  let labelled = Infinity;
  const marks = [...dated.keys()].reverse().flatMap((at) => {
    const visit = dated[at];
    const dot = shape("circle", { class: visit.bound ? "limit" : "", cx: x(at), cy: y(visit.value), r: 5 });
    if (labelled - x(at) < LABEL_ROOM) return [dot];
    labelled = x(at);
    const text = (top, words, kind) => shape("text", { class: kind, x: x(at), y: top, "text-anchor": "middle" }, words);
    return [dot, text(y(visit.value) - 11, amount(visit, unit), "value"), text(HEIGHT - 8, inWords(visit.date), "")];
  });
  const line = shape("polyline", { points: values.map((value, at) => `${x(at)},${y(value)}`).join(" ") });
  const label = `${title} at each visit. The table beside it has the figures.`;
  return shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, grid, line, marks);
}

export function seriesOf(series) {
  const { title, unit, condition, visits, under } = series;
  const row = (visit) => {
    const change = visit.change === null ? "–" : withUnit(number(visit.change, unit, "exceptZero"), unit === "%" ? "points" : unit);
    const result = amount(visit, unit) + (visit.results > 1 ? ` (mean of ${visit.results})` : "");
    return element("tr", {}, [inWords(visit.date) || "No date", visit.name ?? "–", result, change].map((text) => element("td", {}, text)));
  };
  const head = element("tr", {}, ["Date", "Visit", "Result", "Change"].map((text) => element("th", { scope: "col" }, text)));
  // The menu tells two bundles of one title apart, but lacks one that another tab has opened.
  const bundle = document.querySelector(`#bundles [value="${under}"]`)?.textContent ?? series.bundle;
  return element(
    "div",
    { class: "series" },
    element("h3", {}, condition ? `${title}, at ${condition}` : title),
    element("p", { class: "quiet" }, `${bundle}. A change is since the visit before; a small one may be noise.`),
    chart(series),
    element("div", { class: "visits", tabindex: 0, role: "group", "aria-label": `${title} by visit` }, element("table", {}, head, visits.map(row))),
  );
}
