// Lets the user move by dragging, or by two clicks, among the moves that the server allows.

import { attempt, choose, fill, h } from "../dom.js";
import { MEN } from "../words.js";
import { picture } from "./board.js";

/** @typedef {import("./board.js").Board} Board */

export class Dragging {
  /** @type {string[]} In UCI. */
  legal = [];
  selected = "";
  /** Whether the selected man is in hand. */
  isHeld = false;
  /** Whether it was selected before it was taken in hand. */
  isSecondClick = false;

  /**
   * @param {Board} board
   * @param {(uci: string) => Promise<void>} play
   */
  constructor(board, play) {
    this.board = board;
    this.play = play;
    board.element.addEventListener("pointerdown", (event) => this.press(event));
    board.element.addEventListener("pointermove", (event) => this.drag(event));
    board.element.addEventListener("pointerup", (event) =>
      this.drop(this.meant(board.under(event).square)),
    );
    board.element.addEventListener("pointercancel", () => this.drop(""));
    // A finger that holds no man may scroll the page.
    board.element.addEventListener("touchstart", (event) => this.isHeld && event.preventDefault(), {
      passive: false,
    });
  }

  /** @param {string} square A king that is put on its rook castles. */
  meant(square) {
    const [man, other] = [this.selected, square].map((it) => this.board.men.get(it)?.man);
    const isOwnRook = (man === "K" && other === "R") || (man === "k" && other === "r");
    return isOwnRook && this.selected[0] === "e" && "ah".includes(square[0])
      ? (square[0] === "a" ? "c" : "g") + square[1]
      : square;
  }

  /** @param {string[]} legal */
  allow(legal) {
    if (legal.join() !== this.legal.join()) this.drop("");
    this.legal = legal;
    this.board.element.classList.toggle("movable", legal.length > 0);
    this.select(this.from(this.selected).length > 0 ? this.selected : "");
  }

  /** @param {string} squares The moves that begin with one square, or two. */
  from(squares) {
    return squares ? this.legal.filter((uci) => uci.startsWith(squares)) : [];
  }

  /** @param {string} square */
  select(square) {
    const { board } = this;
    this.selected = square;
    const targets = [...new Set(this.from(square).map((uci) => uci.slice(2, 4)))];
    fill(
      board.hints,
      square && board.mark(square, "selected"),
      targets.map((to) =>
        board.men.has(to) ? board.circle(to, "capture", 45) : board.circle(to, "target", 14),
      ),
    );
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { square } = this.board.under(event);
    if (event.button !== 0 || !square) return;
    if (this.selected && this.from(this.selected + this.meant(square)).length > 0) {
      attempt(() => this.move(this.meant(square)));
      return;
    }
    this.isSecondClick = this.selected === square;
    this.select(this.from(square).length > 0 ? square : "");
    const image = this.board.men.get(this.selected)?.image;
    if (!image) return;
    this.isHeld = true;
    this.board.element.setPointerCapture(event.pointerId);
    image.classList.add("held");
    this.board.pieces.append(image);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    if (!this.isHeld) return;
    const { x, y } = this.board.under(event);
    const image = this.board.men.get(this.selected)?.image;
    image?.style.setProperty("transform", `translate(${x - 50}px, ${y - 50}px)`);
  }

  /** @param {string} square */
  drop(square) {
    if (!this.isHeld) return;
    this.isHeld = false;
    this.board.men.get(this.selected)?.image.classList.remove("held");
    if (square && this.from(this.selected + square).length > 0) {
      attempt(() => this.move(square));
      return;
    }
    this.board.settle(this.selected);
    if (square !== this.selected || this.isSecondClick) this.select("");
  }

  /** @param {string} to The man waits there until the server has answered. */
  async move(to) {
    const from = this.selected;
    const promotes = this.from(from + to).length > 1;
    this.select("");
    this.board.settle(from, to);
    try {
      const man = promotes ? await promotion(to[1] === "8") : "";
      if (man || !promotes) await this.play(from + to + man);
    } finally {
      this.board.settle(from);
    }
  }
}

/** @param {boolean} isWhite */
function promotion(isWhite) {
  /** @param {string} man */
  const image = (man) =>
    h("img", { src: picture(isWhite ? man.toUpperCase() : man), alt: MEN[man], width: 44 });
  return choose(
    "Promote to",
    [..."qrbn"].map((man) => [man, image(man)]),
  );
}
