// A sitting with the tutor. The server decides everything; this shows its screen.

import { ApiError, send } from "../api.js";
import { announce, button, choose, fill, form, h, refill } from "../dom.js";
import { Board } from "../parts/board.js";
import { Trying } from "../parts/trying.js";
import { moveInput } from "../parts/typing.js";
import { go, href, remember } from "../route.js";
import { capital } from "../words.js";

/**
 * Gives nothing if the server has forgotten the sitting.
 * @param {string} id
 * @param {string} [say]
 * @returns {Promise<Api.Turn | undefined>}
 */
const tell = (id, say) =>
  send("POST", `tutor/${id}`, { say }).catch((error) => {
    if (!(error instanceof ApiError && error.code === "not_found")) throw error;
  });

/** @param {Visit} visit */
export async function sitting({ query }) {
  const known = history.state?.sitting;
  const sat = known && (await tell(known));
  const wish = { start: query.get("tutor"), topic: query.get("topic") };
  return new SittingView(sat && !sat.screen.is_over ? sat : await send("POST", "tutor", wish), wish)
    .element;
}

const RESTARTED =
  "The server has been restarted, so this begins again. Your earlier answers are saved.";

class SittingView {
  board = new Board("white");
  title = h("h1");
  opening = h("p", { class: "quiet" });
  moves = h("p", { class: "quiet" });
  said = h("div", { class: "told" });
  status = h("p", { class: "quiet", role: "status" });
  choices = h("div", { class: "row choices", tabindex: -1 });
  typed = moveInput();
  id = "";
  isBusy = false;

  /**
   * @param {Api.Turn} sat
   * @param {object} wish What it began with.
   */
  constructor(sat, wish) {
    this.wish = wish;
    /** @type {import("../parts/trying.js").Host} */
    this.host = { back: "Back", plays: (uci) => this.say(uci) };
    this.trying = new Trying(this.board, this.host);
    this.typing = form(({ move }) => this.say(move), this.typed);
    this.table = h("div", { class: "table" }, this.board.element, this.trying.bar, this.moves);
    const talk = [this.said, this.status, this.choices, this.typing, this.trying.element];
    const side = [
      h("div", { class: "about" }, this.title, this.opening),
      h("div", { class: "said" }, talk),
    ];
    this.element = h("div", {}, this.table, h("div", { class: "side" }, side));
    this.show(sat);
  }

  /** @param {string} text */
  async say(text) {
    if (this.isBusy) return;
    if (text === "quit") return go(href({ view: "train" }));
    if (text === "resign" && !(await choose("Resign this game?", [["yes", "Resign"]]))) return;
    this.isBusy = true;
    fill(this.status, "Thinking…");
    try {
      const sat = await tell(this.id, text);
      this.show(sat ?? (await send("POST", "tutor", this.wish)));
      if (!sat) this.said.prepend(h("p", { class: "remark", role: "alert" }, RESTARTED));
    } finally {
      this.isBusy = false;
      fill(this.status);
    }
  }

  /** @param {Api.Turn} sat */
  show({ id, screen: { title, board, paragraphs, problem, choices, is_question } }) {
    this.id = id;
    remember({ sitting: id });
    const awaitsMove = Boolean(board?.legal.length);
    this.element.className = board ? "stage lesson sitting" : "narrow sitting";
    this.table.hidden = !board;
    this.typing.hidden = !awaitsMove;
    if (!problem) this.typed.value = "";
    if (board && board.view !== this.board.view) this.board.flip();
    this.host.color = board?.view;
    if (board?.is_free) this.trying.show(board, () => ({ fen: board.start, moves: board.moves }));
    else if (board) this.trying.lock(board, board.legal);
    else this.trying.element.hidden = true;
    fill(this.title, title);
    fill(this.opening, board?.opening);
    fill(this.moves, board?.moves);
    fill(
      this.said,
      problem && h("p", { class: "failure" }, capital(problem)),
      paragraphs.map((text) => h("p", {}, text)),
    );
    const buttons = choices.map(({ word, label }, index) =>
      button(label, () => this.say(word), {
        class: index === 0 && !awaitsMove && !is_question && "primary",
      }),
    );
    refill(this.choices, ...buttons);
    if (is_question) this.choices.focus({ preventScroll: true });
    else if (!awaitsMove) buttons[0]?.focus({ preventScroll: true });
    else if (matchMedia("(pointer: fine)").matches) this.typed.focus({ preventScroll: true });
    announce(problem ?? paragraphs.join(" "));
  }
}
