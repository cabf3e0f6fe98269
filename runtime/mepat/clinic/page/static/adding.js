// Adding files and bundles, and the settings for new files.

import { announce, byId, counted, listen, guarded, today } from "./dom.js";
import { chosen, dropped, endsIn } from "./dropping.js";
import { choicesOf, DATE, Fields, VISIT } from "./fields.js";
import { scrollIntoView } from "./list.js";
import { showBundles } from "./bundle.js";
import { call } from "./server.js";
import { act, choose, commitTyping, inTurn, on, showScope, shownRows, state, useSetup } from "./state.js";

const BUNDLE_BYTES = 32e6;
let values = {};
let fields = null;
let followsToday = false; // until the user sets a date, so that a page left open overnight is right

// No patient is among them, so that one patient's name cannot slip onto the next one's files.
// Nor is today assumed where recordings are added up by day.
on("setup", () => {
  const { under, form, defaults, has_days } = state.about;
  const own = (values = { ...defaults });
  followsToday = !has_days;
  const changed = (name, value) => {
    const answers = () => Object.entries({ ...own[name], ...value }).filter(([, meaning]) => meaning);
    own[name] = typeof value === "object" ? Object.fromEntries(answers()) : value;
    followsToday &&= name !== "date";
    showDefaults();
    if (name !== "visit" && name !== "date") return act("offer", { under, settings: { [name]: own[name] } });
  };
  const date = { ...DATE, hint: "Where a file has none" };
  const settings = form.fields.filter(({ per_case }) => !per_case);
  fields = new Fields(byId("defaults"), [...settings, VISIT, date], changed, "More settings for new files");
});

function showDefaults() {
  if (!state.about) return;
  const { under, form } = state.about;
  if (followsToday) values.date = today();
  fields.update(values, { choices: choicesOf(shownRows().filter((row) => row.under === under)) });
  byId("add-title").textContent = `Add ${form.noun}${state.patient ? ` for ${state.patient.name}` : ""}`;
  byId("formats").textContent = `Drop them here. ${form.formats}.`;
  byId("add").hidden = Boolean(state.scope.removed);
}
on("rows", showDefaults);

async function openBundle(found) {
  announce("");
  if (found.file.size > BUNDLE_BYTES) throw new Error(`${found.name}: too large to be a bundle.`);
  byId("opening").textContent = "Checking the bundle…";
  try {
    const under = await call("open_bundle", { files: [found] });
    showBundles(await call("start"));
    await useSetup(under);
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
  const bundles = files.filter((each) => loose(each) && endsIn(each.name, [".xml"]));
  if (bundles.length > 1) throw new Error("Open one bundle at a time.");
  if (bundles.length) await inTurn(() => openBundle(bundles[0]));
  if (state.scope.removed) await showScope({});
  await inTurn(() => {}); // a bundle may still be opening
  if (!state.about) throw new Error("Open a bundle first: the file whose name ends in .mepat.xml.");
  const { form, suffixes, under } = state.about;
  const inputs = files.filter((each) => (loose(each) ? each !== bundles[0] : endsIn(each.name, suffixes)));
  if (!inputs.length && !bundles.length) throw new Error(`No ${form.noun} were found there.`);
  const large = inputs.filter(({ file }) => file.size > form.most_bytes);
  const most = (form.most_bytes / 1e6).toLocaleString("en");
  const notes = large.map(({ name }) => `${name} was not added: it is over the limit of ${most} MB. Split it.`);
  if (inputs.length > large.length) {
    const sent = inputs.filter((each) => !large.includes(each));
    showDefaults();
    state.most = Math.max(state.most, state.ids.length + sent.length);
    byId("formats").textContent = `Copying ${counted(sent.length, "file")}…`;
    const keywords = { under, files: sent, values: { ...values, patient: state.patient?.name } };
    const { ids, known } = await act("add", keywords).finally(showDefaults);
    if (known) notes.push(`${counted(known, "file")} not added: already in the records, on the worklist or under a patient.`);
    if (ids.length) {
      state.ticked.clear();
      choose(ids[0]);
      scrollIntoView(ids[0]);
    }
  }
  if (notes.length) announce(notes.join("\n"));
}

for (const button of document.querySelectorAll("[data-picks]")) {
  button.addEventListener("click", () => byId(button.dataset.picks).click());
}
listen("bundle-file", "change", ({ target }) => Promise.all(chosen(target).map((each) => inTurn(() => openBundle(each)))));
listen("files", "change", ({ target }) => add(chosen(target)));
listen("folder", "change", ({ target }) => add(chosen(target)));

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
