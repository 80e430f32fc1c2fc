// What the engine says of a game: its graph, the verdict on a move, and "Analyse the rest".

import { get, pause, send } from "../api.js";
import { button, fill, h, isAbort, refill } from "../dom.js";
import { ERRORS, count, fenAt, number, sentence } from "../words.js";
import { arrow } from "./board.js";
import { Graph } from "./graph.js";
import { turns } from "./turns.js";

export class Analysis {
  /** @type {Api.Analysis | undefined} */
  review;
  /** Counts the questions, so that a late answer to an old one is dropped. */
  asked = 0;
  isWanted = false;
  verdict = h("div", { class: "verdict" });
  actions = h("div", { class: "row" });
  turns = h("div");

  /**
   * @param {string} id
   * @param {{go: (ply: number) => void, changed: () => void, signal: AbortSignal}} page
   */
  constructor(id, page) {
    this.path = `games/${id}/analysis`;
    this.page = page;
    this.graph = new Graph(page.go);
    this.element = h("div", { class: "analysis" }, this.graph.element, this.actions, this.turns);
  }

  forget() {
    this.asked += 1;
    this.review = undefined;
    this.isWanted = false;
  }

  /** Asks what the store knows, unless that has been asked. */
  want() {
    if (!this.isWanted) this.load();
    this.isWanted = true;
  }

  /** Asks again, unless a running analysis does so anyway. */
  async refresh() {
    if (!this.review?.running) await this.load();
  }

  /** @param {boolean} maySearch It follows a running analysis to its end. */
  async load(maySearch = false) {
    const [asked, { signal }] = [++this.asked, this.page];
    try {
      /** @type {Api.Analysis} */
      let review = await (maySearch ? send("POST", this.path) : get(this.path, signal));
      while (asked === this.asked && !signal.aborted) {
        this.review = review;
        this.graph.draw(review);
        refill(this.turns, review.turns && turns(review.turns, this.page.go));
        this.offer(review.trouble);
        this.page.changed();
        if (!review.running) return;
        await pause(800, signal);
        review = await get(this.path, signal);
      }
    } catch (error) {
      if (this.review) this.review.running = false;
      if (!isAbort(error)) this.offer(/** @type {Error} */ (error));
    }
  }

  /** @param {Trouble | null} trouble */
  offer(trouble) {
    const { lacking = 1, running = false, positions = [] } = this.review ?? {};
    const label = positions.some((it) => it?.best) ? "Analyse the rest" : "Analyse this game";
    const done = { max: positions.length, value: Math.max(0, positions.length - lacking) };
    refill(
      this.actions,
      lacking > 0 && !running && button(label, () => this.load(true)),
      running && h("progress", { ...done, "aria-label": "Analysis" }),
      running && h("span", { class: "quiet" }, `${count(lacking, "position")} to go`),
      trouble && h("span", { class: "failure", role: "alert" }, sentence(trouble)),
    );
  }

  /**
   * The move that the words and the arrows are about: a finding's, the error that has just been
   * made, or else the next.
   * @param {number} ply
   * @param {boolean} isFinding Whether the next move is a finding's.
   */
  subject(ply, isFinding) {
    return this.review?.errors[ply - 1] && !isFinding ? ply - 1 : ply;
  }

  /**
   * The best move, and the played one if that is an error.
   * @param {Line} line
   * @param {number} ply
   * @param {boolean} isFinding
   */
  arrows(line, ply, isFinding) {
    const at = this.subject(ply, isFinding);
    const error = this.review?.errors[at];
    const best = error?.best ?? this.review?.positions[at]?.best;
    return [
      ...(error || isFinding ? [arrow(line.moves[at].uci, "habitual")] : []),
      ...(best ? [arrow(best.uci, "recommended")] : []),
    ];
  }

  /**
   * @param {Line} line
   * @param {number} ply
   * @param {boolean} isFinding
   */
  mark(line, ply, isFinding) {
    const look = this.review?.positions[ply];
    const at = this.subject(ply, isFinding);
    const error = this.review?.errors[at];
    const words =
      error &&
      `${number(fenAt(line, at))}${line.moves[at].san} ${at < ply ? "was" : "comes next:"} ` +
        `${ERRORS[error.class].name}, costing ${Math.round(error.loss_wp)} points of winning chances. ` +
        `Better ${at < ply ? "was" : "is"} ${error.best.san}.`;
    this.graph.mark(ply);
    fill(
      this.verdict,
      look &&
        h(
          "p",
          { class: "score" },
          h("strong", {}, look.text),
          h("span", {}, look.best && `Best from here: ${look.best.line}`),
        ),
      error && h("p", { class: `remark ${error.class}` }, words),
      error?.provisional && h("p", { class: "quiet" }, "This is provisional, from a first look."),
    );
    return at < ply && words ? words : "";
  }
}
