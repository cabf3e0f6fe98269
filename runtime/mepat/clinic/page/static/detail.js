// The chosen case: its fields, result, pictures and pairing.
// A further panel puts itself in #panels, and follows `on("detail", (detail, about) => …)`.

import { announce, byId, element, onSingleClick, showOnce } from "./dom.js";
import { showFields } from "./editing.js";
import { focusRow, remove, summaryOf } from "./list.js";
import { call } from "./server.js";
import { aboutOf, act, emit, on, state } from "./state.js";

let shown = null; // {detail, about}
let loading = false;
let wanted = false;

const chosenRow = () => state.rows.get(state.chosen);

function resultOf({ html, pictures, meaning }, about) {
  const block = element("div");
  // The one piece of markup from mepat: the report's own template, with all text escaped.
  block.innerHTML = html;
  const images = Object.entries(pictures).map(([name, src]) => element("img", { src, alt: `Picture ${name}` }));
  block.append(
    element(
      "div",
      { class: about.form.has_outlines && images.length === 1 ? "evidence beside" : "evidence" },
      images.length &&
        element("figure", {}, element("div", { class: "pictures" }, images), element("figcaption", {}, about.caption)),
      meaning.length &&
        element("div", {}, element("h3", {}, "What this means"), meaning.map((text) => element("p", {}, text))),
    ),
  );
  return block;
}

const headline = (text) => element("div", { class: "result" }, element("p", { class: "headline" }, text));

function showOutcome({ row, results, day, no_day }, about) {
  // Words that several results share stand once, after the last.
  const once = (each, at, all) => (`${each.meaning}` === `${all[at + 1]?.meaning}` ? { ...each, meaning: [] } : each);
  showOnce(byId("outcome"), [row.id, row.changed], () =>
    results.length ? results.map(once).map((each) => resultOf(each, about)) : [headline(summaryOf(row))],
  );
  showOnce(byId("day"), [day, no_day], () => [
    (day ?? []).map((text) => element("p", {}, element("b", {}, "The whole day: "), text)),
    (no_day ?? []).map((text) => element("p", { class: "quiet" }, `Not in the table by day: ${text}`)),
  ]);
}

// The user's choice stays, whatever else comes or goes.
function showPartners(partners, about) {
  const select = byId("other");
  const choice = select.value;
  byId("pairing").hidden = !partners.length;
  byId("other-label").textContent = `Its ${about.form.second_noun}`;
  showOnce(select, partners, () => [
    element("option", { value: "" }, "Choose…"),
    partners.map(({ id, name, patient }) => element("option", { value: id }, patient ? `${name} (${patient})` : name)),
  ]);
  select.value = partners.some(({ id }) => `${id}` === choice) ? choice : "";
}

async function showRow() {
  const row = chosenRow();
  byId("procedure").hidden = Boolean(row);
  byId("chosen").hidden = !row;
  if (!row) return emit("detail");
  const own = shown?.detail.row.id === row.id;
  byId("case-name").textContent = row.name;
  byId("outcome").setAttribute("aria-busy", !own || row.state === "queued");
  byId("remove").hidden = row.removed;
  byId("restore").hidden = !row.removed;
  byId("retry").hidden = row.state !== "refused";
  byId("separate").hidden = row.files < 2;
  if (!own) {
    // Nothing of another patient stays in view while this one's result is on its way.
    showOnce(byId("outcome"), [row.id], () => [headline(summaryOf(row))]);
    showOnce(byId("day"), [], () => []);
    Object.assign(byId("other"), { value: "" });
    byId("pairing").hidden = true;
    shown = null;
    emit("detail");
  }
  // A bundle that is no longer trusted has no form, and its detail says why.
  const about = await aboutOf(row.under).catch(() => null);
  if (row !== chosenRow()) return;
  const settings = own ? shown.detail.results.map(({ setting }) => setting) : [];
  showFields(byId("case-fields"), [row], about?.form.fields ?? [], settings);
  byId("case-bundle").textContent = about && row.under !== state.about?.under ? `Under another bundle: ${about.title}` : "";
  byId("correct").hidden = !about?.form.has_outlines;
  byId("report").hidden = !about;
  byId("correct").disabled = byId("report").disabled = row.state === "waiting" || row.removed;
}

// One request at a time, for whichever case is chosen by then.
async function load() {
  wanted = true;
  if (loading) return;
  loading = true;
  while (wanted && chosenRow()) {
    wanted = false;
    const { id, under } = chosenRow();
    try {
      const [detail, about] = await Promise.all([call("detail", { case: id }), aboutOf(under)]);
      if (id !== state.chosen) continue;
      shown = { detail, about };
      showOutcome(detail, about);
      showPartners(detail.partners, about);
      await showRow();
      emit("detail", detail, about);
    } catch (error) {
      if (id === state.chosen && error.code !== "changed-elsewhere") announce(error.message);
    }
  }
  loading = false;
}

let asked = "";
on("rows", () => {
  showRow();
  // Other cases count too, for the day and the partners; but not at each step of a long queue.
  const row = chosenRow();
  const key = `${row?.id} ${row?.changed} ${state.queued ? "" : state.clock}`;
  if (key !== asked && row) load();
  asked = key;
});

onSingleClick("remove", () => remove([chosenRow()]));
onSingleClick("restore", () => act("restore", { ids: [state.chosen] }));
onSingleClick("retry", () => act("run_again", { ids: [state.chosen] }));
onSingleClick("separate", async () => {
  await act("separate", { case_id: state.chosen }, "Separate them");
  focusRow(state.chosen);
});
onSingleClick("pair", async () => {
  if (!byId("other").value) return byId("other").focus();
  announce("");
  if (await act("pair", { ids: [state.chosen, Number(byId("other").value)] }, "Pair them")) focusRow(state.chosen);
});
