// What this tab shows of the records. mepat holds the truth: every change is a call, and the
// page then asks what has changed. Parts of the page follow it with `on`:
//   "setup"   another bundle is in use       "rows"     the list, or the choice in it, has changed
//   "detail"  (detail, about) of the chosen case, or nothing    "settled"  changed, and none is queued

import { announce, ask } from "./dom.js";
import { call } from "./server.js";

export const PAGE_ROWS = 100;
const POLL_MS = 2000;

export const state = {
  about: null, // of the setup that new files are run under
  scope: {}, // {} for the worklist, {patient: id} or {removed: true}
  patient: null,
  ids: [],
  rows: new Map(),
  total: 0,
  most: PAGE_ROWS,
  chosen: null,
  ticked: new Set(),
  clock: -1,
  queued: 0,
};

const listeners = {};
export const on = (event, listener) => (listeners[event] ??= []).push(listener);
export const emit = (event, ...details) => listeners[event]?.forEach((listener) => listener(...details));
export const shownRows = () => state.ids.map((id) => state.rows.get(id));
export const tickedRows = () => shownRows().filter(({ id }) => state.ticked.has(id));

// The tab's own place, which a reload keeps. It holds numbers and a digest, and no name.
export const place = () => history.state ?? {};
export const keepPlace = (more) => history.replaceState({ ...place(), ...more }, "");

const abouts = new Map();
export async function aboutOf(under) {
  if (!abouts.has(under)) abouts.set(under, await call("about", { under }));
  return abouts.get(under);
}

export async function useSetup(under) {
  state.about = await call("about", { under, use: true });
  abouts.set(under, state.about);
  keepPlace({ under });
  emit("setup");
  emit("rows");
}

export function choose(id) {
  commitTyping();
  state.chosen = id ?? null;
  keepPlace({ chosen: state.chosen });
  emit("rows");
}

// A field reports its change when it loses the focus, which a drop does not cause.
export function commitTyping() {
  if (document.activeElement.matches(".field input")) document.activeElement.dispatchEvent(new Event("change"));
}

export function showScope(scope, chosen = null) {
  commitTyping();
  return inTurn(() => {
    Object.assign(state, { scope, chosen, most: PAGE_ROWS, clock: -1, ids: [], ticked: new Set() });
    keepPlace({ scope, chosen });
    return load();
  });
}

async function load() {
  const found = await call("rows", { scope: state.scope, most: state.most, since: state.clock });
  const same = found.clock === state.clock && `${found.ids}` === `${state.ids}`;
  state.queued = found.queued;
  work();
  if (same) return;
  const rows = new Map(state.clock < 0 ? [] : state.ids.map((id) => [id, state.rows.get(id)]));
  found.rows.forEach((row) => rows.set(row.id, row));
  const gone = "patient" in state.scope && !found.patient;
  if (gone || found.ids.some((id) => !rows.has(id))) {
    Object.assign(state, { clock: -1 }, gone && { scope: {} });
    return load();
  }
  const at = state.ids.indexOf(state.chosen);
  Object.assign(state, { rows, ids: found.ids, total: found.total, patient: found.patient, clock: found.clock });
  state.ticked = new Set(state.ids.filter((id) => state.ticked.has(id)));
  if (!state.ids.includes(state.chosen)) state.chosen = state.ids[at] ?? state.ids.at(-1) ?? null;
  emit("rows");
  if (!state.queued) emit("settled");
}

// Calls are made in the order of the user's actions: a click on Pair follows the name just typed.
let last = Promise.resolve();
export function inTurn(job) {
  const done = last.then(job);
  last = done.catch(() => {});
  return done;
}

export const refresh = () => inTurn(load);

// Makes a change and shows its effect. `keywords` may be a function, to be read at its turn, which
// gives nothing to call the change off.
// If mepat has a doubt, the user is asked, with `yes` on the button; a no gives undefined.
export function act(name, keywords = {}, yes = "Go on") {
  return inTurn(async () => {
    const given = typeof keywords === "function" ? await keywords() : keywords;
    if (!given) return;
    try {
      return await call(name, given);
    } catch (error) {
      if (error.code !== "are-you-sure") throw error;
      if (await ask(error.message, yes)) return await call(name, { ...given, sure: true });
    } finally {
      await load();
    }
  });
}

let working = false;
async function work() {
  if (working || !state.queued) return;
  working = true;
  try {
    while (state.queued) {
      await call("work");
      await refresh();
    }
  } catch (error) {
    announce(error.message);
  }
  working = false;
}

// What other tabs change shows here too.
let polling = false;
export function follow() {
  let failure = "";
  const poll = async () => {
    try {
      if (!document.hidden) await refresh();
      failure = "";
    } catch (error) {
      if (failure !== error.message) announce(error.message);
      failure = error.message;
    }
  };
  const again = () => setTimeout(() => poll().then(again), POLL_MS);
  if (polling) return;
  polling = true;
  document.addEventListener("visibilitychange", poll);
  again();
}
