// One game in a list.

import { h } from "../dom.js";
import { href } from "../route.js";
import { capital, count, day, dotted, name, other, pairing } from "../words.js";
import { Board } from "./board.js";

const OUTCOMES = { win: "Won", draw: "Drawn", loss: "Lost", unfinished: "Unfinished" };

/** @param {Api.Summary} game */
export const badge = (game) =>
  h(
    "span",
    { class: `badge ${game.outcome ?? ""}` },
    game.outcome ? OUTCOMES[game.outcome] : game.result,
  );

/** @param {Api.Summary} game The opponent, or both players. */
export function against(game) {
  if (!game.color) return pairing(game);
  const { rating } = game[other(game.color)];
  return name(game, other(game.color)) + (rating ? ` (${rating})` : "");
}

/** @param {Api.Summary & Partial<Api.Row>} game */
export function card(game) {
  const isLive = game.origin === "played" && !game.finished;
  const address = href(
    isLive ? { game: game.id } : { replay: game.id, ply: game.finding_ply ?? undefined },
  );
  const board = new Board(game.color ?? "white", true);
  const kind = game.origin === "played" ? "played here" : game.speed;
  const length = count(Math.ceil(game.plies / 2), "move");
  const text = h(
    "div",
    {},
    h("p", { class: "heading" }, h("strong", {}, against(game)), badge(game)),
    h("p", {}, game.opening),
    h("p", { class: "quiet" }, dotted(day(game.date), game.event, kind)),
    h(
      "p",
      { class: "quiet" },
      dotted(game.color && `As ${capital(game.color)}`, length, game.licence),
    ),
  );
  const final = board.show({ fen: game.final_fen, last: game.last_move }).element;
  return h("li", {}, h("a", { class: "card", href: address }, final, text));
}
