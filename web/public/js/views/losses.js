// "How you lose", on the page of the findings.

import { h } from "../dom.js";
import { change, chart } from "../parts/months.js";
import { href } from "../route.js";
import { inHundred, letter } from "../words.js";

/**
 * @param {Api.Weakness} weakness
 * @param {boolean} scout
 */
export const personal = (weakness, scout) =>
  weakness.personal &&
  h("span", { class: "badge personal" }, `${scout ? "Theirs" : "Yours"} in particular`);

/**
 * @param {string} caption
 * @param {string[]} headings
 * @param {string[][]} rows Each begins with its name.
 */
function figures(caption, headings, rows) {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const body = rows.map(([name, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, name), ...cells.map((cell) => h("td", {}, cell))),
  );
  const parts = [
    h("caption", {}, caption),
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, body),
  ];
  return rows.length > 0 && h("table", { class: "figures" }, parts);
}

/** @param {Api.Findings} found Nothing unless whole games are read. */
export function losses({ losses, weaknesses, scout }) {
  if (!losses) return null;
  const cards = weaknesses.map((it, nth) => {
    const text = h(
      "div",
      {},
      h("h3", {}, `${letter(nth)}. ${it.title}`),
      h("p", {}, it.cost),
      chart(it),
      h("p", { class: "heading" }, change(it), personal(it, scout)),
    );
    return h("li", {}, h("a", { class: "card", href: href({ finding: it.id }) }, text));
  });
  const turned = losses.turned_on.map(({ label, count }) => [label, String(count)]);
  const compared = losses.situations.map((it) => [
    it.label,
    `${it.personal ? "▲ " : it.strength ? "▼ " : ""}${inHundred(it.rate)}`,
    inHundred(it.opponents_rate),
  ]);
  const sides = ["Situation", scout ? "They" : "You", "Opponents"];
  const key = "▲ and ▼ mark the differences that are too large to be luck.";
  const tables = [
    h(
      "div",
      {},
      figures("What the lost games turned on", ["Cause", "Games"], turned),
      h("p", { class: "quiet" }, losses.notes.join(" ")),
    ),
    h(
      "div",
      {},
      figures("Mistakes in 100 moves", sides, compared),
      compared.length > 0 && h("p", { class: "quiet" }, key),
    ),
  ];
  const { strength } = losses;
  return h(
    "section",
    { class: "losses" },
    h("h2", { class: "part" }, scout ? "How they lose" : "How you lose"),
    h("p", {}, `${losses.summary} ${losses.verdict}`),
    h("ol", { class: "cards findings" }, cards),
    strength &&
      h(
        "p",
        { class: "remark" },
        h("strong", {}, `A strength: ${strength.title}. `),
        strength.text,
      ),
    h(
      "details",
      {},
      h("summary", {}, "The lost games, and the two sides compared"),
      h("div", { class: "evidence" }, tables),
    ),
  );
}
