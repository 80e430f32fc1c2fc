// The repertoire as a tree to walk through, its main lines, and how the games keep to the preparation.

import { get, pause, send } from "../api.js";
import { announce, attempt, button, fill, h } from "../dom.js";
import { Board, arrow, sceneAt } from "../parts/board.js";
import { Moves } from "../parts/moves.js";
import { Stepper } from "../parts/stepper.js";
import { go, href, rename } from "../route.js";
import { ERRORS, capital, count, dotted, number, other, spoken } from "../words.js";

/** @param {number | null} share */
const percent = (share) => (share === null ? "–" : `${Math.round(100 * share)}%`);

/** @param {Api.Step[]} moves */
const written = (moves) => moves.map((it) => it.san).join(" ");

/** @type {(color: Api.Side, moves: string) => string} */
const address = (color, moves) => href({ view: "repertoire", color, moves });

/** @param {Visit} visit */
export async function repertoire({ query, signal }) {
  /** @type {(color: string | null, moves: string | null) => Promise<Api.Repertoire>} */
  const ask = (color, moves) => get(`repertoire${href({ color, moves })}`, signal);
  const [first, start] = await Promise.all([
    ask(query.get("color"), query.get("moves")),
    ask(query.get("color"), null),
  ]);
  const { scout, tree, preparation } = first;
  const { color } = first.here;
  const board = new Board(scout ? other(color) : color);
  const next = h("div", { class: "junction" });
  /** The line that has been walked; the board may show an earlier position of it. */
  const line = { initial_fen: start.here.fen, moves: first.here.moves };
  const list = new Moves("running", (ply) => stepper.go(ply));
  let [at, asked] = [line.moves.length, 0];

  /** @param {Api.Junction} here */
  const show = (here) => {
    if (!`${written(line.moves)} `.startsWith(`${written(here.moves)} `.trimStart())) {
      line.moves = here.moves;
    }
    at = here.moves.length;
    const faulted = here.branches.filter((it) => it.class).slice(0, 1);
    board.show({ ...sceneAt(line, at), arrows: faulted.map((it) => arrow(it.uci, "habitual")) });
    list.list(line).mark(at);
    const hadFocus = next.contains(document.activeElement);
    fill(next, junction(here, walk));
    if (hadFocus) next.querySelector("button")?.focus({ preventScroll: true });
    rename(address(color, written(here.moves)));
    stepper.update();
  };
  /** @param {string} moves */
  const walk = async (moves) => {
    const turn = ++asked;
    const { here } = await ask(color, moves);
    if (turn !== asked) return;
    show(here);
    announce(`${spoken(line, at)}, ${count(here.results.games, "game")}`);
  };
  /** @type {Stepper} */
  const stepper = new Stepper(
    {
      ply: () => at,
      plies: () => line.moves.length,
      show: (ply) => attempt(() => walk(written(line.moves.slice(0, (at = ply))))),
      flip: () => board.flip(),
    },
    signal,
  );
  show(first.here);

  const switched = h(
    "a",
    { class: "button", href: address(other(color), "") },
    `As ${capital(other(color))}`,
  );
  const title = h("h1", {}, `${scout ? "Their" : "Your"} lines as ${capital(color)}`);
  return h(
    "div",
    {},
    h(
      "div",
      { class: "stage lesson" },
      h("div", { class: "table" }, board.element, stepper.element),
      h(
        "div",
        { class: "side" },
        h("div", { class: "about heading" }, title, switched),
        h("div", { class: "said" }, list.element, next),
      ),
    ),
    h(
      "div",
      { class: "evidence" },
      tree && mainLines(tree, color),
      !scout && tree && (preparation ? prepared(preparation) : unprepared(signal)),
    ),
  );
}

/**
 * @param {Api.Junction} here
 * @param {(moves: string) => Promise<void>} walk
 */
function junction({ name, results, eval: score, page, branches, games, moves, fen }, walk) {
  const rows = branches.map((it) => {
    const text = number(fen) + it.san + (ERRORS[it.class ?? ""]?.glyph ?? "");
    const play = button(text, () => walk(`${written(moves)} ${it.san}`), { class: it.class });
    const note = dotted(it.prepared && "prepared", it.better && `better: ${it.better}`);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, play, " ", h("span", { class: "quiet" }, note)),
      [String(it.results.games), percent(it.results.score), it.eval ?? "–"].map((it) =>
        h("td", {}, it),
      ),
    );
  });
  const scored = results.score !== null && `scoring ${percent(results.score)}`;
  const links = games.map(([replay, ply], nth) =>
    h(
      "a",
      { class: "button", href: href({ replay, ply }), "aria-label": `Game ${nth + 1}` },
      String(nth + 1),
    ),
  );
  return [
    h("p", {}, h("strong", {}, name)),
    h("p", { class: "quiet" }, dotted(count(results.games, "game"), scored, score)),
    page &&
      h(
        "p",
        { class: "remark" },
        h("a", { href: href({ finding: page }) }, "This position has a page"),
      ),
    rows.length > 0 && table("Played next", ["Move", "Games", "Score", "Engine"], rows),
    links.length > 0 &&
      h("p", { class: "row" }, h("span", { class: "quiet" }, "The latest games"), links),
  ];
}

/** @type {(caption: string, titles: string[], rows: HTMLElement[]) => HTMLElement} */
const table = (caption, titles, rows) =>
  h(
    "table",
    { class: "figures" },
    h("caption", {}, caption),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        titles.map((it) => h("th", { scope: "col" }, it)),
      ),
    ),
    h("tbody", {}, rows),
  );

/**
 * @param {Api.Outline} tree
 * @param {Api.Side} color
 */
function mainLines(tree, color) {
  const rows = tree.lines
    .filter((line) => line.color === color)
    .map(({ moves, branch, level, name, results, poor, first_slip: slip }) => {
      const wrong = slip && `${slip.played} in ${count(slip.games, "game")}, better ${slip.better}`;
      return h(
        "tr",
        {},
        h(
          "th",
          { scope: "row", class: `level-${Math.min(level, 3)}` },
          h("a", { href: address(color, moves) }, branch),
          h("p", { class: "quiet" }, dotted(name, wrong)),
        ),
        h("td", {}, String(results.games)),
        h("td", { class: poor && "failure" }, percent(results.score)),
      );
    });
  return (
    rows.length > 0 && h("section", {}, table("The main lines", ["Line", "Games", "Score"], rows))
  );
}

/** @param {AbortSignal} signal */
function unprepared(signal) {
  const adopt = async () => {
    /** @type {Api.ProjectState} */
    let project = await send("POST", "project/preparation");
    start.replaceWith(h("p", { role: "status" }, "Comparing your games with it…"));
    while (project.build) {
      await pause(500, signal);
      project = await get("project", signal);
    }
    go(location.search);
  };
  const start = button("Start a preparation", adopt);
  const none =
    "There is none yet. pirc can start one from the sound moves that you play most, and the brochure's corrections. It then shows where you forget your lines, and drills them.";
  return h("section", {}, h("h2", {}, "Your preparation"), h("p", { class: "quiet" }, none), start);
}

/** @param {Api.Adherence} it */
function prepared(it) {
  /** @type {(caption: string, gaps: Api.Gap[]) => HTMLElement | false} */
  const listed = (caption, gaps) => {
    const rows = gaps.map(({ color, moves_to_here, played, prepared, games, reached }) =>
      h(
        "tr",
        {},
        h(
          "th",
          { scope: "row" },
          h("a", { href: address(color, moves_to_here) }, played),
          prepared.length > 0 && ` instead of ${prepared.join(" or ")}`,
          h("p", { class: "quiet" }, dotted(`As ${capital(color)}`, moves_to_here)),
        ),
        h("td", {}, `${games} of ${reached}`),
      ),
    );
    return rows.length > 0 && table(caption, ["Move", "Games"], rows);
  };
  const kept = `You left it in ${count(it.left_by_you, "game")}, and your opponents in ${it.left_by_opponent}. It was followed to its end in ${it.followed}.`;
  return h(
    "section",
    {},
    h("h2", {}, "Your preparation"),
    h("p", {}, kept),
    listed("What you forget", it.forgotten),
    listed("What it has no answer to", it.missing),
  );
}
