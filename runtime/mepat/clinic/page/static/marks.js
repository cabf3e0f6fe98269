// One case's timeline while it is open: what is in view, the marks, and saving each change.

import { call, fileOf } from "./server.js";
import { refresh } from "./state.js";

const SHORTEST_VIEW = 0.2; // seconds
const SHORTEST_MARK = 0.1;
const SHARP_COLUMNS = 1400; // of the trace in view
const AROUND_SOUND = 0.3;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const rounded = (seconds) => Math.round(seconds * 1000) / 1000;
let speaker = null;

export class Marks {
  // `show` is called after every change, and `fail` with an error that the user must see.
  constructor(id, line, show, fail) {
    Object.assign(this, { id, line, show, fail, marks: line.marks, view: [line.start, line.end], chosen: null, close: null });
    this.jobs = Promise.resolve();
    this.waiting = 0;
  }

  get span() { return this.view[1] - this.view[0]; }
  get middle() { return this.view[0] + this.span / 2; }
  labelOf = (name) => this.line.labels.find((each) => each.name === name);

  look(start, span) {
    const { line } = this;
    span = clamp(span, SHORTEST_VIEW, line.end - line.start);
    start = clamp(start, line.start, line.end - span);
    this.view = [start, start + span];
    this.show();
    this.sharpen().catch(this.fail);
  }

  zoom(factor, at = this.chosen && this.inView(this.chosen) ? (this.chosen.start + this.chosen.end) / 2 : this.middle) {
    const span = clamp(this.span * factor, SHORTEST_VIEW, this.line.end - this.line.start);
    this.look(at - ((at - this.view[0]) * span) / this.span, span);
  }

  inView = ({ start, end }) => end >= this.view[0] && start <= this.view[1];

  // Whether the trace in hand is too coarse for the view.
  get blurred() {
    const { close, view, line } = this;
    if (!line.overview) return false;
    const covers = close && close.from <= view[0] && close.to >= view[1];
    if (covers && close.to - close.from < 4 * this.span) return false; // it was fetched for such a view
    const step = covers ? (close.envelope?.step ?? 0) : line.overview.step;
    return step > Math.max(this.span / SHARP_COLUMNS, 1.01 / line.trace.rate);
  }

  async sharpen() {
    if (this.fetching) return;
    this.fetching = true;
    try {
      while (this.blurred) {
        const [from, to] = [this.view[0] - this.span, this.view[1] + this.span];
        const { kept, envelope } = await call("close_up", { case: this.id, start: from, end: to });
        if (kept) this.close = { from, to, envelope };
        else await call("timeline", { case: this.id, with_trace: false });
        this.show();
      }
    } finally {
      this.fetching = false;
    }
  }

  choose(mark) {
    this.chosen = mark ?? null;
    this.show();
  }

  step(by) {
    const { marks, chosen, view } = this;
    const inView = by > 0 ? marks.find(({ end }) => end >= view[0]) : marks.findLast(({ start }) => start <= view[1]);
    const mark = chosen ? (marks[marks.indexOf(chosen) + by] ?? chosen) : inView;
    if (!mark) return;
    this.chosen = mark;
    const length = mark.end - mark.start;
    const fitting = Math.max(2 * length, this.line.trace?.audible ? 4 : 12);
    const span = this.span > 1.2 * length && this.span < 4 * fitting ? this.span : fitting;
    this.look(mark.start + length / 2 - span / 2, span);
  }

  // The room that a mark has, up to the next of its kind on each side.
  room(mark, at = (mark.start + mark.end) / 2) {
    const alike = this.marks.filter((each) => each !== mark && each.label === mark.label);
    const before = alike.findLast(({ start }) => start <= at);
    return [before?.end ?? this.line.start, alike.find(({ start }) => start > at)?.start ?? this.line.end];
  }

  // Moves the chosen mark's start, its end, or both. `save` keeps that.
  shift(byStart, byEnd) {
    const mark = this.chosen;
    const [least, most] = this.room(mark);
    const shortest = Math.min(SHORTEST_MARK, mark.end - mark.start);
    if (byStart && byEnd) byStart = byEnd = clamp(byStart, least - mark.start, most - mark.end);
    else if (byStart) byStart = clamp(byStart, least - mark.start, mark.end - shortest - mark.start);
    else byEnd = clamp(byEnd, mark.start + shortest - mark.end, most - mark.end);
    Object.assign(mark, { start: rounded(mark.start + byStart), end: rounded(mark.end + byEnd) });
    this.show();
  }

  add(name, at = this.middle) {
    const { lane, seconds } = this.labelOf(name);
    const mark = { label: name, lane, note: "", chews: null };
    const [least, most] = this.room(mark, at);
    if (at <= least && least > this.line.start) throw new Error("There is a mark here already. Go to a free place, and add it there.");
    Object.assign(mark, { start: rounded(Math.max(at - seconds / 2, least)), end: rounded(Math.min(at + seconds / 2, most)) });
    this.marks.push(mark);
    this.chosen = mark;
    this.save();
  }

  relabel(name) {
    const { lane, counted } = this.labelOf(name);
    Object.assign(this.chosen, { label: name, lane, note: "" }, !counted && { chews: null });
    this.save();
  }

  remove() {
    this.marks.splice(this.marks.indexOf(this.chosen), 1);
    this.chosen = null;
    this.save();
  }

  // Changes that are made while one is being saved go together in the next.
  save() {
    this.marks.sort((one, other) => one.start - other.start);
    if (this.unsaved) return this.show();
    this.unsaved = true;
    this.change("set_marks", () => ((this.unsaved = false), { marks: this.marks }));
  }

  // A change names the correction that it was made on, so that another tab's is never overwritten.
  change(name, keywords = () => ({})) {
    this.waiting += 1;
    this.show();
    this.jobs = this.jobs
      .then(async () => (this.line.correction = await call(name, { case: this.id, correction: this.line.correction, ...keywords() })))
      .catch(this.fail)
      .then(() => this.waiting === 1 && this.reload())
      .catch(this.fail)
      .finally(() => ((this.waiting -= 1), this.show()));
    this.jobs.then(refresh).catch(this.fail);
  }

  async reload() {
    const line = await call("timeline", { case: this.id, with_trace: false });
    if (this.waiting > 1 || this.dragging) return;
    const was = this.chosen;
    const same = ({ start, end, label }) => label === was.label && start <= was.end && end >= was.start;
    const near = (mark) => Math.abs(mark.start - was.start);
    this.chosen = (was && line.marks.filter(same).sort((one, other) => near(one) - near(other))[0]) ?? null;
    Object.assign(this, { line: { ...line, overview: this.line.overview }, marks: line.marks });
  }

  // Plays the chosen mark, or else what is in view.
  async play() {
    const [start, end] = this.chosen ? [this.chosen.start - AROUND_SOUND, this.chosen.end + AROUND_SOUND] : this.view;
    speaker ??= new AudioContext();
    const { blob } = await fileOf("sound", { case: this.id, start, end });
    const buffer = await speaker.decodeAudioData(await blob.arrayBuffer());
    this.hush();
    this.playing = new AudioBufferSourceNode(speaker, { buffer });
    this.playing.connect(speaker.destination);
    this.playing.start();
  }

  hush = () => this.playing?.stop();
}
