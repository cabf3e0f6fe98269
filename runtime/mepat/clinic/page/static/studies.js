// Many results together: a patient's days, before and after, and a check on local volunteers.

import { announce, byId, download, element, guarded, showOnce } from "./dom.js";
import { showReport } from "./exporting.js";
import { call, fileOf } from "./server.js";
import { aboutOf, inTurn, on, shownRows, state } from "./state.js";

const button = (text, action, attributes = {}) => element("button", { type: "button", onclick: guarded(action), ...attributes }, text);

// A dialog whose `work` shows its progress, and its failure, inside it.
function dialogOf(id, title, ...children) {
  const status = element("p", { role: "status" });
  const heading = element("form", { method: "dialog", class: "bar" }, element("h2", { id: `${id}-title` }, title), element("button", {}, "Close"));
  const dialog = element("dialog", { id, class: "small", "aria-labelledby": `${id}-title` }, heading, children, status);
  document.body.append(dialog);
  const say = (textContent, className = "") => Object.assign(status, { textContent, className });
  const work = async (meanwhile, job) => {
    say(meanwhile);
    await job().then(() => say(""), (error) => (dialog.open ? say(error.message, "caution") : announce(error.message)));
  };
  return { work, show: () => (say(""), dialog.showModal()) };
}

// A patient's days

const days = element("div", { id: "days" });
function daysOf({ title, header, rows, notes }) {
  const row = ([day, ...cells]) => {
    const missing = cells.length === 1 && cells[0] === "no data";
    const wide = missing ? { colspan: header.length - 1 } : {};
    return element("tr", missing ? { class: "missing" } : {}, element("th", { scope: "row" }, day), cells.map((text) => element("td", wide, text)));
  };
  const table = element("table", {}, element("tr", {}, header.map((text) => element("th", { scope: "col" }, text))), rows.map(row));
  return element(
    "div",
    {},
    element("h3", {}, "Day by day"),
    element("p", { class: "quiet" }, title),
    rows.length && element("div", { class: "days", tabindex: 0, role: "group", "aria-label": `${title}, day by day` }, table),
    notes.map((text) => element("p", { class: "quiet" }, text)),
  );
}

const printDays = button("Report by day", async () => showReport(await fileOf("days_report", { patient: state.patient.id })), { hidden: "" });
let whose = null;
on("rows", () => {
  if (whose === state.patient?.id) return;
  whose = state.patient?.id;
  showOnce(days, [], () => []);
  printDays.hidden = true;
});
on("settled", async () => {
  const { patient, clock } = state;
  const found = patient && (await call("days", { patient: patient.id }).catch((error) => announce(error.message)));
  if (!found || patient.id !== state.patient?.id || clock !== state.clock) return;
  showOnce(days, found, () => found.map(daysOf));
  printDays.hidden = !found.length;
});

// Before and after

let compared = null; // the setup's key
const setup = element("p", { class: "quiet" });
const members = element("div", { id: "members", role: "group", "aria-label": "Patients" });
const [first, second] = ["visit-before", "visit-after"].map((id) => element("select", { id }));
const field = (text, control) => element("div", { class: "field" }, element("label", { for: control.id }, text), control);
const boxes = () => [...members.querySelectorAll("input")];
const comparing = dialogOf(
  "comparing",
  "Before and after",
  setup,
  members,
  element("div", { class: "fields" }, field("Before", first), field("After", second)),
  element(
    "div",
    { class: "actions" },
    button("Compare", () => comparing.work("Comparing…", compare), { class: "primary" }),
    button("Tick all", () => boxes().forEach((box) => (box.checked = true))),
    button("Tick none", () => boxes().forEach((box) => (box.checked = false))),
  ),
);

async function compare() {
  const visits = [...new Set([first.value, second.value])].filter(Boolean);
  if (visits.length === 1) throw new Error("Choose two different visits, or leave both at “All visits”.");
  const patients = boxes().filter((box) => box.checked).map((box) => Number(box.value));
  await showReport(await fileOf("before_after", { under: compared, patients, visits }), "Before and after");
}

// With a patient, only they are offered.
async function openComparing(under, patient) {
  const [all, about] = await inTurn(() => Promise.all([call("study_members", { under }), aboutOf(under)]));
  const found = all.filter(({ id }) => !patient || id === patient);
  compared = under;
  setup.textContent = found.length ? `Results under: ${about.title}` : `No named patient has a result under: ${about.title}`;
  const member = ({ id, name, visits }) =>
    element("label", {}, element("input", { type: "checkbox", value: id, checked: "" }), name, element("span", { class: "quiet" }, visits.join(", ")));
  members.replaceChildren(...found.map(member));
  const visits = [...new Set(found.flatMap((each) => each.visits))];
  for (const select of [first, second]) {
    select.replaceChildren(element("option", { value: "" }, "All visits"), ...visits.map((visit) => element("option", { value: visit }, visit)));
  }
  comparing.show();
}

const ownComparison = () => openComparing((state.rows.get(state.chosen) ?? shownRows().at(-1) ?? state.about).under, state.patient.id);
byId("patient-panels").append(days, element("div", { class: "actions end" }, button("Before and after…", ownComparison), printDays));

// Local volunteers

const picker = element("input", { id: "volunteer-files", type: "file", webkitdirectory: "", hidden: "" });
async function saveSheet() {
  const { blob, name } = await fileOf("volunteers_sheet", { under: state.about.under });
  download(blob, name);
}
const checking = dialogOf(
  "checking",
  "Does this bundle work here?",
  element("p", {}, "Another scanner, sensor or lot of gum can shift every result. Before you rely on a bundle, do its test on volunteers who meet its rules."),
  element(
    "ol",
    {},
    element("li", {}, "Put the volunteers’ files in one folder."),
    element("li", {}, "List them, with what is known of each, in a sheet named samples.csv or samples.xlsx in that folder."),
    element("li", {}, "Choose the folder. Its files are not kept in the records."),
  ),
  element(
    "div",
    { class: "actions" },
    button("Choose the volunteers’ folder…", () => picker.click(), { class: "primary" }),
    button("Save a blank sheet", () => checking.work("Making the sheet…", saveSheet)),
  ),
  picker,
);
picker.addEventListener("change", async () => {
  const files = [...picker.files].map((file) => ({ file, name: file.webkitRelativePath }));
  picker.value = "";
  if (!files.length) return;
  await checking.work("Checking. This may take some minutes…", async () => showReport(await fileOf("check_on_volunteers", { under: state.about.under, files }), "Check on local volunteers"));
});

const check = button("Check on volunteers…", checking.show);
const tools = element("div", { class: "actions" }, button("Compare a study…", () => openComparing(state.about.under)), check);
on("setup", () => {
  check.hidden = !state.about.has_bundle;
  byId("bundle").querySelector(".bar").append(tools);
});
