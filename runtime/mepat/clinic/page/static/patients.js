// Finding a patient, and their own page: history, another name, and deleting them.
// A further panel puts itself in #patient-panels, and follows `on("settled")` with `state.patient`.

import { announce, ask, byId, counted, element, guarded, listen, onSingleClick, showOnce } from "./dom.js";
import { Fields } from "./fields.js";
import { seriesOf } from "./history.js";
import { notify } from "./list.js";
import { testsOf } from "./namesakes.js";
import { call } from "./server.js";
import { act, on, showScope, state } from "./state.js";

const MOST_FOUND = 50;

async function open(patient) {
  byId("finder").close();
  await showScope({ patient });
  byId("patient-name").focus();
}

async function search() {
  const text = byId("search").value;
  const found = await call("patients", { text });
  if (text !== byId("search").value) return;
  const line = ({ id, name, cases, last_date }) =>
    element(
      "li",
      {},
      element(
        "button",
        { type: "button", onclick: guarded(() => open(id)) },
        element("b", {}, name),
        element("span", { class: "quiet" }, testsOf({ cases, last_date })),
      ),
    );
  byId("found").replaceChildren(...found.map(line));
  const none = text ? "Nobody has that name." : "No patients yet. Name the patient of a result, and they appear here.";
  byId("found-count").textContent =
    found.length >= MOST_FOUND ? `The newest ${MOST_FOUND}. Type more to narrow it.` : found.length ? counted(found.length, "patient") : none;
  return found;
}

let naming = null;
on("rows", () => {
  const { patient, scope } = state;
  byId("patient").hidden = !patient;
  const current = patient ? "find" : scope.removed ? "show-removed" : "show-worklist";
  for (const tab of byId("places").children) tab.setAttribute("aria-current", tab.id === current && "page");
  const owner = state.rows.get(state.chosen)?.patient_id;
  byId("open-patient").hidden = !owner || owner === patient?.id;
  if (!patient) return;
  byId("patient-name").textContent = patient.name;
  if (naming?.id !== patient.id) {
    const rename = (_, value, seen) => act("rename_patient", { patient_id: patient.id, name: value, seen });
    naming = { id: patient.id, fields: new Fields(byId("rename"), [{ name: "name", label: "Name", kind: "text" }], rename, "Rename") };
    showOnce(byId("history"), null, () => []);
  }
  const { open: wasOpen } = naming.fields.more;
  naming.fields.update(patient, { seen: patient.name });
  naming.fields.more.open = wasOpen;
});

on("settled", async () => {
  const { patient, clock } = state;
  if (!patient) return;
  const found = await call("history", { patient: patient.id }).catch((error) => announce(error.message));
  if (!found || patient.id !== state.patient?.id || clock !== state.clock) return;
  showOnce(byId("history"), found, () => (found.length ? found.map(seriesOf) : [element("p", { class: "quiet" }, "No results yet.")]));
});

listen("show-worklist", "click", () => showScope({}));
listen("show-removed", "click", () => showScope({ removed: true }));
listen("open-patient", "click", () => open(state.rows.get(state.chosen).patient_id));
listen("find", "click", () => {
  byId("finder").showModal();
  byId("search").select();
  return search();
});
listen("search", "input", search);
listen("search", "keydown", async ({ key }) => {
  const found = key === "Enter" && (await search());
  if (found?.length === 1) await open(found[0].id);
  else if (found?.length || key === "ArrowDown") byId("found").querySelector("button")?.focus();
});
onSingleClick("delete-patient", async () => {
  const { id, name, cases } = state.patient;
  const question = `Delete ${name}, with ${counted(cases, "test")}, their corrections and mepat’s copies of their files? This cannot be undone.`;
  if (!(await ask(question, "Delete for good"))) return;
  await act("delete_patient", { patient_id: id });
  notify(`${name} is deleted. Your own backups, exports and original files are not touched.`);
  byId("find").focus();
});
