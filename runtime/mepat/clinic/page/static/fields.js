// Labelled controls for the patient, the visit, the date and a test's settings.
// A control is made once and then only updated, so that typing and choices are never lost.

import { announce, byId, element, inWords } from "./dom.js";
import { call } from "./server.js";

export const PATIENT = { name: "patient", label: "Patient", kind: "text", usual: true };
export const VISIT = { name: "visit", label: "Visit", kind: "text", usual: true };
export const DATE = { name: "date", label: "Date", kind: "date", usual: true };
export const SEVERAL = Symbol("the rows differ");

async function suggestPatients({ target }) {
  const found = await call("patients", { text: target.value }).catch(() => []);
  byId("known-patients").replaceChildren(...found.slice(0, 8).map(({ name }) => element("option", { value: name })));
}

function inputOf(field) {
  // Numbers are typed as text, so that mepat reads a decimal comma and words any fault.
  const type = ["checkbox", "date"].includes(field.kind) ? field.kind : "text";
  const input = element("input", { type, autocomplete: "off", spellcheck: "false" });
  if (field.kind === "number") input.inputMode = "decimal";
  if (field.kind === "date") input.max = "2099-12-31";
  if (field.name === "patient") {
    input.setAttribute("list", "known-patients");
    input.addEventListener("input", suggestPatients);
  }
  return input;
}

// `changed(value)` saves a value, and may fail. `saved()` follows either way.
class Control {
  #seen = "";
  #saving = 0;
  #touched = false;

  constructor(id, field, changed, saved) {
    Object.assign(this, { changed, saved });
    this.input = field.options
      ? element("select", {}, [["", "Choose…"], ...field.options].map(([value, text]) => element("option", { value }, text)))
      : inputOf(field);
    this.input.id = id;
    this.input.addEventListener("input", () => (this.#touched = true));
    // A date reports a change at each digit of its year.
    const typing = (event) => field.kind === "date" && event.isTrusted && this.keyed;
    this.input.addEventListener("change", (event) => typing(event) || this.#commit());
    this.input.addEventListener("blur", () => this.#commit());
    this.input.addEventListener("pointerdown", () => (this.keyed = false));
    this.input.addEventListener("keydown", ({ key }) => (key === "Enter" ? this.#commit() : (this.keyed = true)));
    if (field.hint) this.input.setAttribute("aria-describedby", `${id}-hint`);
    this.node = element(
      "div",
      { class: `field ${field.kind}` },
      element("label", { for: id }, field.label),
      this.input,
      field.hint && element("small", { id: `${id}-hint` }, field.hint),
    );
  }

  get value() {
    return this.input.type === "checkbox" ? this.input.checked || "" : this.input.value.trim();
  }

  async #commit() {
    if (!this.#touched || this.input.validity.badInput) return;
    const [value, seen] = [this.value, this.#seen];
    this.#touched = false;
    if (seen === SEVERAL ? value === "" : `${value}` === `${seen}`) return;
    this.#saving++;
    try {
      await this.changed(value);
      if (this.input.hasAttribute("aria-invalid")) announce("");
      this.input.removeAttribute("aria-invalid");
    } catch (error) {
      announce(error.message);
      if (error.code !== "changed-elsewhere") this.input.setAttribute("aria-invalid", "true");
    }
    this.#saving--;
    this.#seen = value;
    this.saved();
  }

  // Whether the user is typing in it, so that it may hold an older value than the records do.
  get busy() {
    return this.#touched || this.#saving > 0;
  }

  show(value) {
    if (this.busy || this.input.hasAttribute("aria-invalid")) return;
    this.#seen = value ?? "";
    const text = value === SEVERAL ? "" : this.#seen;
    if (this.input.type === "checkbox") Object.assign(this.input, { checked: Boolean(text), indeterminate: value === SEVERAL });
    else if (this.input.value !== `${text}`) this.input.value = text;
    if (this.input.type === "text") this.input.placeholder = value === SEVERAL ? "Several" : "";
  }
}

// The controls that a field needs: one, or for a question one for each thing that was asked.
function partsOf(field, choices) {
  const { name } = field;
  if (field.kind === "pairs") {
    const options = field.meanings.map((each) => [each, each]);
    return choices.map((own) => ({ name, own, label: `“${own}” means`, kind: "choice", options, usual: true }));
  }
  const worded = field.kind === "date" ? inWords : String;
  const question = { ...field, kind: "choice", options: choices.map((each) => [each, worded(each)]), usual: true };
  if (field.chosen) return choices.length ? [question] : [];
  const plain = { ...field, usual: field.usual || field.needed || (field.kind === "checkbox" && !field.per_case) };
  return choices.length ? [plain, { ...question, label: "Its name may mean" }] : [plain];
}

// Fills `place` with fields. `changed(name, value, seen)` saves one.
// `seen` is what `update` was given when the control last showed the stored value.
export class Fields {
  #controls = new Map();
  #again = null;

  constructor(place, fields, changed, summary = "More settings") {
    Object.assign(this, { fields, changed, prefix: place.id });
    this.usual = element("div", { class: "fields" });
    this.rest = element("div", { class: "fields" });
    this.more = element("details", {}, element("summary", {}, summary), this.rest);
    place.replaceChildren(this.usual, this.more);
  }

  #control(part) {
    const key = JSON.stringify([part.name, part.label, part.options]);
    if (!this.#controls.has(key)) {
      const { name, own } = part;
      // All labels are one setting, which each answer changes a part of.
      const changed = (value) =>
        own === undefined ? this.changed(name, value, control.saw) : this.changed(name, { [own]: value }, null);
      const control = new Control(`${this.prefix}-${this.#controls.size}`, part, changed, () => this.#again());
      this.#controls.set(key, control);
    }
    return this.#controls.get(key);
  }

  // `choices` are by field. A field that is `named` by a refusal comes into view.
  update(values, { choices = {}, seen = null, named = [] } = {}) {
    this.#again = () => this.update(values, { choices, seen, named });
    const wanted = new Map([[this.usual, []], [this.rest, []]]);
    for (const field of this.fields) {
      const value = values[field.name];
      const given = !field.chosen || !value || value === SEVERAL ? [] : field.kind === "pairs" ? Object.keys(value) : [value];
      for (const part of partsOf(field, [...new Set([...(choices[field.name] ?? []), ...given])])) {
        const control = this.#control(part);
        if (!control.busy) control.saw = seen;
        control.show(part.own === undefined ? value : value?.[part.own]);
        wanted.get(part.usual ? this.usual : this.rest).push(control.node);
        if (!part.usual && (value || named.includes(part.name))) this.more.open = true;
      }
    }
    for (const [row, nodes] of wanted) {
      [...row.children].filter((node) => !nodes.includes(node)).forEach((node) => node.remove());
      nodes.forEach((node, at) => node.parentNode || row.insertBefore(node, row.children[at]));
    }
    this.more.hidden = !this.rest.children.length;
  }
}

// The choices of several rows together.
export function choicesOf(rows) {
  const all = {};
  for (const [name, choices] of rows.flatMap((row) => Object.entries(row.choices))) {
    if (name !== "date") all[name] = [...new Set([...(all[name] ?? []), ...choices])];
  }
  return all;
}
