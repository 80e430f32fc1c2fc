// Shows the view that the address names.

import { get } from "./api.js";
import { button, byId, fill, h, isAbort, notice, toast } from "./dom.js";
import { href, onVisit } from "./route.js";
import { account } from "./views/account.js";
import { blind } from "./views/blind.js";
import { blindStart } from "./views/blind-start.js";
import { club } from "./views/club.js";
import { editor } from "./views/editor.js";
import { finding } from "./views/finding.js";
import { findings } from "./views/findings.js";
import { game } from "./views/game.js";
import { models, myGames } from "./views/list.js";
import { play } from "./views/play.js";
import { repertoire } from "./views/repertoire.js";
import { settings } from "./views/settings.js";
import { sitting } from "./views/sitting.js";
import { train } from "./views/train.js";
import { sentence } from "./words.js";

/** @type {Map<string, (visit: Visit) => Promise<HTMLElement> | HTMLElement>} */
const VIEWS = new Map(
  Object.entries({
    findings,
    finding,
    editor,
    settings,
    club,
    repertoire,
    games: myGames,
    models,
    play,
    game,
    account,
    train,
    sitting,
    blind: blindStart,
    blindGame: blind,
  }),
);

/** The menu's item for the views that have none of their own. */
const SECTIONS = new Map(
  Object.entries({
    finding: "findings",
    editor: "findings",
    settings: "findings",
    game: "games",
    sitting: "train",
    blindGame: "blind",
  }),
);

/** @param {Visit} visit */
function nameOf({ me, query }) {
  if (query.has("replay") || query.has("game")) return "game";
  if (query.has("blind")) return "blindGame";
  if (query.has("tutor")) return "sitting";
  if (query.has("finding") && !query.has("view")) return "finding";
  return query.get("view") ?? (me.has_project ? "findings" : "play");
}

/**
 * @param {Api.Me} me
 * @param {string} name
 */
function navigation(me, name) {
  const current = SECTIONS.get(name) ?? name;
  // Whoever signs in from an invitation comes back to it.
  const back = !me.name && ["game", "blindGame"].includes(name) ? location.search : null;
  /** @type {(view: string, text: string) => HTMLElement} */
  const link = (view, text) =>
    h(
      "a",
      {
        href: href({ view, back: view === "account" ? back : null }),
        "aria-current": view === current && "page",
      },
      text,
    );
  const own = me.has_project ? [link("findings", "Findings"), link("repertoire", "Lines")] : [];
  if (me.about) return [...own, !me.about.name && link("train", "Train"), link("games", "Games")];
  return [
    me.role === "owner" && me.accounts && link("club", "Pupils"),
    ...own,
    me.has_project && link("train", "Train"),
    link("games", "My games"),
    me.model_games > 0 && link("models", "Model games"),
    link("play", "Play"),
    link("blind", "Blind"),
    me.accounts && link("account", me.name ? "Account" : "Sign in"),
  ];
}

/** @param {Api.Me} me Says whose pages these are, if they are not the visitor's. */
function about({ about }) {
  if (!about) return [];
  return about.name
    ? [`These are the pages of ${about.name}. `, h("a", { href: "../../?view=club" }, "All pupils")]
    : ["This is the demo, with made-up games. ", h("a", { href: "../../" }, "Use your own")];
}

let leaving = new AbortController();

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const main = byId("main");
  const slow = setTimeout(() => signal.aborted || fill(main, notice("Loading…")), 250);
  main.inert = true;
  let page;
  try {
    /** @type {Api.Me} */
    const me = await get("users/me", signal);
    if (me.signed_out) toast("Your sign-in has ended. Sign in again to see your games.");
    const visit = { me, query: new URLSearchParams(location.search), signal };
    document.body.dataset.board = me.board;
    fill(byId("nav"), navigation(me, nameOf(visit)));
    fill(byId("about"), about(me));
    page = await (VIEWS.get(nameOf(visit)) ?? play)(visit);
  } catch (error) {
    if (isAbort(error)) return;
    const failure = notice(sentence(/** @type {Error} */ (error)), button("Try again", show));
    page = h("div", { role: "alert" }, h("h1", {}, "This page cannot be shown"), failure);
  } finally {
    clearTimeout(slow);
  }
  if (signal.aborted) return;
  fill(main, page);
  document.title = `${page.querySelector("h1")?.textContent} · pirc`;
  main.inert = false;
  main.focus({ preventScroll: true });
  scrollTo(0, history.state?.scroll ?? 0);
}

onVisit(show);
show();
