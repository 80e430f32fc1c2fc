// My games, and the model games.

import { get } from "../api.js";
import { announce, button, field, fill, h, isAbort, notice, select } from "../dom.js";
import { card } from "../parts/card.js";
import { href, remember, rename } from "../route.js";
import { count, sentence } from "../words.js";

const PAGE = 30;
const MOST = 200;

/** Games, a page at a time. */
class List {
  games = h("ul", { class: "cards", "aria-label": "Games" });
  foot = h("div", { class: "foot" });
  total = h("p", { class: "quiet" });
  element = h("div", {}, this.total, this.games, this.foot);
  /** Counts the requests, so that a late answer to an old filter is dropped. */
  asked = 0;

  /**
   * @param {string} path
   * @param {AbortSignal} signal
   * @param {() => HTMLElement} empty
   */
  constructor(path, signal, empty) {
    this.path = path;
    this.signal = signal;
    this.empty = empty;
  }

  /**
   * @param {Record<string, string>} filter
   * @param {number} wanted How many games to add.
   * @param {string | null} cursor Without one, it starts afresh.
   * @returns {Promise<void>}
   */
  async load(filter, wanted = PAGE, cursor = null) {
    const asked = ++this.asked;
    const hadFocus = this.foot.contains(document.activeElement);
    fill(this.foot, h("p", { class: "quiet", role: "status" }, "Loading…"));
    try {
      const query = href({
        ...filter,
        limit: Math.min(wanted, MOST),
        cursor,
        count: String(!cursor),
      });
      /** @type {Api.GamesPage} */
      const { games, next, total } = await get(this.path + query, this.signal);
      if (asked !== this.asked) return;
      const cards = games.map(card);
      if (!cursor) fill(this.games);
      if (total !== null) fill(this.total, total > 0 && count(total, "game"));
      this.games.append(...cards);
      if (next && wanted > MOST) return this.load(filter, wanted - MOST, next);
      remember({ shown: this.games.children.length });
      announce(`${count(this.games.children.length, "game")} shown`);
      const more = next && button("Load more", () => this.load(filter, PAGE, next));
      fill(this.foot, this.games.firstChild ? more : this.empty());
      if (hadFocus) cards[0]?.querySelector("a")?.focus({ preventScroll: true });
    } catch (error) {
      if (isAbort(error) || asked !== this.asked) return;
      if (!cursor) fill(this.games);
      const again = button("Try again", () => this.load(filter, wanted, cursor));
      const failure = notice(sentence(/** @type {Error} */ (error)), again);
      fill(this.foot, h("div", { role: "alert" }, failure));
    }
  }
}

/** As many as there were when the user left. */
const shownBefore = () => Math.max(history.state?.shown ?? 0, PAGE);

const playLink = () =>
  h("a", { class: "button primary", href: href({ view: "play" }) }, "Play a game");

/** @param {Visit} visit */
export async function myGames({ me, query, signal }) {
  const heading = h("h1", {}, me.about ? "Games" : "My games");
  const signIn = h("a", { class: "button", href: href({ view: "account" }) }, "Sign in");
  if (me.role === "visitor") {
    return h("div", {}, heading, notice("Your games will be listed here.", playLink(), signIn));
  }
  /** @type {[{openings: string[]}, Api.Findings | undefined]} */
  const [{ openings }, found] = await Promise.all([
    get("users/me/openings", signal),
    me.has_project ? get("findings", signal) : undefined,
  ]);
  /** @type {(label: string, name: string, options: string[][]) => HTMLElement} */
  const choice = (label, name, options) =>
    field(label, select({ name }, [["", "All"], ...options], query.get(name)));
  const findings = found?.findings.map((it) => [it.id, it.title]) ?? [];
  const chosen = () =>
    Object.fromEntries([...filters.querySelectorAll("select")].map((it) => [it.name, it.value]));
  const change = () => {
    rename(href({ view: "games", ...chosen() }));
    return list.load(chosen());
  };
  /** @type {HTMLElement} */
  const filters = h(
    "div",
    { class: "filters", role: "search", change },
    choice("Result", "result", [
      ["win", "Won"],
      ["draw", "Drawn"],
      ["loss", "Lost"],
    ]),
    choice("Colour", "color", [
      ["white", "White"],
      ["black", "Black"],
    ]),
    choice("State", "finished", [
      ["true", "Finished"],
      ["false", "Unfinished"],
    ]),
    choice(
      "Opening",
      "opening",
      openings.map((it) => [it, it]),
    ),
    findings.length > 0 && choice("Finding", "finding", findings),
  );
  const all = h("a", { class: "button", href: href({ view: "games" }) }, "Show all");
  /** @type {List} */
  const list = new List("users/me/games", signal, () =>
    Object.values(chosen()).some(Boolean)
      ? notice("No game fits these filters.", all)
      : notice("You have no games yet.", playLink()),
  );
  await list.load(chosen(), shownBefore());
  const hours = Math.max(1, Math.round(me.guest_game_seconds / 3600));
  const warning = `A guest's game goes within ${count(hours, "hour")} of its last move. Sign in to keep it.`;
  return h(
    "div",
    {},
    heading,
    me.role === "guest" && notice(warning, signIn),
    filters,
    list.element,
  );
}

/** @param {Visit} visit */
export async function models({ signal }) {
  const list = new List("archive/games", signal, () => notice("There are no model games yet."));
  await list.load({}, shownBefore());
  return h("div", {}, h("h1", {}, "Model games"), list.element);
}
