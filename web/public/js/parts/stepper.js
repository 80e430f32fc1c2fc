// The buttons and keys that go through a line, and autoplay.

import { h, select, svg } from "../dom.js";

const ICONS = {
  first: "M5 5h2v14H5zM19 5v14L8 12z",
  previous: "M15 4l1.6 1.6L10.2 12l6.4 6.4L15 20l-8-8z",
  next: "M9 4L7.4 5.6l6.4 6.4-6.4 6.4L9 20l8-8z",
  last: "M17 5h2v14h-2zM5 5v14l11-7z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  flip: "M8 3l5 6H9v8H7V9H3zM16 21l-5-6h4V7h2v8h4z",
};

const PACES = [
  ["3000", "Slow"],
  ["1200", "Normal"],
  ["400", "Fast"],
];

/**
 * @typedef {object} Stepped
 * @property {() => number} ply
 * @property {() => number} plies
 * @property {(ply: number) => void} show
 * @property {() => void} flip
 * @property {import("./trying.js").Trying} [trying] While a variation is on the board, the steps are its.
 */

/**
 * @param {string} label
 * @param {string} path
 * @param {() => void} click
 */
const control = (label, path, click) =>
  h(
    "button",
    { type: "button", "aria-label": label, title: label, click },
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path })),
  );

export class Stepper {
  timer = 0;

  /**
   * @param {Stepped} line
   * @param {AbortSignal} signal
   */
  constructor(line, signal) {
    this.line = line;
    const first = () => this.go(0);
    /** @param {number} by */
    const step = (by) =>
      line.trying?.isOn ? line.trying.go(line.trying.at + by) : this.go(line.ply() + by);
    const [previous, next] = [() => step(-1), () => step(1)];
    const last = () => this.go(line.plies());
    const toggle = () => (this.timer ? this.pause() : this.play());
    this.back = [
      control("First", ICONS.first, first),
      control("Previous", ICONS.previous, previous),
    ];
    this.on = [control("Next", ICONS.next, next), control("Last", ICONS.last, last)];
    this.autoplay = control("Autoplay", ICONS.play, toggle);
    const change = () => this.timer && this.wait();
    this.pace = select({ "aria-label": "Speed", title: "Speed", change }, PACES, "1200");
    this.element = h(
      "div",
      { class: "stepper", role: "group", "aria-label": "Replay" },
      [...this.back, ...this.on, this.autoplay, this.pace],
      control("Flip board", ICONS.flip, line.flip),
    );

    /** @type {Record<string, () => void>} */
    const keys = { ArrowLeft: previous, ArrowRight: next, Home: first, End: last };
    Object.assign(keys, { ArrowUp: first, ArrowDown: last, f: line.flip, " ": toggle });
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const own = `input, select, textarea, dialog${event.key === " " ? ", button, summary" : ""}`;
      const isTaken = event.target instanceof Element && event.target.closest(own);
      if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
      event.preventDefault();
      keys[event.key]();
    };
    addEventListener("keydown", press, { signal });
    // What the mouse has used gives the keys back, or Space would press it again.
    let isMouse = false;
    /** @param {Event} event */
    const release = ({ target }) => {
      const control = target instanceof Element && target.closest("button, summary");
      if (isMouse && (control || target === this.pace))
        this.element.closest("main")?.focus({ preventScroll: true });
    };
    addEventListener("pointerdown", () => (isMouse = true), { signal });
    addEventListener("keydown", () => (isMouse = false), { signal });
    addEventListener("click", (event) => event.target === this.pace || release(event), { signal });
    addEventListener("change", release, { signal });
    signal.addEventListener("abort", () => this.pause());
  }

  /** @param {number} ply */
  go(ply) {
    this.pause();
    if (this.line.trying?.isOn) this.line.trying.leave();
    const within = Math.max(0, Math.min(ply, this.line.plies()));
    if (within !== this.line.ply()) this.line.show(within);
  }

  play() {
    if (this.line.plies() === 0) return;
    this.line.show(this.line.ply() < this.line.plies() ? this.line.ply() + 1 : 0);
    this.wait();
  }

  wait() {
    this.pause();
    if (this.line.ply() >= this.line.plies()) return;
    this.timer = setTimeout(() => this.play(), Number(this.pace.value));
    this.update();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.update();
  }

  /** A button that was truly disabled would drop the focus. */
  update() {
    const ply = this.line.trying?.isOn ? null : this.line.ply();
    this.back.forEach((it) => (it.ariaDisabled = String(ply === 0)));
    this.on.forEach((it) => (it.ariaDisabled = String(ply === this.line.plies())));
    this.autoplay.ariaLabel = this.autoplay.title = this.timer ? "Pause" : "Autoplay";
    this.autoplay.querySelector("path")?.setAttribute("d", this.timer ? ICONS.pause : ICONS.play);
  }
}
