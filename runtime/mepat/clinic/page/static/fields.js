// Labelled inputs for a test's options, the patient and the visit.

import { element } from "./dom.js";

const LABELS = [
  { name: "subject", label: "Patient", kind: "text" },
  { name: "visit", label: "Visit", kind: "text" },
];

function labelled(prefix, field, values, changed) {
  const id = `${prefix}-${field.name}`;
  const ticked = field.kind === "checkbox";
  // Numbers are typed as text, so that mepat reads a decimal comma and words any fault.
  const type = ticked || field.kind === "date" ? field.kind : "text";
  const input = element("input", { id, type, name: field.name, autocomplete: "off", spellcheck: "false" });
  if (field.kind === "number") input.inputMode = "decimal";
  if (ticked) input.checked = Boolean(values[field.name]);
  else input.value = values[field.name] ?? "";
  input.addEventListener("change", () => changed(field.name, ticked ? input.checked : input.value.trim()));
  if (field.hint) input.setAttribute("aria-describedby", `${id}-hint`);
  return element(
    "div",
    { class: `field ${field.kind}` },
    element("label", { for: id }, field.label),
    input,
    field.hint && element("small", { id: `${id}-hint` }, field.hint),
  );
}

function withMore(prefix, inView, more, summary, values, changed) {
  const row = (fields) =>
    element("div", { class: "fields" }, fields.map((each) => labelled(prefix, each, values, changed)));
  return [row(inView), element("details", {}, element("summary", {}, summary), row(more))];
}

const isUsual = (field) => field.needed || field.kind === "checkbox";
const unusual = (form) => form.fields.filter((each) => !isUsual(each));

// A patient is named case by case, so that one patient's name cannot slip onto the next one's files.
export function defaultFields(form, values, changed) {
  const more = [LABELS[1], ...unusual(form)];
  return withMore("new", form.fields.filter(isUsual), more, "More settings for new files", values, changed);
}

export function caseFields(form, values, changed) {
  const inView = [...LABELS, ...form.fields.filter(isUsual)].map((each) => ({ ...each, hint: "" }));
  return withMore("case", inView, unusual(form), "More settings", values, changed);
}
