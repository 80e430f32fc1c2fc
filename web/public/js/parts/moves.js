// A list of moves to click on.

import { fill, h } from "../dom.js";
import { ERRORS, fenAt, number, spoken, turn } from "../words.js";

export class Moves {
  /** @type {HTMLButtonElement[]} */
  buttons = [];

  /**
   * @param {"sheet" | "running"} form In columns, or as running text.
   * @param {(ply: number) => void} go
   */
  constructor(form, go) {
    this.go = go;
    this.element = h("div", { class: `moves ${form}`, role: "group", "aria-label": "Moves" });
  }

  /**
   * @param {Line} line
   * @param {Api.Analysis["errors"]} errors
   */
  list(line, errors = []) {
    const hadFocus = this.element.contains(document.activeElement);
    const current = this.buttons.findIndex((it) => it.ariaCurrent);
    this.buttons = line.moves.map(({ san, comment, mark }, index) => {
      const error = errors[index]?.class;
      const text = san + (mark ?? (error ? ERRORS[error].glyph : ""));
      // It begins with what is seen, for those who speak their commands.
      const label = [text, spoken(line, index + 1), error && ERRORS[error].name];
      const attributes = {
        type: "button",
        class: [turn(fenAt(line, index)), error, comment && "noted"].filter(Boolean).join(" "),
        "aria-label": label.filter(Boolean).join(", "),
        "data-ply": index + 1,
        click: () => this.go(index + 1),
      };
      return h("button", attributes, text);
    });
    const numbered = this.buttons.flatMap((move, index) => {
      const before = fenAt(line, index);
      const opens = index === 0 || turn(before) === "white";
      return [opens && h("span", { "aria-hidden": "true" }, number(before)), move];
    });
    fill(this.element, numbered);
    if (hadFocus) this.buttons[current]?.focus({ preventScroll: true });
    return this;
  }

  /** @param {number} ply Only its move is a stop for Tab; the arrow keys reach the others. */
  mark(ply) {
    this.buttons.forEach((move, index) => {
      move.ariaCurrent = index + 1 === ply ? "step" : null;
      move.tabIndex = index + 1 === Math.max(ply, 1) ? 0 : -1;
    });
    const move = this.buttons[Math.max(ply - 1, 0)];
    if (this.element.contains(document.activeElement)) move?.focus({ preventScroll: true });
    // Only the list may scroll, or the board would leave a phone's screen.
    requestAnimationFrame(() => {
      this.element.scrollTop = (move?.offsetTop ?? 0) - this.element.clientHeight / 2;
    });
  }
}
