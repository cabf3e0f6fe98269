// One scan with its outline, to paint on by pointer or keyboard.
// A dab is {erase, radius, points}, in the picture's pixels.

import { element } from "./dom.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export async function loaded(address) {
  const image = new Image();
  image.src = address;
  await image.decode();
  return image;
}

export class Easel {
  #dab = null;

  // `brush()` gives {erase, share}; `finished()` is called when the brush is lifted.
  constructor({ name, scan, box }, brush, finished) {
    Object.assign(this, { scan, box, brush, finished });
    this.middle = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
    const size = { width: scan.width, height: scan.height };
    this.mask = element("canvas", size);
    this.layer = element("canvas", size);
    this.canvas = element("canvas", {
      ...size,
      tabindex: 0,
      role: "application",
      "aria-label": `Outline of ${name}`,
      "aria-describedby": "editor-help",
      onpointerdown: (event) => {
        if (event.button) return;
        this.canvas.setPointerCapture(event.pointerId);
        this.lift();
        this.#move(this.#place(event));
        this.#lower();
      },
      onpointermove: (event) => this.#move(this.#place(event)),
      onlostpointercapture: () => this.lift(),
      onpointerleave: () => this.#move(null),
      onkeydown: (event) => this.#key(event),
      onblur: () => this.lift(),
    });
    this.pane = element("div", { class: "scroll" }, this.canvas);
    this.at = null;
  }

  get #fitted() {
    return Math.min((this.pane.offsetWidth - 16) / this.scan.width, (this.pane.offsetHeight - 16) / this.scan.height);
  }

  // The zoom at which the outline fills two thirds of the pane.
  get closeUp() {
    const [left, top, right, bottom] = this.box;
    const scale = Math.min(this.pane.offsetWidth / (right - left), this.pane.offsetHeight / (bottom - top));
    return scale / this.#fitted / 1.5;
  }

  // What was in the middle of the pane stays there; at first that is the outline.
  zoom(factor) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight, scrollWidth, scrollHeight } = this.pane;
    const [x, y] = this.middle;
    this.middle = [
      scrollWidth > clientWidth && this.canvas.style.width ? (scrollLeft + clientWidth / 2) / this.#shown : x,
      scrollHeight > clientHeight && this.canvas.style.width ? (scrollTop + clientHeight / 2) / this.#shown : y,
    ];
    this.canvas.style.width = `${this.scan.width * this.#fitted * factor}px`;
    this.#centre(this.middle);
    this.#show();
  }

  #centre([x, y]) {
    this.pane.scrollTo(x * this.#shown - this.pane.clientWidth / 2, y * this.#shown - this.pane.clientHeight / 2);
  }

  get #shown() {
    return this.canvas.clientWidth / this.scan.width || 1;
  }

  get #radius() {
    return (this.brush().share * Math.min(this.scan.width, this.scan.height)) / 2;
  }

  #place(event) {
    return [event.offsetX / this.#shown, event.offsetY / this.#shown];
  }

  #key(event) {
    const { width, height } = this.scan;
    const [x, y] = this.at ?? this.middle;
    if (event.key in STEPS) {
      const step = this.#radius * (event.shiftKey ? 0.2 : 1);
      const [across, down] = STEPS[event.key];
      const within = (value, most) => Math.min(Math.max(value, 0), most);
      this.#move([within(x + across * step, width), within(y + down * step, height)]);
      this.#centre(this.at);
    } else if (event.key === " " || event.key === "Enter") {
      this.at = [x, y];
      if (!event.repeat) this.#dab ? this.lift() : this.#lower();
    } else return;
    event.preventDefault();
  }

  #lower() {
    this.#dab = { erase: this.brush().erase, radius: this.#radius, points: [] };
    this.#move(this.at);
  }

  #move(to) {
    this.at = to;
    if (this.#dab && to) {
      this.#dab.points.push(to);
      this.#paint({ ...this.#dab, points: this.#dab.points.slice(-2) });
    }
    this.#show();
  }

  lift() {
    const dab = this.#dab;
    this.#dab = null;
    if (dab) this.finished();
  }

  #paint({ erase, radius, points }) {
    const pen = this.mask.getContext("2d");
    pen.globalCompositeOperation = erase ? "destination-out" : "source-over";
    Object.assign(pen, { strokeStyle: "#fff", fillStyle: "#fff", lineWidth: 2 * radius });
    pen.lineCap = pen.lineJoin = "round";
    pen.beginPath();
    pen.arc(...points[0], radius, 0, 2 * Math.PI);
    pen.fill();
    pen.beginPath();
    points.forEach((point) => pen.lineTo(...point));
    pen.stroke();
  }

  // Go on from this outline, a picture that is white on transparent.
  start(outline) {
    const pen = this.mask.getContext("2d");
    pen.globalCompositeOperation = "copy";
    pen.drawImage(outline, 0, 0);
    this.#show();
  }

  // At once, so that the case holds the outline before anything else can happen to it.
  png() {
    const bytes = atob(this.mask.toDataURL().split(",")[1]);
    return new Blob([Uint8Array.from(bytes, (letter) => letter.charCodeAt(0))]);
  }

  #show() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.#draw();
    });
  }

  // The outside is dimmed and the edge is yellow, so neither depends on the specimen's colours.
  #draw() {
    const { width, height } = this.scan;
    const line = 2 / this.#shown;
    const layer = this.layer.getContext("2d");
    const fill = (operation, colour) => {
      Object.assign(layer, { globalCompositeOperation: operation, fillStyle: colour });
      layer.fillRect(0, 0, width, height);
    };
    layer.globalCompositeOperation = "source-over";
    layer.clearRect(0, 0, width, height);
    for (const [x, y] of Object.values(STEPS)) layer.drawImage(this.mask, x * line, y * line);
    fill("source-in", "#ffe600");
    fill("destination-over", "#1c253080");
    layer.globalCompositeOperation = "destination-out";
    layer.drawImage(this.mask, 0, 0);

    const pen = this.canvas.getContext("2d");
    pen.drawImage(this.scan, 0, 0);
    pen.drawImage(this.layer, 0, 0);
    if (!this.at) return;
    pen.beginPath();
    pen.arc(...this.at, this.#radius, 0, 2 * Math.PI);
    for (const [strokeStyle, lineWidth] of [["#000", 2 * line], ["#fff", this.#dab ? 1.5 * line : line / 2]]) {
      Object.assign(pen, { strokeStyle, lineWidth }).stroke();
    }
  }
}
