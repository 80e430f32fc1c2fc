// Takes a game elsewhere, as it stands at the ply on the board.

import { address, get } from "../api.js";
import { button, h, toast } from "../dom.js";
import { href } from "../route.js";

/**
 * @param {string} text
 * @param {string} what
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that comes over plain HTTP from another computer has no `clipboard`.
    const focused = document.activeElement;
    const area = document.body.appendChild(h("textarea", { class: "unseen" }, text));
    area.select();
    const isCopied = document.execCommand("copy");
    area.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!isCopied) throw new Error(`this browser does not let the page copy the ${what}`);
  }
  toast(`Copied the ${what}.`);
}

export class Exports {
  pgn = "";
  fen = h("input", {
    readonly: true,
    "aria-label": "FEN",
    focus: (event) => event.target.select(),
  });
  download = h("a", { class: "button", download: true }, "Download PGN");
  play = h("a", { class: "button" }, "Play from here");

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    const copyFen = button("Copy FEN", () => copy(this.fen.value, "FEN"));
    const copyPgn = button("Copy PGN", async () => copy(await get(this.pgn), "PGN"));
    const buttons = h("div", { class: "row" }, copyFen, copyPgn, this.download, this.play);
    this.element = h("div", { class: "exports" }, this.fen, buttons);
  }

  /**
   * @param {number} ply
   * @param {string} fen
   * @param {Api.Side} color
   */
  mark(ply, fen, color) {
    this.pgn = `games/${this.id}/pgn?ply=${ply}`;
    this.fen.value = fen;
    this.download.href = address(this.pgn);
    this.play.href = href({ view: "play", fen, color });
  }
}
