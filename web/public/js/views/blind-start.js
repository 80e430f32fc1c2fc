// Blind chess: what it is, and the two ways to begin.

import { get, send } from "../api.js";
import { field, form, h, select } from "../dom.js";
import { go, href } from "../route.js";

const BOTS = [
  ["casual", "Casual: instant"],
  ["tracker", "Tracker: works out where your men are"],
  ["recon", "Recon: a language model"],
];
const COLOURS = [
  ["white", "White"],
  ["black", "Black"],
  ["", "Either"],
];
const MODES = [
  ["blind", "Only my own men"],
  ["vanilla", "The whole board"],
];

/** @param {Visit} visit */
export async function blindStart({ me, signal }) {
  /** @type {{games: {id: string, white: string | null, black: string | null}[]}} */
  const { games } = await get("blind/games", signal);
  /** @type {(values: Record<string, string>, against: string) => Promise<void>} */
  const start = async ({ bot, color, mode, name }, against) => {
    const wish = { bot: against === "friend" ? null : bot, color: color || null, mode, name };
    go(href({ blind: (await send("POST", "blind/games", wish)).id }));
  };
  const own = games.map(({ id, white, black }) =>
    h(
      "li",
      {},
      h("a", { href: href({ blind: id }) }, `${white ?? "Open seat"} – ${black ?? "Open seat"}`),
    ),
  );
  const name = h("input", { name: "name", maxlength: 40, placeholder: "Guest" });
  return h(
    "div",
    { class: "narrow new-game" },
    h("h1", {}, "Blind chess"),
    h(
      "p",
      {},
      "You see only your own men. A moderator announces each move, any capture with its square, ",
      "castling, promotion and check. If your try cannot be played, you try again.",
    ),
    form(
      start,
      field("The computer's player", select({ name: "bot" }, BOTS, "casual")),
      field("Your colour", select({ name: "color" }, COLOURS, "white")),
      field("You see", select({ name: "mode" }, MODES, "blind")),
      me.accounts && !me.name && field("Your name", name),
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary", value: "computer" }, "Play the computer"),
        h("button", { value: "friend" }, "Play a friend"),
      ),
    ),
    own.length > 0 && [h("h2", {}, "Your unfinished games"), h("ul", {}, own)],
  );
}
