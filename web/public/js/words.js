// Games and moves as English.

/** @type {Record<string, string>} */
export const MEN = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @type {Record<string, {glyph: string, name: string}>} */
export const ERRORS = {
  flag: { glyph: "?!", name: "a small error" },
  inaccuracy: { glyph: "?!", name: "an inaccuracy" },
  mistake: { glyph: "?", name: "a mistake" },
  blunder: { glyph: "??", name: "a blunder" },
};

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Trouble} trouble */
export const sentence = ({ message, hint }) =>
  `${capital(message)}.${hint ? ` ${capital(hint)}.` : ""}`.replaceAll("`", "");

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @type {(side: Api.Side) => Api.Side} */
export const other = (side) => (side === "white" ? "black" : "white");

/** @type {(fen: string) => Api.Side} */
export const turn = (fen) => (fen.split(" ")[1] === "b" ? "black" : "white");

/** @param {string} fen The number of the move that is played from it: `7.` or `7…` */
export const number = (fen) => fen.split(" ")[5] + (turn(fen) === "white" ? "." : "…");

/**
 * @param {Line} line
 * @param {number} ply
 */
export const fenAt = (line, ply) => line.moves[ply - 1]?.fen ?? line.initial_fen;

/**
 * The move that leads to a ply, for a screen reader: `7. White: knight takes e5, check`.
 * @param {Line} line
 * @param {number} ply
 */
export function spoken(line, ply) {
  if (ply === 0) return "First position";
  const before = fenAt(line, ply - 1);
  const words = line.moves[ply - 1].san
    .replace("x", " takes ")
    .replace(/=?([KQRBN])/g, (whole, letter) => {
      const man = MEN[letter.toLowerCase()];
      return whole === letter ? `${man} ` : ` promotes to ${man}`;
    })
    .replace("O-O-O", "castles queenside")
    .replace("O-O", "castles kingside")
    .replace("+", ", check")
    .replace("#", ", checkmate")
    .replace(/ +/g, " ");
  return `${before.split(" ")[5]}. ${capital(turn(before))}: ${words}`;
}

/**
 * @param {Api.Summary} game
 * @param {Api.Side} side
 */
export function name(game, side) {
  const { name, level } = game[side];
  return level ? `Stockfish level ${level}` : (name ?? capital(side));
}

/** @param {Api.Summary} game */
export const pairing = (game) => `${name(game, "white")} – ${name(game, "black")}`;

/** @param {string | null} date */
export const day = (date) =>
  date?.length === 10
    ? new Date(date).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" })
    : (date ?? "Undated");

/** @param {(string | null | undefined | false)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {number} rate A share of 1, as so many in 100. */
export const inHundred = (rate) => (100 * rate).toFixed(rate < 0.01 ? 2 : 1);

/** @param {number} index A weakness's, as in the brochure. */
export const letter = (index) => String.fromCharCode("A".charCodeAt(0) + index);
