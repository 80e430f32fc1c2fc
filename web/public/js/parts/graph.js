// White's winning chances through a game, with its errors.

import { fill, svg } from "../dom.js";

export class Graph {
  plies = 1;
  drawing = svg("g");
  now = svg("path", { class: "now" });

  /** @param {(ply: number) => void} go */
  constructor(go) {
    /** @param {PointerEvent} event */
    const point = (event) => {
      const box = this.element.getBoundingClientRect();
      if (event.buttons === 1)
        go(Math.round(((event.clientX - box.left) / box.width) * this.plies));
    };
    const frame = { class: "graph", viewBox: "0 0 100 100", preserveAspectRatio: "none" };
    const label = { role: "img", "aria-label": "White's winning chances, move by move" };
    /** @type {SVGSVGElement} */
    this.element = svg("svg", { ...frame, ...label, pointerdown: point, pointermove: point }, [
      this.drawing,
      svg("path", { class: "level", d: "M0 50H100" }),
      this.now,
    ]);
  }

  /** @param {number} ply */
  x(ply) {
    return (100 * ply) / this.plies;
  }

  /** @param {Api.Analysis} review A stretch that has not been searched stays blank. */
  draw({ positions, errors }) {
    this.plies = Math.max(positions.length - 1, 1);
    /** @param {number} ply */
    const at = (ply) => `${this.x(ply)} ${100 - (positions[ply]?.wp ?? 50)}`;
    const known = [...errors.keys()].filter((ply) => positions[ply] && positions[ply + 1]);
    /** @param {number} edge */
    const area = (edge) =>
      known.map((ply) => `M${at(ply)}L${at(ply + 1)}V${edge}H${this.x(ply)}z`).join("");
    fill(
      this.drawing,
      svg("path", { class: "for-black", d: area(0) }),
      svg("path", { class: "for-white", d: area(100) }),
      errors.map(
        (it, ply) => it && svg("path", { class: `dot ${it.class}`, d: `M${at(ply + 1)}h0` }),
      ),
    );
  }

  /** @param {number} ply */
  mark(ply) {
    this.now.setAttribute("d", `M${this.x(ply)} 0V100`);
  }
}
