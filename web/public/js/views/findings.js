// The brochure's pages at a glance, or the first page. It follows a running build.

import { address, get } from "../api.js";
import { action, button, fill, h, notice } from "../dom.js";
import { Board, legend } from "../parts/board.js";
import { Building, engineOffer, news } from "../parts/building.js";
import { href } from "../route.js";
import { capital, count, dotted, other } from "../words.js";
import { losses } from "./losses.js";
import { start } from "./start.js";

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

/**
 * @param {Api.Findings} found
 * @param {Building} building
 */
function pages(found, building) {
  const { cover, findings, scout, has_pdf } = found;
  const { project } = building;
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
  const build = button("Make the brochure", () => building.start(false), { class: "primary" });
  const unbuilt = project.build
    ? `The brochure appears here${project.games > 0 ? `, from ${count(project.games, "game")}` : ""}.`
    : `There are no findings yet, but ${count(project.games, "game")} to find them in.`;
  const tools = [
    has_pdf && action("Open the PDF", address("brochure.pdf"), { class: "button primary" }),
    project.accounts.length > 0 && button("Fetch new games", () => building.start(true)),
    action("Edit the pages", href({ view: "editor" })),
    action("Games and settings", href({ view: "settings" })),
  ];
  const shorten = action("Fewer games, or a quicker look", href({ view: "settings" }));
  return [
    h("h1", {}, cover?.title ?? "Findings"),
    h("p", { class: "quiet" }, cover?.scope),
    cover && h("div", { class: "row" }, tools),
    ...news(project),
    cover?.focus && h("p", { class: "focus" }, cover.focus),
    cover?.notice && h("p", { class: "remark" }, cover.notice),
    !cover && notice(unbuilt, !project.build && build, shorten),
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

/** @param {Visit} visit */
export async function findings(visit) {
  const { me, signal } = visit;
  const built = h("div");
  let shown = "";
  const look = async () => {
    const { games, build, accounts, news, warnings } = building.project;
    /** @type {Api.Findings} */
    const found = await get("findings", signal);
    const isEmpty = games === 0 && !found.cover && !build;
    const waits = !found.cover && [games, Boolean(build)];
    const state = {
      ...found,
      build: waits,
      trouble: null,
      accounts: accounts.length,
      news,
      warnings,
    };
    const now = isEmpty ? "start" : JSON.stringify(state);
    if (now !== shown) fill(built, isEmpty ? first : pages(found, building));
    page.classList.toggle("narrow", isEmpty);
    shown = now;
  };
  /** @type {Api.ProjectState} */
  const project = await get("project", signal);
  const isNew = project.games === 0;
  const [missing, slow] = await Promise.all([
    engineOffer(visit, ["missing"]),
    isNew && engineOffer(visit, ["slow"]),
  ]);
  const building = new Building(project, signal, look);
  const first = h("div", {}, start(me, building), slow);
  const page = h("div", {}, missing, building.element, built);
  await look();
  return page;
}
