// What the page says of the bundle in use, and the choice of another.

import { byId, element, listen } from "./dom.js";
import { inTurn, on, state, useSetup } from "./state.js";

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

export function showBundles({ bundles, tests }) {
  const option = (value, text) => element("option", { value }, text);
  const isTwin = (title) => bundles.filter((each) => each.title === title).length > 1;
  byId("bundles").replaceChildren(
    element("option", { value: "", disabled: "" }, "Choose…"),
    ...bundles.map(({ digest, title }) => option(digest, isTwin(title) ? `${title} (${digest.slice(0, 8)})` : title)),
    element("optgroup", { label: "With no bundle" }, tests.map((test) => option(test, `Measure only: ${test}`))),
  );
  byId("bundles").value = state.about?.under ?? "";
  byId("switch").hidden = false;
  byId("welcome").hidden = bundles.length > 0;
}

on("setup", () => {
  const { under, title, test, device, signed, warnings, sections, procedure, caution, use, accuracy } = state.about;
  const facts = [test, device && `Calibrated on: ${device}`, signed].filter(Boolean).join(" · ");
  const more = element("button", { type: "button", onclick: () => byId("about").showModal() }, "Procedure and performance");
  const heading = element("div", {}, element("h2", {}, title), element("p", { class: "quiet" }, facts));
  const cautions = [...warnings, ...(caution ? ["It does not state its procedure"] : [])];
  const warning = cautions.length && element("p", { class: "caution" }, `${cautions.join(". ")}.`);
  byId("bundle").replaceChildren(element("div", { class: "bar" }, heading, warning, sections.length && more));
  const part = (name, text) => text && [element("h3", {}, name), element("p", {}, text)];
  byId("procedure").replaceChildren(
    element(
      "div",
      {},
      element("h2", {}, "How to do the test"),
      caution && element("p", { class: "caution" }, caution),
      element("ol", {}, procedure.map((step) => element("li", {}, step))),
      part("What it is for", use),
      part("How good it is", accuracy),
    ),
  );
  byId("about-body").replaceChildren(...sections.flatMap(section));
  byId("bundles").value = under;
  byId("welcome").hidden = true;
  byId("bundle").hidden = false;
  document.title = `${title} · mepat`;
});

on("rows", () => (byId("bench").hidden = !state.about && !state.ids.length));

listen("bundles", "change", ({ target }) =>
  inTurn(() => useSetup(target.value)).finally(() => (target.value = state.about?.under ?? "")),
);
