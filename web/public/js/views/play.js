// Starts a game.

import { send } from "../api.js";
import { field, form, h, select } from "../dom.js";
import { go, href } from "../route.js";

const LEVELS = [
  ["400", "400 · first moves"],
  ["800", "800 · beginner"],
  ["1200", "1200 · casual"],
  ["1400", "1400"],
  ["1600", "1600 · club"],
  ["1800", "1800"],
  ["2000", "2000 · strong club"],
  ["2400", "2400 · master"],
  ["3500", "Full strength"],
];

/**
 * @param {string} legend
 * @param {string} name
 * @param {string[][]} options Each a value and its text.
 * @param {string} chosen
 */
function radios(legend, name, options, chosen) {
  const each = options.map(([value, text]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), text),
  );
  return h("fieldset", { class: "radios" }, h("legend", {}, legend), h("div", {}, each));
}

/** @param {Visit} visit */
export function play({ me, query }) {
  /** @param {Record<string, string>} values */
  const start = async ({ opponent, level, color, fen, name }) => {
    const wish = { opponent, level: Number(level), color: color || null, fen, name };
    const { game } = await send("POST", "games", wish);
    localStorage.setItem("level", level);
    go(href({ game: game.id }));
  };
  const opponents = [
    ["computer", "The computer"],
    ["friend", "A friend, by link"],
  ];
  const colours = [
    ["white", "White"],
    ["black", "Black"],
    ["", "Either"],
  ];
  const level = select({ name: "level" }, LEVELS, localStorage.getItem("level") ?? "1200");
  const fen = { name: "fen", value: query.get("fen"), placeholder: "The usual first position" };
  const name = h("input", { name: "name", maxlength: 40, placeholder: "Guest" });
  return h(
    "div",
    { class: "narrow new-game" },
    h("h1", {}, "Play"),
    form(
      start,
      radios("Against", "opponent", opponents, "computer"),
      h("div", { class: "level" }, field("Level", level)),
      radios("Your colour", "color", colours, query.get("color") ?? "white"),
      field("From a position (FEN)", h("input", { ...fen, spellcheck: "false" })),
      me.accounts && !me.name && field("Your name", name),
      h("button", { class: "primary" }, "Start the game"),
    ),
  );
}
