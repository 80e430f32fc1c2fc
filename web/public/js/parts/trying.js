// Makes a board an analysis board: any move gets its verdict and its reply, and begins a variation.

import { get, send } from "../api.js";
import { announce, attempt, button, fill, form, h, refill } from "../dom.js";
import { amend, href } from "../route.js";
import { sentence } from "../words.js";
import { arrow, sceneAt } from "./board.js";
import { Dragging } from "./dragging.js";
import { Moves } from "./moves.js";
import { moveInput } from "./typing.js";

/** @typedef {import("./board.js").Scene} Scene */
/** @typedef {{fen?: string, moves: string}} Way The moves that lead to a position, and where they begin. */

/**
 * @typedef {object} Host
 * @property {string} back What the way back is called.
 * @property {Api.Side | null} [color] The side that is called "you".
 * @property {string} [name] Of the variation, in the address.
 * @property {() => boolean} [hidesAnswer]
 * @property {(uci: string) => boolean} [follows] Steps on, if that is its own next move.
 * @property {(uci: string) => Promise<void>} [plays] Takes the moves while none can be tried.
 * @property {() => void} [changed]
 */

/**
 * @param {string} id A game...
 * @param {string} fen ...and one of its positions.
 * @returns {() => Promise<Way>}
 */
export const inGame = (id, fen) => async () => {
  /** @type {Line} */
  const { moves } = await get(`games/${id}/history`);
  const until = moves.slice(0, moves.findIndex((it) => it.fen === fen) + 1);
  return until.length > 0 ? { moves: until.map((it) => it.uci).join(" ") } : { fen, moves: "" };
};

export class Trying {
  /** @type {{scene: Scene, way: () => Way | Promise<Way>, score?: Api.PositionScore | null} | undefined} */
  base;
  /** @type {Api.Step[]} */
  tried = [];
  /** How many of them are on the board. */
  at = 0;
  /** Counts the positions, so that a late answer about an old one is dropped. */
  shown = 0;
  /** One question at a time, so that quick stepping does not fill the server's queue. */
  queues = [Promise.resolve(), Promise.resolve()];
  white = h("span");
  figure = h("strong");
  bar = h("div", { class: "bar", hidden: true }, h("div", {}, this.white), this.figure);
  verdict = h("div", { class: "ruling" });
  actions = h("div", { class: "row" });
  list = new Moves("running", (ply) => this.go(ply));
  variation = h(
    "div",
    { class: "variation", hidden: true },
    this.list.element,
    this.actions,
    this.verdict,
  );
  typed = moveInput("Try a move", "Try any move, such as Nf3");

  /**
   * @param {import("./board.js").Board} board
   * @param {Host} host
   */
  constructor(board, host) {
    this.board = board;
    this.host = host;
    this.name = host.name ?? "try";
    /** The moves in the address, until there is a position to make them in. */
    this.wanted = new URLSearchParams(location.search).get(this.name);
    this.dragging = new Dragging(board, async (uci) =>
      this.base ? this.play(uci) : host.plays?.(uci),
    );
    const typing = form(({ move }) => this.play(move), this.typed);
    this.element = h("div", { class: "trying" }, this.variation, typing);
  }

  get isOn() {
    return this.at > 0;
  }

  get fen() {
    return this.tried[this.at - 1]?.fen ?? this.base?.scene.fen;
  }

  /**
   * The host's position. A variation stays for as long as that does.
   * @param {Scene} scene
   * @param {() => Way | Promise<Way>} way
   * @param {Api.PositionScore | null} [score]
   */
  show(scene, way, score) {
    const [isSame, wanted] = [scene.fen === this.base?.scene.fen, this.wanted];
    [this.base, this.wanted] = [{ scene, way, score }, null];
    this.element.hidden = false;
    if (!isSame) this.leave();
    if (!this.isOn) this.draw(scene, score);
    if (wanted) attempt(() => this.extend([], wanted));
  }

  /**
   * A position in which nothing may be tried.
   * @param {Scene} scene
   * @param {string[]} legal The moves that the host takes there.
   */
  lock(scene, legal) {
    if (this.isOn) amend({ [this.name]: null });
    [this.base, this.tried, this.at] = [undefined, [], 0];
    this.shown += 1;
    this.element.hidden = this.bar.hidden = true;
    this.board.show(scene);
    this.dragging.allow(legal);
  }

  leave() {
    this.tried = [];
    this.go(0);
  }

  /** @param {string} move In any spelling. */
  async play(move) {
    await this.extend(this.tried.slice(0, this.at), move);
    this.typed.value = "";
  }

  /**
   * @param {Api.Step[]} kept
   * @param {string} more
   */
  async extend(kept, more) {
    const [fen, shown] = [this.base?.scene.fen, this.shown];
    const moves = [...kept.map((it) => it.uci), more].join(" ");
    /** @type {Api.Variation} */
    const { moves: steps } = await get(`position${href({ fen, moves })}`);
    if (shown !== this.shown || (steps.length === 1 && this.host.follows?.(steps[0].uci))) return;
    this.tried = steps;
    this.go(steps.length);
  }

  /** @param {number} at */
  go(at) {
    if (!this.base) return;
    const line = { initial_fen: this.base.scene.fen, moves: this.tried };
    const hadFocus = this.variation.contains(document.activeElement);
    this.at = Math.max(0, Math.min(at, this.tried.length));
    const [shown, moves] = [++this.shown, this.tried.slice(0, this.at).map((it) => it.uci)];
    amend({ [this.name]: moves.join(",") });
    this.variation.hidden = !this.isOn;
    this.list.list(line).mark(this.at);
    this.dragging.allow([]);
    this.offer(null);
    if (this.isOn) {
      this.board.show(sceneAt(line, this.at));
      fill(this.verdict, h("p", { class: "quiet" }, "Looking…"));
      this.judge(moves, shown, false).then(() => this.judge(moves, shown, true));
    } else {
      this.draw(this.base.scene, this.base.score);
      if (hadFocus) this.element.closest("main")?.focus({ preventScroll: true });
    }
    this.host.changed?.();
    attempt(async () => {
      /** @type {Api.Variation} */
      const { legal } = await get(
        `position${href({ fen: line.initial_fen, moves: moves.join(" ") })}`,
      );
      if (shown === this.shown) this.dragging.allow(legal);
    });
  }

  /**
   * @param {Scene} scene
   * @param {Api.PositionScore | null} [score]
   */
  draw(scene, score) {
    this.board.show(scene);
    this.bar.hidden = !score;
    this.white.style.width = `${score?.wp}%`;
    fill(this.figure, h("span", { class: "unseen" }, "Evaluation "), score?.text);
  }

  /** @param {Api.Reply | null} reply */
  offer(reply) {
    refill(
      this.actions,
      button(this.host.back, () => this.leave()),
      button("Take back", () => this.go(this.at - 1)),
      reply && button(`Reply ${reply.san}`, () => this.play(reply.uci), { class: "primary" }),
    );
  }

  /**
   * @param {string[]} tried
   * @param {number} shown
   * @param {boolean} deep
   */
  judge(tried, shown, deep) {
    const ask = async () => {
      if (
        shown !== this.shown ||
        !this.base ||
        (deep && !this.verdict.querySelector(".provisional"))
      )
        return;
      const { fen, moves } = await this.base.way();
      const [color, hide_answer] = [
        this.host.color,
        tried.length === 1 && Boolean(this.host.hidesAnswer?.()),
      ];
      const question = { fen, moves: [moves, ...tried].join(" "), color, deep, hide_answer };
      /** @type {Api.Ruling} */
      const ruling = await send("POST", "verdict", question);
      if (shown === this.shown) this.rule(ruling);
    };
    /** @param {Trouble} error */
    const fail = (error) => {
      if (shown === this.shown)
        fill(this.verdict, h("p", { class: "failure", role: "alert" }, sentence(error)));
    };
    return (this.queues[Number(deep)] = this.queues[Number(deep)].then(ask).catch(fail));
  }

  /** @param {Api.Ruling} ruling */
  rule({ text, score, reply, provisional, as_good, class: grade }) {
    const scene = sceneAt({ initial_fen: "", moves: this.tried }, this.at);
    this.draw({ ...scene, arrows: reply ? [arrow(reply.uci, "threat")] : [] }, score);
    this.offer(reply);
    fill(
      this.verdict,
      h("p", { class: `remark ${as_good ? "good" : grade}` }, text),
      provisional &&
        h("p", { class: "quiet provisional" }, "This is a first look. A deeper one follows."),
    );
    announce(text);
  }
}
