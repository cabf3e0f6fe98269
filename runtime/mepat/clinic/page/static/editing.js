// Fields that change stored cases: the chosen one, or all that are ticked.

import { byId, counted } from "./dom.js";
import { choicesOf, DATE, Fields, PATIENT, SEVERAL, VISIT } from "./fields.js";
import { meantName } from "./namesakes.js";
import { act, on, state, tickedRows } from "./state.js";

// The values that rows share.
function shared(rows) {
  const names = new Set(rows.flatMap(({ values }) => Object.keys(values)));
  const valueOf = (name) =>
    new Set(rows.map(({ values }) => JSON.stringify(values[name] ?? null))).size > 1 ? SEVERAL : rows[0].values[name];
  return Object.fromEntries([...names].map((name) => [name, valueOf(name)]));
}

// Shows the fields of `rows` in `place`. They are made anew only for other rows.
export function showFields(place, rows, settings, named = []) {
  const ids = rows.map(({ id }) => id);
  const key = JSON.stringify([ids, settings]);
  if (place.key !== key) {
    const sent = {};
    const keywords = async (name, value, seen) => {
      if (name === PATIENT.name && value) {
        value = await meantName(value, ids.map((id) => state.rows.get(id)));
        if (!value) return null;
      }
      const replaced = (id, at) => {
        // What the user typed a moment ago is no other tab's change, though it has not been shown yet.
        const now = state.rows.get(id)?.values[name] ?? null;
        return `${now ?? ""}`.toLowerCase() === sent[name] ? now : (seen[at].values[name] ?? null);
      };
      const before = Object.fromEntries(ids.map((id, at) => [id, seen ? { [name]: replaced(id, at) } : {}]));
      sent[name] = `${value}`.toLowerCase();
      return { seen: before, changes: { [name]: value } };
    };
    const changed = (name, ...change) => act("edit", () => keywords(name, ...change), `Give them one ${name}`);
    const fields = [PATIENT, VISIT, DATE, ...settings.map((each) => ({ ...each, hint: each.needed ? "" : each.hint }))];
    Object.assign(place, { key, fields: new Fields(place, fields, changed) });
  }
  place.fields.update(shared(rows), { choices: rows.length > 1 ? choicesOf(rows) : rows[0].choices, seen: rows, named });
}

on("rows", () => {
  const rows = tickedRows();
  byId("together").hidden = !rows.length;
  if (!rows.length) return;
  byId("together-title").textContent = `Set for the ${counted(rows.length, "ticked row")}`;
  const alike = rows.every(({ under }) => under === state.about?.under);
  showFields(byId("together-fields"), rows, alike ? state.about.form.fields : []);
});
