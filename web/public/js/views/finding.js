// One page of the brochure, live: its two lines, its trend, its games, and why it was chosen.

import { get } from "../api.js";
import { announce, fill, h, notice } from "../dom.js";
import { Board, legend, sceneAt } from "../parts/board.js";
import { against, badge } from "../parts/card.js";
import { Why } from "../parts/explanation.js";
import { Moves } from "../parts/moves.js";
import { Stepper } from "../parts/stepper.js";
import { Trying, inGame } from "../parts/trying.js";
import { why } from "../parts/why.js";
import { amend, href } from "../route.js";
import { capital, day, dotted, spoken } from "../words.js";
import { cost, diagram, status, viewOf } from "./findings.js";
import { weakness } from "./weakness.js";

/** @param {Visit} visit */
export async function finding({ query, signal }) {
  /** @type {Api.Findings} */
  const { findings, weaknesses, scout } = await get("findings", signal);
  const nth = weaknesses.findIndex((it) => it.id === query.get("finding"));
  if (nth >= 0) return weakness(weaknesses, nth, scout, signal);
  const index = findings.findIndex((it) => it.id === query.get("finding"));
  const page = findings[index];
  const all = h("a", { class: "button", href: href({ view: "findings" }) }, "All findings");
  if (!page) {
    return h(
      "div",
      {},
      h("h1", {}, "No such finding"),
      notice("The last build has not printed it.", all),
    );
  }
  const { board, lines, stepper, trying, play } = explorer(page, scout, { query, signal });
  /** @type {(step: number, text: string) => HTMLElement | undefined} */
  const neighbour = (step, text) =>
    findings[index + step] &&
    h("a", { class: "button", href: href({ finding: findings[index + step].id }) }, text);
  const about = h(
    "div",
    { class: "about" },
    h("h1", {}, `${index + 1}. ${page.title}`),
    h("p", { class: "quiet" }, dotted(`${page.family}: ${page.system}`, cost(page))),
  );
  const weighed = new Why();
  const ask = [page.refutation_moves, page.line_moves].flatMap((line) => line[0]?.uci ?? []);
  weighed.offer({ fen: page.fen, ask, yours: !scout, deep: true }, "Weigh the moves side by side");
  const said = h(
    "div",
    { class: "said" },
    [trying.element, lines, h("p", {}, page.idea), h("p", {}, page.pattern)],
    h("p", { class: "remark" }, page.lesson),
    page.scouting && h("p", {}, page.scouting.text),
    weighed.element,
  );
  const spar = h("a", { class: "button", href: href({ tutor: "spar", topic: page.id }) }, "Spar");
  const inTree = { view: "repertoire", color: page.color, moves: page.moves_to_here };
  const links = [
    play,
    !scout && spar,
    page.moves_to_here && h("a", { class: "button", href: href(inTree) }, "See the line"),
    neighbour(-1, "Previous finding"),
    neighbour(1, "Next finding"),
    all,
  ];
  const reached = h("p", { class: "quiet" }, page.moves_to_here);
  return h(
    "div",
    {},
    h(
      "div",
      { class: "stage lesson" },
      h(
        "div",
        { class: "table" },
        board.element,
        trying.bar,
        stepper.element,
        reached,
        legend(scout ? "Their" : "Your"),
      ),
      h("div", { class: "side" }, about, said, h("div", { class: "row" }, links)),
    ),
    h("div", { class: "evidence" }, games(page), h("div", {}, trend(page), drill(page, scout))),
    why(page, signal),
  );
}

/**
 * The board, and the two lines that can be played through on it.
 * @param {Api.Finding} page
 * @param {boolean} scout
 * @param {Omit<Visit, "me">} visit
 */
function explorer(page, scout, { query, signal }) {
  const board = new Board(viewOf(page, scout));
  const play = h("a", { class: "button primary" }, "Play from here");
  const lines = [
    {
      title: `${scout ? "Their" : "Your"} move`,
      kind: "habitual",
      moves: page.refutation_moves,
      score: page.scores[1],
      verdict: dotted(page.eval_habitual_text, page.refutation_verdict),
    },
    {
      title: "Better",
      kind: "recommended",
      moves: page.line_moves,
      score: page.scores[0],
      verdict: dotted(page.eval_best_text, page.line_verdict),
    },
  ]
    .filter((line) => line.moves.length > 0)
    .map((line, index) => {
      const whole = { ...line, initial_fen: page.fen };
      const list = new Moves("running", (ply) => {
        stepper.pause();
        trying.leave();
        show(index, ply);
      });
      return { ...whole, list: list.list(whole), box: h("div", { class: `line ${line.kind}` }) };
    });
  let [chosen, at] = [0, 0];
  /** @type {(index: number, ply: number) => void} */
  const show = (index, ply) => {
    if (index !== chosen || ply !== at) announce(spoken(lines[index], ply));
    [chosen, at] = [index, ply];
    const { kind, moves, score } = lines[index];
    amend({ line: ply > 0 ? kind : null, ply: ply || null });
    const played = moves
      .slice(0, ply)
      .map((it) => it.uci)
      .join(" ");
    const way = () =>
      page.moves_to_here
        ? { moves: `${page.moves_to_here} ${played}` }
        : { fen: page.fen, moves: played };
    trying.show(
      ply === 0 ? diagram(page) : sceneAt(lines[index], ply),
      way,
      ply === 0 ? page.scores[0] : score,
    );
    lines.forEach((line, each) => line.box.classList.toggle("chosen", each === index));
    lines.forEach((line, each) => line.list.mark(each === index ? ply : 0));
    stepper.update();
  };
  /** @type {Trying} */
  const trying = new Trying(board, {
    back: "Back to the page",
    color: viewOf(page, scout),
    changed: () => {
      play.href = href({ view: "play", fen: trying.fen, color: viewOf(page, scout) });
      stepper.update();
    },
  });
  /** @type {Stepper} */
  const stepper = new Stepper(
    {
      ply: () => at,
      plies: () => lines[chosen].moves.length,
      show: (ply) => show(chosen, ply),
      flip: () => board.flip(),
      trying,
    },
    signal,
  );
  for (const { box, title, verdict, list } of lines) {
    const heading = [h("strong", {}, title), h("span", { class: "quiet" }, verdict)];
    fill(box, h("p", { class: "heading" }, heading), list.element);
  }
  chosen = Math.max(
    0,
    lines.findIndex((it) => it.kind === query.get("line")),
  );
  at = Math.max(0, Math.min(Math.trunc(Number(query.get("ply"))) || 0, lines[chosen].moves.length));
  show(chosen, at);
  return {
    board,
    stepper,
    trying,
    play,
    lines: h(
      "div",
      {},
      lines.map((line) => line.box),
    ),
  };
}

/** @param {Api.Finding} page Each game opens at the very move. */
function games(page) {
  if (page.members.length === 0) return null;
  const rows = page.members.flatMap(({ summary, ply, played }) => {
    if (!summary) return [];
    const move = `${Math.floor(ply / 2) + 1}${ply % 2 ? "…" : "."}${played}`;
    const link = h(
      "a",
      { href: href({ replay: summary.id, ply }) },
      h("strong", {}, move),
      h("span", {}, against(summary)),
      h("span", { class: "quiet" }, day(summary.date)),
      badge(summary),
    );
    return [{ date: summary.date ?? "", row: h("li", {}, link) }];
  });
  rows.sort((one, other) => other.date.localeCompare(one.date));
  const list = h(
    "ul",
    { class: "members", "aria-label": "Its games" },
    rows.map((it) => it.row),
  );
  return h("section", {}, h("h2", {}, "Watch the games"), list);
}

/** @param {Api.Finding} page */
function trend(page) {
  const { older, recent, chances } = page.trend;
  if (chances.length === 0) return null;
  /** @type {(when: string, tally: Api.Tally) => string | false} */
  const words = (when, tally) =>
    tally.chances > 0 && `${when}: wrong in ${tally.wrong} of ${tally.chances}`;
  const marks = chances.map(({ date, wrong }) =>
    h("span", { class: wrong ? "wrong" : "right", title: day(date) }, wrong ? "✗" : "✓"),
  );
  return h(
    "section",
    {},
    h("div", { class: "heading" }, h("h2", {}, "Trend"), status(page)),
    h("p", { class: "chances", "aria-hidden": "true" }, marks),
    h("p", { class: "quiet" }, capital(dotted(words("earlier", older), words("lately", recent)))),
  );
}

/**
 * @param {Api.Finding} page
 * @param {boolean} scout
 */
function drill(page, scout) {
  if (!page.drill) return null;
  const { fen, question, answer_text, game, last_move } = page.drill;
  const answer = h("details", {}, h("summary", {}, "Show the answer"), answer_text);
  const board = new Board(viewOf(page, scout));
  const trying = new Trying(board, {
    back: "Start again",
    color: board.view,
    name: "drill",
    hidesAnswer: () => !answer.open,
  });
  trying.show({ fen, last: last_move?.join("") }, inGame(game, fen));
  const table = h("div", {}, board.element, trying.bar);
  const text = h("div", {}, h("p", {}, question), trying.element, answer);
  return h("section", {}, h("h2", {}, "Try it"), h("div", { class: "drill" }, table, text));
}
