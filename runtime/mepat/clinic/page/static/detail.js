// The chosen case: its result, fields, pictures and pairing.

import { nameOf } from "./cases.js";
import { byId, element } from "./dom.js";
import { caseFields } from "./fields.js";
import { stateOf } from "./list.js";

function shown(cases, { html, pictures, meaning }) {
  const block = element("div");
  // The one piece of markup from mepat: the report's own template, with all text escaped.
  block.innerHTML = html;
  const images = Object.entries(pictures).map(([name, src]) => element("img", { src, alt: `Picture ${name}` }));
  const beside = cases.form.has_outlines && images.length === 1;
  block.append(
    element(
      "div",
      { class: beside ? "evidence beside" : "evidence" },
      images.length &&
        element(
          "figure",
          {},
          element("div", { class: "pictures" }, images),
          element("figcaption", {}, cases.bundle.caption),
        ),
      meaning.length &&
        element("div", {}, element("h3", {}, "What this means"), meaning.map((text) => element("p", {}, text))),
    ),
  );
  return block;
}

function showOutcome(cases, item) {
  const outcome = byId("outcome");
  outcome.setAttribute("aria-busy", item.state === "queued");
  if (item.answer) {
    // Words that several results share stand once, after the last.
    const once = (each, index, all) => (`${each.meaning}` === `${all[index + 1]?.meaning}` ? { ...each, meaning: [] } : each);
    outcome.replaceChildren(...item.answer.results.map(once).map((each) => shown(cases, each)));
    return;
  }
  const failed = item.state === "failed";
  outcome.replaceChildren(
    element(
      "div",
      { class: "result" },
      element("p", { class: "headline" }, failed ? "No result" : stateOf(item)),
      failed && element("p", { class: "detail" }, item.reason),
    ),
  );
}

function showPairing(cases, item) {
  const others = cases.unpaired.includes(item) ? cases.single.filter((each) => each !== item) : [];
  const button = (text, action) => {
    const onclick = () => {
      action();
      byId("pairing").querySelector("select, button")?.focus();
    };
    return element("button", { type: "button", onclick }, text);
  };
  const parts = [];
  if (item.files.length === 2) {
    const sure = () => !item.drawn.some(Boolean) || confirm("The corrected outline will be lost. Go on?");
    parts.push(button("Separate the two files", () => sure() && cases.separate(item)));
  } else if (others.length) {
    const select = element("select", { id: "other" }, others.map((each) => element("option", {}, nameOf(each))));
    parts.push(
      element("label", { for: "other" }, `Its ${cases.form.second_noun}`),
      select,
      button("Pair", () => cases.pair([[item, others[select.selectedIndex]]])),
    );
  }
  byId("pairing").replaceChildren(...parts);
}

// The fields are left alone here, since the user may be typing in one.
export function showState(cases, item) {
  byId("case-name").textContent = nameOf(item);
  byId("correct").hidden = !cases.form.has_outlines;
  byId("correct").disabled = byId("report").disabled = item.state === "waiting" || item.state === "failed";
  byId("retry").hidden = item.state !== "failed";
  const more = byId("case-fields").querySelector("details");
  showOutcome(cases, item);
  // A setting comes into view once it is used, or a refusal names it.
  const named = (item.answer?.results.map(({ line }) => line) ?? [item]).map(({ setting }) => setting);
  more.open ||= [...more.querySelectorAll("input")].some((input) => input.value || named.includes(input.name));
  showPairing(cases, item);
}

export function showCase(cases, item) {
  byId("procedure").hidden = Boolean(item);
  byId("chosen").hidden = !item;
  if (!item) return;
  const changed = (name, value) => cases.set(item, name, value);
  byId("case-fields").replaceChildren(...caseFields(cases.form, item.fields, changed));
  showState(cases, item);
}
