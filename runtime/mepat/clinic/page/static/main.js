// Ties the page's parts together.

import { showBundle } from "./bundle.js";
import { Cases, nameOf, needsZip } from "./cases.js";
import { showCase, showState } from "./detail.js";
import { announce, byId, counted, download, element, guarded } from "./dom.js";
import { chosen, dropped, endsIn } from "./dropping.js";
import { openEditor, showEditorState } from "./editor.js";
import { defaultFields } from "./fields.js";
import { focusRow, markRow, showCounts, showList, showRow } from "./list.js";
import * as server from "./server.js";

const ENDINGS = { zip: "zip", csv: "csv", xlsx: "xlsx", fhir: "fhir.json" };
const BUNDLE_BYTES = 32e6;
const bundles = new Map();
let cases = null;
let current = null;
let defaults = {};

const on = (id, event, action) => byId(id).addEventListener(event, guarded(action));

// A field reports its change when it loses the focus, which a drop does not cause.
function commitTyping() {
  const field = document.activeElement;
  if (field.matches(".field input")) field.blur();
}

function choose(item) {
  commitTyping();
  markRow(current, false);
  current = item;
  markRow(current, true);
  showCase(cases, current);
}

function changed(item) {
  if (item) {
    showRow(cases, item);
    showEditorState(item);
    if (item === current) showState(cases, item);
  } else {
    showList(cases, choose);
    choose(cases.items.includes(current) ? current : cases.items[0]);
  }
  showCounts(cases);
}

function useBundle(bundle) {
  bundles.set(bundle.digest, bundle);
  const left = cases?.unexported.length;
  const other = bundle.digest !== cases?.bundle.digest;
  if (other && (!left || confirm(`${counted(left, "result")} not exported will be lost. Change the bundle?`))) {
    cases?.close();
    cases = new Cases(bundle, changed);
    defaults = {};
    const filled = (name, value) => {
      defaults[name] = value;
      cases.fill(name, value);
      if (current) showCase(cases, current);
    };
    byId("defaults").replaceChildren(...defaultFields(bundle.form, defaults, filled));
    changed();
  }
  showBundle(bundles.get(cases.bundle.digest));
  const options = [...bundles.values()].map(({ digest, title }) =>
    element("option", { value: digest }, `${title} (${digest.slice(0, 8)})`),
  );
  byId("bundles").replaceChildren(...options);
  byId("bundles").value = cases.bundle.digest;
  byId("bundles").hidden = bundles.size < 2;
  byId("welcome").hidden = true;
  byId("bench").hidden = byId("switch").hidden = false;
  return cases.bundle.digest === bundle.digest;
}

async function openBundle(found) {
  announce("");
  if (found.file.size > BUNDLE_BYTES) throw new Error(`${found.name}: too large to be a bundle.`);
  byId("opening").textContent = "Checking the bundle…";
  try {
    return useBundle(await server.openBundle(found));
  } catch (error) {
    throw new Error(`This bundle cannot be used.\n${error.message.split("\n").slice(0, 6).join("\n")}`);
  } finally {
    byId("opening").textContent = "";
  }
}

// From a folder only this test's files are taken; a file given by itself always gets an answer.
async function add(files) {
  commitTyping();
  announce("");
  const loose = ({ name }) => !name.includes("/");
  const found = files.filter((each) => loose(each) && endsIn(each.name, [".xml"]));
  if (found.length > 1) throw new Error("Open one bundle at a time.");
  if (found.length && !(await openBundle(found[0]))) return;
  if (!cases) throw new Error("Open a bundle first: the file whose name ends in .mepat.xml.");
  const inputs = files.filter((each) => (loose(each) ? each !== found[0] : endsIn(each.name, cases.bundle.suffixes)));
  if (!inputs.length && !found.length) throw new Error(`No ${cases.form.noun} were found there.`);
  const added = await cases.add(inputs, defaults);
  if (added.length) choose(added[0]);
  else if (inputs.length) announce("Those files are in the list already.");
}

async function exportAs(kind) {
  const work = cases;
  byId("saved").textContent = "Preparing the export…";
  await work.settled();
  const edits = work.items.map((item) => [item, item.edits]);
  try {
    const kept = work.items.map((item) => work.kept(item, kind === "zip"));
    const name = `mepat-${new Date().toLocaleDateString("sv")}.${ENDINGS[kind]}`;
    download(await server.exported(work.bundle, kind, kept), name);
    for (const [item, count] of edits) if (kind === "zip" || !needsZip(item)) item.exported = count;
  } finally {
    showCounts(cases);
  }
}

async function openReport() {
  const item = current;
  await cases.settled(item);
  byId("sheet").srcdoc = await server.report(cases.bundle, [cases.kept(item, true)]);
  byId("sheet").dataset.name = nameOf(item).replace(/\.[^.]*$/, "");
  byId("printing").showModal();
}

function remove() {
  const item = current;
  const worked = item.drawn.some(Boolean) || item.state === "done";
  if (worked && cases.unexported.includes(item) && !confirm("This result is not exported. Remove it?")) return;
  const at = cases.items.indexOf(item);
  choose(cases.items[at + 1] ?? cases.items[at - 1]);
  cases.remove(item);
  if (current) focusRow(current);
}

function pairInOrder() {
  const single = cases.single.filter((item) => item.state === "waiting");
  if (single.length % 2) throw new Error("An odd number of files cannot be paired in order. Add or remove one.");
  cases.pair(single.flatMap((item, index) => (index % 2 ? [[single[index - 1], item]] : [])));
  focusRow(current);
}

for (const button of document.querySelectorAll("[data-picks]")) {
  button.addEventListener("click", () => byId(button.dataset.picks).click());
}
for (const button of document.querySelectorAll("[data-export]")) {
  button.addEventListener("click", guarded(() => exportAs(button.dataset.export)));
}
on("bundle-file", "change", ({ target }) => Promise.all(chosen(target).map(openBundle)));
on("files", "change", ({ target }) => add(chosen(target)));
on("folder", "change", ({ target }) => add(chosen(target)));
on("bundles", "change", ({ target }) => useBundle(bundles.get(target.value)));
on("alert-close", "click", () => announce(""));
on("pair-in-order", "click", pairInOrder);
on("correct", "click", () => openEditor(cases, current));
on("retry", "click", () => cases.rerun(current));
on("remove", "click", remove);
on("report", "click", openReport);
on("print", "click", () => byId("sheet").contentWindow.print());
on("save-report", "click", () => {
  const { srcdoc, dataset } = byId("sheet");
  download(new Blob([srcdoc], { type: "text/html" }), `${dataset.name}.report.html`);
});

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener(
  "drop",
  guarded(async (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    const wanted = event.dataTransfer.types.includes("Files") && !document.querySelector("dialog[open]");
    if (wanted) await add(await dropped(event.dataTransfer));
  }),
);
addEventListener("beforeunload", (event) => {
  commitTyping();
  if (cases?.unexported.length) event.preventDefault();
});

const start = guarded(async () => {
  const offered = await server.listBundles();
  announce("");
  offered.forEach((bundle) => bundles.set(bundle.digest, bundle));
  if (offered.length && !cases) useBundle(offered[0]);
});
addEventListener("hashchange", start);
start();
