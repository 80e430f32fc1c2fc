// The brochure's pages at a glance. It follows a running build.

import { address, get, pause } from "../api.js";
import { fill, h, notice } from "../dom.js";
import { Board, legend } from "../parts/board.js";
import { href } from "../route.js";
import { capital, count, dotted, other, sentence } from "../words.js";
import { losses } from "./losses.js";

/**
 * @param {Api.Finding} finding
 * @returns {import("../parts/board.js").Scene}
 */
export const diagram = ({ fen, last_move, arrows, key_squares }) => ({
  fen,
  last: last_move?.join(""),
  arrows,
  keys: key_squares,
});

/**
 * A scout sits on the other side of the board.
 * @param {Api.Finding} finding
 * @param {boolean} scout
 */
export const viewOf = ({ color }, scout) => (scout ? other(color) : color);

/** @param {Api.Finding} finding */
export const status = ({ trend }) =>
  trend.chances.length > 0 &&
  h("span", { class: `badge ${trend.status}` }, capital(trend.status_text));

/** @param {Api.Finding} finding */
export const cost = ({ games, wp_loss, record }) =>
  games > 0
    ? dotted(count(games, "game"), `costs ${Math.round(wp_loss)} points of winning chances`)
    : `Reached in ${count(record.reached, "game")}`;

/** @param {Api.Findings} found */
function pages(found) {
  const { cover, findings, scout, has_pdf, build } = found;
  const cards = findings.map((finding, index) => {
    const board = new Board(viewOf(finding, scout), true).show(diagram(finding));
    const text = h(
      "div",
      {},
      h(found.losses ? "h3" : "h2", {}, `${index + 1}. ${finding.title}`),
      h("p", {}, finding.rule),
      h("p", { class: "heading" }, h("span", { class: "quiet" }, cost(finding)), status(finding)),
    );
    const link = { class: "card", href: href({ finding: finding.id }) };
    return h("li", {}, h("a", link, board.element, text));
  });
  const pdf = h("a", { class: "button", href: address("brochure.pdf") }, "Open the PDF");
  const games = h("a", { class: "button", href: href({ view: "games" }) }, "See my games");
  const unbuilt =
    "There are no findings yet. Run pirc build in a terminal, and this page follows it.";
  return [
    h("div", { class: "heading" }, h("h1", {}, cover?.title ?? "Findings"), has_pdf && pdf),
    h("p", { class: "quiet" }, cover?.scope),
    cover?.focus && h("p", { class: "focus" }, cover.focus),
    cover?.notice && h("p", { class: "remark" }, cover.notice),
    !cover && !build && notice(unbuilt, games),
    losses(found),
    found.losses && cards.length > 0 && h("h2", { class: "part" }, "In the opening"),
    cards.length > 0 &&
      h(
        "p",
        { class: "quiet" },
        "Those come first that are likely to cost the most: by how often, how much and how lately.",
      ),
    cards.length > 0 && legend(scout ? "Their" : "Your"),
    h("ol", { class: "cards findings" }, cards),
  ];
}

/** @param {Api.Findings} found */
function progress({ build, trouble }) {
  const left = build?.left && `about ${build.left} left`;
  return [
    trouble && h("p", { class: "failure" }, sentence(trouble)),
    build &&
      h(
        "div",
        { class: "building" },
        h("p", {}, dotted(build.stage, `${Math.round(100 * build.share)}%`, left)),
        h("progress", { value: build.share, "aria-label": "Build" }),
        build.leaders.map((leader) => h("p", { class: "quiet" }, `So far: ${leader}`)),
      ),
  ];
}

/** @param {Visit} visit */
export async function findings({ signal }) {
  const [running, built] = [h("div"), h("div")];
  let shown = "";
  /** @param {Api.Findings} found */
  const show = (found) => {
    fill(running, progress(found));
    const now = JSON.stringify({ ...found, build: Boolean(found.build) && !found.cover });
    if (now !== shown) fill(built, pages(found));
    shown = now;
  };
  const follow = async () => {
    for (;;) {
      await pause(1500, signal);
      if (document.hidden) continue;
      /** @param {Trouble} error */
      const fail = (error) => fill(running, h("p", { class: "failure" }, sentence(error)));
      await get("findings", signal).then(show, fail);
    }
  };
  show(await get("findings", signal));
  follow();
  return h("div", {}, running, built);
}
