// Exports of the list in view, and the patient report.

import { announce, byId, download, guarded, listen } from "./dom.js";
import { fileOf } from "./server.js";
import { inTurn, state } from "./state.js";

const MOST_NOTES = 8;
let report = null;

async function exported(keywords) {
  await inTurn(() => {}); // after whatever was typed
  return fileOf("export", keywords);
}

async function exportAs(kind) {
  announce("");
  byId("saved").textContent = "Preparing the export…";
  try {
    const { name, blob, left_out } = await exported({ kind, scope: state.scope });
    download(blob, name);
    byId("saved").textContent = `Saved as ${name}${left_out.length ? ", with something left out." : "."}`;
    const more = left_out.length > MOST_NOTES ? [`… and ${left_out.length - MOST_NOTES} more.`] : [];
    announce([...left_out.slice(0, MOST_NOTES), ...more].join("\n"));
  } catch (error) {
    byId("saved").textContent = "";
    throw error;
  }
}

// Shows a report, as {name, blob}, to print or save.
export async function showReport(file, title = "Patient report") {
  report = file;
  byId("printing-title").textContent = title;
  byId("sheet").srcdoc = await file.blob.text();
  byId("printing").showModal();
}

for (const button of document.querySelectorAll("[data-export]")) {
  button.addEventListener("click", guarded(() => exportAs(button.dataset.export)));
}
listen("report", "click", async () => showReport(await exported({ kind: "report", ids: [state.chosen] })));
listen("save-report", "click", () => download(report.blob, report.name));
// A browser names the PDF after the page's title.
listen("print", "click", () => {
  const { title } = document;
  document.title = byId("sheet").contentDocument.title = report.name.replace(/\.html$/, "");
  byId("sheet").contentWindow.print();
  document.title = title;
});
