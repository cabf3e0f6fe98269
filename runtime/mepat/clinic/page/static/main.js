// Starts the page: asks where the records are kept, if that is not known, and opens them.

import "./adding.js";
import "./detail.js";
import "./editor.js";
import "./exporting.js";
import "./patients.js";
import "./studies.js";
import "./timeline.js";
import { showBundles } from "./bundle.js";
import { announce, ask, byId, guarded, listen } from "./dom.js";
import { call, useRecords } from "./server.js";
import { commitTyping, follow, keepPlace, on, place, showScope, state, useSetup } from "./state.js";

let started = {};

function askWhere() {
  byId("records-folder").value = started.folder ?? started.suggested;
  byId("keeping-fault").textContent = started.trouble;
  byId("keeping-cancel").hidden = !started.token;
  if (!byId("keeping").open) byId("keeping").showModal();
}

async function keepIn(folder) {
  const unkept = started.token && !started.folder && (state.total || (await call("patients", { text: "" })).length);
  if (unkept && !(await ask("The work that you did with nothing kept will be lost. Export it first if you need it.", "Go on"))) return;
  try {
    await call("choose_records", { folder });
  } catch (error) {
    byId("keeping-fault").textContent = error.message;
    return;
  }
  if (started.token) return location.reload();
  byId("keeping").close();
  await start();
}

async function start() {
  useRecords(null);
  started = await call("start");
  announce("");
  if (!started.token) return askWhere();
  useRecords(started.token);
  if (place().token !== started.token) history.replaceState(null, "");
  keepPlace({ token: started.token });
  byId("where").textContent = started.folder ? "Saved on this computer" : "Nothing is kept";
  byId("where").classList.toggle("unkept", !started.folder);
  byId("kept").textContent = started.folder
    ? `Every change is saved at once in ${started.folder}. A copy of that folder is a backup.`
    : "Nothing is kept once mepat is closed. Export what you need.";
  byId("places").hidden = byId("where").hidden = false;
  showBundles(started);
  const { under = started.under, scope = {}, chosen } = place();
  follow();
  await Promise.all([under && useSetup(under), showScope(scope, chosen)]);
}

let warm = false;
on("setup", () => {
  if (!warm && !state.about.form.has_outlines) warm = call("warm_up").catch((error) => announce(error.message));
});

listen("alert-close", "click", () => announce(""));
listen("where", "click", askWhere);
listen("keeping-form", "submit", (event) => (event.preventDefault(), keepIn(byId("records-folder").value)));
listen("keep-nothing", "click", () => keepIn(null));
listen("keeping-cancel", "click", () => byId("keeping").close());
listen("keeping", "close", () => started.token || byId("keeping").open || call("start").then(({ token }) => token || askWhere()));
addEventListener("beforeunload", commitTyping);
addEventListener("hashchange", () => location.reload());
guarded(start)();
