// Draws a timeline: the whole of it as a strip, the trace, a lane for each kind of mark, and the
// time axis. A `view` is the [start, end] in seconds that fills the canvas.

const [INK, QUIET, MARK, BAND, TRACK, CHOSEN, GREY] = ["#12395b", "#4d5966", "#2f7fb5", "#3d8b5f", "#eef2f6", "#c25400", "#777777"];
const [LEFT, RIGHT, STRIP, TRACE, LANE, AXIS] = [140, 12, 34, 210, 32, 44];
const STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200];
const DAY = 86400;
const TICK_ROOM = 95; // pixels between two labels of the axis
const DATES = new Intl.DateTimeFormat("en-GB", { weekday: "short", day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });

// What to add to a time to get the recording's own wall clock, which is then read as UTC.
const shift = ({ started, start }) => (started ? Date.parse(`${started}Z`) / 1000 - start : 0);
export const dateAt = (line, time) => (line.started ? DATES.format(Math.round((time + shift(line)) * 1000)) : "");

// 12:30:05.2 by the clock, or 0:30:05.2 where the recording has none.
export function timeAt(line, time, digits) {
  const seconds = Math.round((time + shift(line)) * 10 ** digits) / 10 ** digits;
  const text = new Date(Math.round((line.started ? seconds : Math.abs(seconds)) * 1000)).toISOString();
  const hours = line.started ? text.slice(11, 13) : `${seconds < 0 ? "−" : ""}${Math.floor(Math.abs(seconds) / 3600)}`;
  return hours + text.slice(13, digits ? 20 + digits : 19);
}

export class Tracks {
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    const tile = Object.assign(document.createElement("canvas"), { width: 8, height: 8 }).getContext("2d");
    tile.fillStyle = "#f7f7f7";
    tile.fillRect(0, 0, 8, 8);
    tile.strokeStyle = GREY;
    tile.stroke(new Path2D("M0 8L8 0"));
    this.hatch = this.pen.createPattern(tile.canvas, "repeat");
  }

  x = (time, [start, end] = this.view) => LEFT + (this.width * (time - start)) / (end - start);
  time = (x, [start, end] = this.view) => start + ((x - LEFT) * (end - start)) / this.width;
  inStrip = (y) => y < STRIP;
  laneAt = (y) => this.lanes[Math.floor((y - this.lanesTop) / LANE)];

  draw({ line, view, marks, chosen, close }) {
    const { pen, canvas } = this;
    const first = line.labels.slice(0, -1).map(({ lane }) => lane);
    const used = new Set(marks.map(({ lane }) => lane));
    const own = [...new Set([...first, ...used])].filter((lane, at) => used.has(lane) || (!at && !marks.length));
    this.lanes = [...own, ...Object.keys(line.bands), ...(line.no_data.length ? ["no data"] : [])];
    Object.assign(this, { view, width: canvas.clientWidth - LEFT - RIGHT, lanesTop: STRIP + (line.trace ? TRACE : 0) });
    const bottom = this.lanesTop + LANE * this.lanes.length;
    canvas.style.height = `${bottom + AXIS}px`;
    Object.assign(canvas, { width: canvas.clientWidth * devicePixelRatio, height: (bottom + AXIS) * devicePixelRatio });
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: "13px system-ui, sans-serif", textBaseline: "middle" });
    const name = (text, y) => this.text(text, LEFT - 10, y, "right", QUIET, LEFT - 14);
    name("all of it", 12);
    if (line.trace) name(line.trace.name, STRIP + TRACE / 2);
    this.lanes.forEach((lane) => name(lane, this.top(lane) + LANE / 2));
    this.axis(line, bottom);
    pen.clip(new Path2D(`M${LEFT} 0h${this.width}v${bottom}h${-this.width}z`));
    this.strip(line, marks);
    this.lanes.forEach((lane) => this.bars([view], this.top(lane) + 4, LANE - 8, TRACK));
    const spans = (some) => some.map(({ start, end }) => [start, end]);
    if (line.trace) {
      this.bars(spans(marks.filter((mark) => mark !== chosen && mark.lane !== line.labels.at(-1).lane)), STRIP, TRACE, `${MARK}22`);
      if (chosen) this.bars(spans([chosen]), STRIP, TRACE, `${CHOSEN}22`);
      this.bars(line.no_data, STRIP, TRACE, this.hatch);
      const covers = close && close.from <= view[0] && close.to >= view[1];
      this.trace(covers ? close.envelope : line.overview);
      this.ticks(line.ticks);
    }
    for (const lane of own) {
      const colour = lane === line.labels.at(-1).lane ? "#8a6fb0" : MARK;
      this.bars(spans(marks.filter((mark) => mark.lane === lane)), this.top(lane) + 4, LANE - 8, colour);
    }
    for (const [lane, rows] of Object.entries(line.bands)) this.bars(rows, this.top(lane) + 10, LANE - 20, BAND);
    this.bars(line.no_data, this.top("no data") + 4, LANE - 8, this.hatch);
    if (chosen) this.bars(spans([chosen]), this.top(chosen.lane) + 1, LANE - 2, CHOSEN, 4);
    for (const mark of marks) {
      const [left, right] = [Math.max(this.x(mark.start), LEFT), Math.min(this.x(mark.end), LEFT + this.width)];
      const note = mark.chews === null ? mark.note : `${mark.chews} chews`;
      if (right - left > 8 * note.length) this.text(note, (left + right) / 2, this.top(mark.lane) + LANE / 2, "center", "#fff");
    }
  }

  top = (lane) => this.lanesTop + LANE * this.lanes.indexOf(lane);

  text(words, x, y, textAlign, fillStyle, room) {
    Object.assign(this.pen, { textAlign, fillStyle }).fillText(words, x, y, room);
  }

  bars(spans, top, height, fill, least = 2, view = this.view) {
    const { pen } = this;
    pen.fillStyle = fill;
    pen.beginPath();
    for (const [start, end] of spans.filter(([start, end]) => end >= view[0] && start <= view[1])) {
      const [left, right] = [Math.max(this.x(start, view), 0), Math.min(this.x(end, view), LEFT + this.width)];
      pen.rect(Math.min(left, (left + right - least) / 2), top, Math.max(right - left, least), height);
    }
    pen.fill();
  }

  strip(line, marks) {
    const whole = [line.start, line.end];
    this.bars([whole], 4, 16, TRACK, 1, whole);
    this.bars(line.no_data, 4, 16, this.hatch, 1, whole);
    this.bars(marks.map(({ start, end }) => [start, end]), 7, 10, MARK, 1, whole);
    const [left, right] = this.view.map((time) => this.x(time, whole));
    Object.assign(this.pen, { strokeStyle: INK, lineWidth: 2 }).strokeRect(left, 2, Math.max(right - left, 3), 20);
  }

  // Each pixel's range or, close up, a line through the samples. It is scaled to what is in view.
  trace(envelope) {
    if (!envelope) return;
    const { pen, view } = this;
    const { start, step, low, high } = envelope;
    const [first, last] = [Math.max(Math.floor((view[0] - start) / step), 0), Math.min(Math.ceil((view[1] - start) / step), low.length - 1)];
    const columns = [];
    for (let at = first; at <= last; at++) {
      if (low[at] === null) continue;
      const [x, before] = [this.x(start + at * step), columns.at(-1)];
      if (before && Math.floor(x) === Math.floor(before.x)) {
        Object.assign(before, { low: Math.min(before.low, low[at]), high: Math.max(before.high, high[at]) });
      } else columns.push({ x, low: low[at], high: high[at], joined: at > first && low[at - 1] !== null });
    }
    const [least, most] = [Math.min(...columns.map((each) => each.low)), Math.max(...columns.map((each) => each.high))];
    const y = (value) => STRIP + TRACE - 8 - (TRACE - 30) * (most > least ? (value - least) / (most - least) : 0.5);
    Object.assign(pen, { strokeStyle: INK, fillStyle: INK, lineWidth: 1 });
    if (last - first > this.width) {
      return columns.forEach((each, at) => {
        const before = each.joined ? columns[at - 1] : each;
        const [top, foot] = [y(Math.max(each.high, before.low)), y(Math.min(each.low, before.high))];
        pen.fillRect(Math.floor(each.x), top, 1, Math.max(foot - top, 1));
      });
    }
    pen.beginPath();
    for (const each of columns) {
      pen[each.joined ? "lineTo" : "moveTo"](each.x, y(each.low));
      pen.lineTo(each.x, y(each.high));
    }
    pen.stroke();
  }

  ticks(ticks) {
    if (this.view[1] - this.view[0] > this.width / 8) return;
    for (const time of Object.values(ticks).flat().filter((each) => each >= this.view[0] && each <= this.view[1])) {
      this.text("▾", this.x(time), STRIP + 9, "center", INK);
    }
  }

  axis(line, top) {
    const [start, end] = this.view;
    const least = ((end - start) * TICK_ROOM) / this.width;
    const step = STEPS.find((each) => each >= least) ?? DAY * Math.ceil(least / DAY);
    let dated = "";
    let free = 0;
    for (let at = Math.ceil((start + shift(line)) / step); at * step - shift(line) <= end; at++) {
      const time = at * step - shift(line);
      const [x, text, date] = [this.x(time), timeAt(line, time, step < 0.1 ? 2 : step < 1 ? 1 : 0), dateAt(line, time)];
      const align = x > LEFT + this.width - 45 ? "right" : "center";
      Object.assign(this.pen, { fillStyle: "#dbe2e9" }).fillRect(x, STRIP, 1, top - STRIP + 5);
      this.text(line.started && step >= 60 ? text.slice(0, -3) : text, x, top + 15, align, QUIET);
      if (date !== dated && x > free) {
        this.text(date, x, top + 33, align, INK);
        [dated, free] = [date, x + 130];
      }
    }
    this.text(line.started ? (line.zone ?? "clock time") : "h:min:s", LEFT - 50, top + 15, "right", QUIET);
  }
}
