// Draws a position. It reads where the men stand from a FEN, and knows nothing of how they move.

import { fill, h, svg } from "../dom.js";
import { MEN, capital, turn } from "../words.js";

const SIZE = 100;
const FILES = "abcdefgh";

/**
 * @typedef {object} Scene
 * @property {string} fen
 * @property {string | null} [last] The last move, in UCI.
 * @property {boolean} [check]
 * @property {Api.Arrow[]} [arrows]
 * @property {string[]} [keys] Squares to mark.
 */

/**
 * @param {string} fen
 * @returns {Map<string, string>} Each man's letter, by its square.
 */
function placement(fen) {
  const rows = fen.split(" ")[0].split("/");
  const cells = rows.map((row) => [...row.replace(/\d/g, (gap) => " ".repeat(Number(gap)))]);
  const men = cells.flatMap((row, down) =>
    row.map((man, file) => /** @type {const} */ ([`${FILES[file]}${8 - down}`, man])),
  );
  return new Map(men.filter(([, man]) => man !== " "));
}

/** @param {string} man */
export const picture = (man) => `pieces/${man < "a" ? "w" : "b"}${man.toUpperCase()}.svg`;

/** @type {(uci: string, kind: Api.Arrow["kind"]) => Api.Arrow} */
export const arrow = (uci, kind) => ({ from: uci.slice(0, 2), to: uci.slice(2, 4), kind });

export class Board {
  /** @type {Map<string, {man: string, image: SVGImageElement}>} */
  men = new Map();
  /** @type {Scene | undefined} */
  scene;
  labels = svg("g", { class: "labels" });
  marks = svg("g");
  /** For whoever lets the user move. */
  hints = svg("g");
  pieces = svg("g", { class: "men" });
  arrows = svg("g");

  /**
   * @param {Api.Side} view The side at the bottom.
   * @param {boolean} isSmall A picture beside some text that says the same.
   */
  constructor(view, isSmall = false) {
    this.view = view;
    this.isSmall = isSmall;
    const squares = [...Array(64).keys()].map((index) => [index % 8, Math.floor(index / 8)]);
    const dark = squares.filter(([x, y]) => (x + y) % 2);
    const d = dark.map(([x, y]) => `M${x * SIZE} ${y * SIZE}h${SIZE}v${SIZE}h-${SIZE}z`).join("");
    this.element = svg(
      "svg",
      { class: "board", viewBox: "0 0 800 800", role: "img", "aria-hidden": isSmall && "true" },
      svg("rect", { class: "light", width: 800, height: 800 }),
      svg("path", { class: "dark", d }),
      [this.marks, this.labels, this.pieces, this.hints, this.arrows],
    );
  }

  /** @param {string} square Its top left corner. */
  corner(square) {
    const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
    const [x, y] = this.view === "white" ? [file, 7 - rank] : [7 - file, rank];
    return { x: x * SIZE, y: y * SIZE };
  }

  /** @param {PointerEvent} event Where it is on the board, and on which square if on any. */
  under(event) {
    const box = this.element.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * 8 * SIZE;
    const y = ((event.clientY - box.top) / box.height) * 8 * SIZE;
    const [across, down] = [Math.floor(x / SIZE), Math.floor(y / SIZE)];
    const [file, rank] = this.view === "white" ? [across, 7 - down] : [7 - across, down];
    return { x, y, square: FILES[file] && FILES[rank] ? `${FILES[file]}${rank + 1}` : "" };
  }

  /**
   * @param {string} square
   * @param {string} name
   */
  mark(square, name) {
    return svg("rect", { class: name, ...this.corner(square), width: SIZE, height: SIZE });
  }

  /**
   * @param {string} square
   * @param {string} name
   * @param {number} radius
   */
  circle(square, name, radius) {
    const { x, y } = this.corner(square);
    return svg("circle", { class: name, cx: x + SIZE / 2, cy: y + SIZE / 2, r: radius });
  }

  flip() {
    this.view = this.view === "white" ? "black" : "white";
    this.men.clear();
    fill(this.pieces);
    if (this.scene) this.show(this.scene);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    const men = placement(scene.fen);
    this.place(men);
    const king = [...men].find(([, man]) => man === (turn(scene.fen) === "white" ? "K" : "k"));
    fill(
      this.marks,
      (scene.last?.match(/[a-h]\d/g) ?? []).map((square) => this.mark(square, "moved")),
      (scene.keys ?? []).map((square) => this.mark(square, "key")),
      scene.check && king && this.circle(king[0], "check", 46),
    );
    fill(
      this.arrows,
      (scene.arrows ?? []).map((it) => this.arrow(it)),
    );
    this.element.dataset.fen = scene.fen;
    if (!this.isSmall) this.label(men, turn(scene.fen));
    return this;
  }

  /** @param {Map<string, string>} wanted A man that has left one square glides to its like's new one. */
  place(wanted) {
    const left = [...this.men].filter(([square, { man }]) => wanted.get(square) !== man);
    left.forEach(([square]) => this.men.delete(square));
    for (const [square, man] of wanted) {
      if (this.men.has(square)) continue;
      const index = left.findIndex(([, old]) => old.man === man);
      const made = () => svg("image", { href: picture(man), width: SIZE, height: SIZE });
      const image = index < 0 ? this.pieces.appendChild(made()) : left.splice(index, 1)[0][1].image;
      this.men.set(square, { man, image });
      this.settle(square);
    }
    left.forEach(([, { image }]) => image.remove());
  }

  /**
   * @param {string} square Whose man is put down...
   * @param {string} on ...on this one.
   */
  settle(square, on = square) {
    const { x, y } = this.corner(on);
    this.men.get(square)?.image.style.setProperty("transform", `translate(${x}px, ${y}px)`);
  }

  /** @param {Api.Arrow} arrow */
  arrow({ from, to, kind }) {
    const [start, end] = [this.corner(from), this.corner(to)];
    const length = Math.hypot(end.x - start.x, end.y - start.y);
    const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
    return svg("path", {
      class: `arrow ${kind}`,
      d: `M24 -8H${length - 42}v-16l40 24l-40 24v-16H24z`,
      transform: `translate(${start.x + SIZE / 2} ${start.y + SIZE / 2}) rotate(${angle})`,
    });
  }

  /**
   * @param {Map<string, string>} men
   * @param {Api.Side} toMove
   */
  label(men, toMove) {
    const [file, rank] = this.view === "white" ? ["a", "1"] : ["h", "8"];
    /** @type {(square: string, text: string, dx: number, dy: number) => SVGElement} */
    const label = (square, text, dx, dy) => {
      const { x, y } = this.corner(square);
      return svg("text", { x: x + dx, y: y + dy }, text);
    };
    fill(
      this.labels,
      [...FILES].map((letter) => label(letter + rank, letter, 86, 96)),
      [..."12345678"].map((digit) => label(file + digit, digit, 3, 18)),
    );
    /** @param {string} letters */
    const army = (letters) =>
      [...letters]
        .flatMap((letter) => [...men].filter(([, man]) => man === letter))
        .map(([square, man]) => `${MEN[man.toLowerCase()]} ${square}`)
        .join(", ");
    this.element.ariaLabel = `${capital(toMove)} to move. White: ${army("KQRBNP")}. Black: ${army("kqrbnp")}.`;
  }
}

/**
 * A line's position after so many plies.
 * @param {Line} line
 * @param {number} ply
 * @returns {Scene}
 */
export function sceneAt(line, ply) {
  const last = line.moves[ply - 1];
  return { fen: last?.fen ?? line.initial_fen, last: last?.uci, check: /[+#]/.test(last?.san) };
}

/** @param {string} whose Such as "Your". */
export const legend = (whose) =>
  h(
    "p",
    { class: "legend quiet" },
    Object.entries({
      habitual: `${whose} move`,
      recommended: "Better",
      threat: "Threat or reply",
    }).map(([kind, text]) => h("span", { class: kind }, text)),
  );
