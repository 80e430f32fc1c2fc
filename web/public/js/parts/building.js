// How a download or a build is going, how the last one went, and the offer of an engine.

import { follow, get, send } from "../api.js";
import { action, button, fill, form, h, isAbort, refill, toast } from "../dom.js";
import { href } from "../route.js";
import { count, dotted, sentence } from "../words.js";

/**
 * Shows a project's build, and follows it.
 */
export class Building {
  element = h("div");
  shown = "";

  /**
   * @param {Api.ProjectState} project
   * @param {AbortSignal} signal
   * @param {(project: Api.ProjectState) => unknown} onChange Also called at each look.
   */
  constructor(project, signal, onChange) {
    this.project = project;
    this.onChange = onChange;
    this.draw();
    /** @param {Trouble} error */
    const fail = (error) => {
      if (!isAbort(error)) fill(this.element, h("p", { class: "failure" }, sentence(error)));
      this.shown = "";
    };
    const look = async () => this.show(await get("project", signal));
    follow(() => look().catch(fail), signal);
  }

  /** @param {Api.ProjectState} project */
  async show(project) {
    this.project = project;
    this.draw();
    await this.onChange(project);
  }

  /** @param {boolean} fetch Whether to download new games first. */
  async start(fetch) {
    await this.show(await send("POST", "project/build", { fetch }));
  }

  draw() {
    const { build, trouble, download_trouble } = this.project;
    const now = JSON.stringify([build, trouble, download_trouble]);
    if (now === this.shown) return;
    this.shown = now;
    /** @type {(it: Trouble | null) => HTMLElement | null} */
    const failed = (it) => it && h("p", { class: "failure", role: "alert" }, sentence(it));
    const again = button("Try again", () => this.start(Boolean(download_trouble)));
    const settings = action("Settings", href({ view: "settings" }));
    refill(
      this.element,
      failed(download_trouble),
      failed(trouble),
      trouble && !build && h("div", { class: "row" }, again, settings),
      build && this.progress(build),
    );
  }

  /** @param {Api.Running} build */
  progress({ stage, share, left, leaders }) {
    const stop = async () => {
      await this.show(await send("DELETE", "project/build"));
      toast("Stopped. What was analysed is kept for the next build.");
    };
    const words = dotted(
      stage,
      share > 0 && `${Math.round(100 * share)}%`,
      left && `about ${left} left`,
    );
    return h(
      "div",
      { class: "building" },
      h("div", { class: "heading" }, h("p", {}, words), left && button("Stop", stop)),
      h("progress", { value: share > 0 && share, "aria-label": "Build" }),
      leaders.map((leader) => h("p", {}, `So far, and provisional: ${leader}`)),
      left && h("p", { class: "quiet" }, "You can close this page. It goes on while pirc runs."),
    );
  }
}

/** @param {Api.ProjectState} project What its last build has changed. */
export function news({ news, warnings }) {
  const { new_games, came_back, avoided, fixed, left } = news;
  const gone = left.filter(({ id }) => fixed.every((it) => it.id !== id));
  const lines = [
    ...came_back.map((it) => `Again in ${count(it.games.length, "game")}: ${it.title}`),
    ...avoided.map((it) => `Avoided in ${count(it.avoided, "game")}: ${it.title}`),
    ...fixed.map((it) => `Fixed, so it gives up its page: ${it.title}`),
    ...gone.map((it) => `No longer printed: "${it.title}", because ${it.reason}.`),
  ];
  /** @type {(all: string[]) => HTMLElement} */
  const list = (all) =>
    h(
      "ul",
      {},
      all.map((line) => h("li", {}, line)),
    );
  return [
    (new_games > 0 || lines.length > 0) &&
      h(
        "div",
        { class: "remark news" },
        new_games > 0 && h("p", {}, `${count(new_games, "new game")} taken in.`),
        lines.length > 0 && list(lines),
      ),
    warnings.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, count(warnings.length, "warning")),
        list(warnings.map(sentence)),
      ),
  ];
}

const OFFERS = new Map(
  Object.entries({
    missing: "pirc analyses with Stockfish, a free chess engine, and this computer has none yet.",
    slow: "This computer's Stockfish is a generic build. The official one is faster here.",
  }),
);
const TERMS =
  "It is about 80 MB from the Stockfish project on GitHub, and is checked before it runs.";

const ANEW = "Games that have been analysed would be analysed again.";

/**
 * @param {Visit} visit
 * @param {Api.EngineState[]} states Those in which to offer it.
 */
export async function engineOffer({ me, signal }, states) {
  /** @type {{engine: Api.EngineState} | false} */
  const known = me.role === "owner" && (await get("engine", signal));
  const why = known && states.includes(known.engine) && OFFERS.get(known.engine);
  if (!known || !why) return null;
  const agree = h("button", {}, "Download Stockfish");
  const install = async () => {
    fill(agree, "Downloading…");
    const { name } = await send("POST", "engine").finally(() => fill(agree, "Download Stockfish"));
    fill(element, h("p", { role: "status" }, `${name} is installed.`));
  };
  const offer = form(
    install,
    h("p", {}, why),
    h("p", { class: "quiet" }, TERMS, known.engine === "slow" && ` ${ANEW}`),
    agree,
  );
  const element = h("div", { class: "building" }, offer);
  return element;
}
