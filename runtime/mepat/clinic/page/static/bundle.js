// What the page says of the open bundle.

import { byId, element } from "./dom.js";

function table({ header, rows }) {
  const cells = (tag, texts, attributes) => texts.map((text) => element(tag, attributes, text));
  return element(
    "table",
    {},
    header.some(Boolean) && element("tr", {}, cells("th", header, { scope: "col" })),
    rows.map(([name, ...rest]) =>
      element("tr", {}, cells("th", [name], { scope: "row" }), cells("td", rest, {})),
    ),
  );
}

const section = ({ title, text, tables }) => [
  element("h3", {}, title),
  ...text.map((paragraph) => element("p", {}, paragraph)),
  ...tables.map(table),
];

export function showBundle(bundle) {
  const facts = `${bundle.test} · Calibrated on: ${bundle.device} · ${bundle.signed}`;
  const more = element(
    "button",
    { type: "button", onclick: () => byId("about").showModal() },
    "Procedure and performance",
  );
  const heading = element("div", {}, element("h2", {}, bundle.title), element("p", { class: "quiet" }, facts));
  const warning = bundle.warnings.length && element("p", { class: "caution" }, `${bundle.warnings.join(". ")}.`);
  byId("bundle").replaceChildren(element("div", { class: "bar" }, heading, warning, more));
  byId("procedure").replaceChildren(
    element("h2", {}, "How to do the test"),
    element("ol", {}, bundle.procedure.map((step) => element("li", {}, step))),
    element("h3", {}, "What it is for"),
    element("p", {}, bundle.use),
    element("h3", {}, "How good it is"),
    element("p", {}, bundle.accuracy || "See “Procedure and performance”."),
  );
  byId("about-body").replaceChildren(...bundle.sections.flatMap(section));
  byId("add-title").textContent = `Add ${bundle.form.noun}`;
  byId("formats").textContent = `Drop them here. ${bundle.form.formats}.`;
  document.title = `${bundle.title} · mepat`;
}
