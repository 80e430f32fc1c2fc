// One weakness: its rates, its months and its exercises.

import { address } from "../api.js";
import { h } from "../dom.js";
import { Board } from "../parts/board.js";
import { change, chart, table } from "../parts/months.js";
import { Trying, inGame } from "../parts/trying.js";
import { why } from "../parts/why.js";
import { href } from "../route.js";
import { capital, day, letter, other } from "../words.js";
import { personal } from "./losses.js";

/**
 * @param {Api.Weakness[]} all
 * @param {number} nth
 * @param {boolean} scout
 * @param {AbortSignal} signal
 */
export function weakness(all, nth, scout, signal) {
  const page = all[nth];
  /** @type {(step: number, text: string) => HTMLElement | undefined} */
  const neighbour = (step, text) =>
    all[nth + step] &&
    h("a", { class: "button", href: href({ finding: all[nth + step].id }) }, text);
  const back = h("a", { class: "button", href: href({ view: "findings" }) }, "All findings");
  const about = h(
    "section",
    {},
    h("p", {}, page.claim, " ", personal(page, scout)),
    h("p", { class: "quiet" }, [page.cost, ...page.pattern].join(" ")),
    h("p", { class: "remark" }, h("strong", {}, page.rule), " ", page.lesson),
    !scout &&
      h(
        "div",
        { class: "row" },
        h(
          "a",
          { class: "button primary", href: href({ tutor: "drill", topic: page.id }) },
          "Drill it",
        ),
        h(
          "a",
          {
            class: "button",
            href: address(`worksheet.pdf${href({ topic: page.id })}`),
            target: "_blank",
          },
          "Print a worksheet",
        ),
      ),
  );
  const months = chart(page);
  const key = `In 100 ${page.unit}, by month, with the likely range. A month of too few games has no dot. The dashed line is the opponents’ rate.`;
  const question = scout ? "Is it changing?" : "Are you improving?";
  const trend = h(
    "section",
    {},
    h("div", { class: "heading" }, h("h2", {}, question), change(page)),
    h("p", {}, page.trend_text),
    months,
    months && h("p", { class: "quiet" }, key),
    table(page),
  );
  const exercises = page.examples.map((it, at) => exercise(it, `${letter(nth)}${at + 1}`, scout));
  return h(
    "div",
    { class: "weakness" },
    h("h1", {}, `${letter(nth)}. ${page.title}`),
    h("div", { class: "evidence" }, about, trend),
    exercises.length > 0 && h("h2", { class: "part" }, `From ${scout ? "their" : "your"} games`),
    h("ol", { class: "cards exercises" }, exercises),
    h("div", { class: "row" }, neighbour(-1, "Previous"), neighbour(1, "Next"), back),
    why(page, signal),
  );
}

/**
 * @param {Api.Exercise} it
 * @param {string} number
 * @param {boolean} scout
 */
function exercise(it, number, scout) {
  const scene = { fen: it.fen, last: it.last_move?.join(""), arrows: it.arrows };
  const answer = h("p", {}, h("strong", {}, it.answer), " ", it.answer_text);
  const game = h(
    "a",
    { href: href({ replay: it.game, ply: it.ply }) },
    `The game (${day(it.date)})`,
  );
  const details = h("details", {}, h("summary", {}, "Show the answer"), answer, h("p", {}, game));
  const board = new Board(scout ? other(it.color) : it.color);
  const trying = new Trying(board, {
    back: "Start again",
    color: board.view,
    name: number,
    hidesAnswer: () => !details.open,
  });
  trying.show(scene, inGame(it.game, it.fen));
  return h(
    "li",
    {},
    [board.element, trying.bar],
    h("p", {}, h("strong", {}, `${number}. ${capital(it.color)} to move. `), it.question),
    [trying.element, details],
  );
}
