// The work under one bundle: its cases, and the queue that runs them one at a time.
// A case's state is "waiting" (for a field or a file), "queued", "done" or "failed".

import { endsIn } from "./dropping.js";
import * as server from "./server.js";

export const nameOf = (item) => item.files.map(({ name }) => name).join(" + ");
export const isRefused = (item) =>
  item.state === "failed" || (item.state === "done" && item.answer.results.some(({ line }) => line.reason));

const identity = ({ file, name }) => [name, file.size, file.lastModified].join("\0");

// Corrected outlines, and the times of events, are in no table.
export const needsZip = (item) =>
  item.drawn.some(Boolean) || Boolean(item.answer?.results.some((each) => each.has_events));

export class Cases {
  items = [];
  #queue = new Set();
  #urgent = null;
  #running = null;
  #waiting = [];

  // `changed(item)` is called for a case that looks different, and with nothing when the list does.
  constructor(bundle, changed) {
    this.bundle = bundle;
    this.form = bundle.form;
    this.changed = changed;
  }

  get unexported() {
    return this.items.filter((item) => item.exported !== item.edits);
  }

  get single() {
    return this.items.filter((item) => this.lacksFile(item));
  }

  lacksFile({ files, fields }) {
    const { second, alone_field } = this.form;
    return Boolean(second) && files.length === 1 && !fields[alone_field];
  }

  // A file that may do alone, such as a TIFF, is among these once its refusal asks for a pair.
  get unpaired() {
    const asks = (item) => item.answer?.results[0].line.code === "second-file-needed";
    return this.single.filter((item) => item.state === "waiting" || asks(item));
  }

  #made(files, fields) {
    const counters = { runs: 0, edits: 0, exported: -1 };
    return { files, fields: { ...fields }, state: "queued", dabs: [], drawn: [], ...counters };
  }

  // Returns the cases that hold the new files. A file that is listed already is left out.
  async add(files, fields) {
    const known = new Set(this.items.flatMap((item) => item.files.map(identity)));
    const fresh = files.filter((each) => !known.has(identity(each)));
    const added = fresh.map((each) => this.#made([each], fields));
    this.items.push(...added);
    await this.#pairByName(new Set(added));
    const wanted = new Set(fresh);
    const holders = this.items.filter((item) => item.files.some((each) => wanted.has(each)));
    holders.forEach((item) => this.#schedule(item));
    this.changed();
    return holders;
  }

  async #pairByName(added) {
    const single = this.single;
    if (single.length < 2) return;
    const named = new Map(single.map((item) => [nameOf(item), item]));
    // If mepat does not answer, the files stay in the list unpaired.
    const pairs = await server.pairsByName(this.bundle, single.map(nameOf)).catch(() => []);
    for (const names of pairs) {
      const [first, second] = names.map((name) => named.get(name));
      if (first !== second && (added.has(first) || added.has(second))) this.#join(first, second);
    }
  }

  // Where the two disagree on a field that is needed, it is asked for again.
  #join(first, second) {
    for (const [name, value] of Object.entries(second.fields)) {
      const needed = this.form.fields.some((field) => field.name === name && field.needed);
      if (!first.fields[name]) first.fields[name] = value;
      else if (needed && value && value !== first.fields[name]) first.fields[name] = "";
    }
    Object.assign(first, { files: [...first.files, ...second.files], dabs: [], drawn: [] });
    this.#drop(second);
  }

  pair(pairs) {
    for (const [first, second] of pairs) {
      this.#join(first, second);
      this.#schedule(first);
    }
    this.changed();
  }

  separate(item) {
    const other = this.#made([item.files[1]], item.fields);
    Object.assign(item, { files: [item.files[0]], dabs: [], drawn: [] });
    this.items.splice(this.items.indexOf(item) + 1, 0, other);
    [item, other].forEach((each) => this.#schedule(each));
    this.changed();
  }

  #drop(item) {
    this.items.splice(this.items.indexOf(item), 1);
    this.#queue.delete(item);
    item.runs++;
  }

  remove(item) {
    this.#drop(item);
    this.changed();
  }

  close() {
    this.changed = () => {};
    this.#queue.clear();
  }

  // The patient and the visit only label a result; any other field changes it.
  set(item, name, value) {
    item.fields[name] = value;
    item.edits++;
    if (this.form.fields.some((field) => field.name === name)) this.rerun(item);
    else this.changed(item);
  }

  // A field for new files also fills the cases that had no result without it.
  fill(name, value) {
    const own = this.form.fields.some((field) => field.name === name);
    for (const item of this.items) {
      const stuck = item.state === "waiting" || isRefused(item);
      if (own && value && stuck && !item.fields[name]) this.set(item, name, value);
    }
  }

  rerun(item) {
    this.#urgent = item;
    this.#schedule(item);
    this.changed(item);
  }

  #schedule(item) {
    item.runs++;
    item.edits++;
    this.#queue.delete(item);
    const missing = this.form.fields.find((field) => field.needed && !item.fields[field.name]);
    const { name } = item.files[0];
    const large = item.files.find(({ file }) => file.size > this.form.most_bytes);
    if (large) {
      const most = (this.form.most_bytes / 1e6).toLocaleString("en");
      this.#stop(item, "failed", `${large.name}: over the limit of ${most} MB. Split it.`, { code: "over-limit" });
    } else if (this.lacksFile(item) && endsIn(name, this.bundle.suffixes) && !endsIn(name, this.form.alone_suffixes)) {
      this.#stop(item, "waiting", `Needs its ${this.form.second_noun}`);
    } else if (missing) {
      this.#stop(item, "waiting", `Needs the ${missing.label.toLowerCase()}`);
    } else {
      item.state = "queued";
      this.#queue.add(item);
      this.#running ??= this.#work();
    }
  }

  #stop(item, state, reason, { code = "not-run", setting = null } = {}) {
    Object.assign(item, { state, reason, code, setting, answer: null });
  }

  async #work() {
    await null; // so that the caller has finished queueing, and #running is set before it is cleared
    while (this.#queue.size) {
      const item = this.#queue.has(this.#urgent) ? this.#urgent : this.#queue.values().next().value;
      this.#queue.delete(item);
      const runs = item.runs;
      const answer = await server.run(this.bundle, item).catch((error) => error);
      if (item.runs !== runs) continue; // it was changed or removed meanwhile
      if (answer instanceof Error) this.#stop(item, "failed", answer.message, answer);
      else Object.assign(item, { state: "done", answer });
      this.changed(item);
      this.#waiting.splice(0).forEach((resolve) => resolve());
    }
    this.#running = null;
  }

  // Waits for one case, which then goes first, or for all.
  async settled(item) {
    this.#urgent = item ?? this.#urgent;
    while (this.#running && (!item || item.state === "queued")) {
      await Promise.race([this.#running, new Promise((resolve) => this.#waiting.push(resolve))]);
    }
  }

  // A case as exports and reports take it. One with no result still gets its row.
  kept(item, withPictures) {
    const { digest, marks } = this.bundle;
    const labels = { subject: item.fields.subject || null, visit: item.fields.visit || null };
    const inputs = item.files.map(({ name }) => name);
    if (item.state !== "done") {
      const reason = item.state === "failed" ? item.reason : `${nameOf(item)}: not run. ${item.reason}.`;
      const { code, setting } = item;
      return { results: [{ line: { inputs, reason, code, setting, ...labels, bundle: digest, marks } }] };
    }
    const results = item.answer.results.map(({ line, pictures }) => ({
      line: { ...labels, ...line },
      pictures: withPictures ? pictures : {},
    }));
    return { results, outlines: withPictures ? item.answer.outlines : {} };
  }
}
