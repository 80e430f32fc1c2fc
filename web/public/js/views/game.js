// One game: replayed at `?replay=ID&ply=N`, and live at `?game=ID`.

import { ApiError, get, pause } from "../api.js";
import { announce, fill, h, isAbort, toast } from "../dom.js";
import { Analysis } from "../parts/analysis.js";
import { Board, legend, sceneAt } from "../parts/board.js";
import { Why } from "../parts/explanation.js";
import { Exports } from "../parts/exports.js";
import { LiveControls } from "../parts/live.js";
import { Moves } from "../parts/moves.js";
import { Stepper } from "../parts/stepper.js";
import { Trying } from "../parts/trying.js";
import { href, rename } from "../route.js";
import {
  day,
  dotted,
  fenAt,
  name,
  number,
  other,
  pairing,
  sentence,
  spoken,
  turn,
} from "../words.js";

/** @param {Visit} visit */
export async function game(visit) {
  const id = visit.query.get("replay") ?? visit.query.get("game") ?? "";
  return new GameView(visit, await get(`games/${encodeURIComponent(id)}`, visit.signal)).element;
}

/** @param {number} seconds */
function clock(seconds) {
  const text = new Date(seconds * 1000).toISOString().slice(11, 19);
  return text.replace(/^00:/, "").replace(/^0/, "");
}

class GameView {
  /** @type {number | null} Nothing while the game is live. */
  replayed = null;
  /** The moves that the analysis is about. */
  analysed = "";
  /** @type {AbortController | undefined} */
  following;
  heading = h("div", { class: "about" });
  top = h("div", { class: "player" });
  bottom = h("div", { class: "player" });
  why = new Why(() => this.analysis.refresh());
  notes = h("div", { class: "notes" });
  legend = legend("The game’s");
  connection = h("p", { class: "failure", role: "alert" });

  /**
   * @param {Visit} visit
   * @param {Api.GameState} state
   */
  constructor({ me, query, signal }, state) {
    const { id, color } = state.game;
    this.state = state;
    this.signal = signal;
    /** @type {Api.Side | undefined} The seat of this tab, where one person has both. */
    this.seat = /** @type {Api.Side[]} */ (["white", "black"]).find(
      (it) => it === query.get("side"),
    );
    if (query.has("replay") || !state.live) {
      const ply = Math.trunc(Number(query.get("ply"))) || 0;
      this.replayed = Math.max(0, Math.min(ply, state.moves.length));
    }
    this.board = new Board(this.side ?? this.seat ?? color ?? state.live?.open ?? "white");
    const flip = () => {
      this.board.flip();
      this.draw();
    };
    /** @type {Trying} */
    this.trying = new Trying(this.board, {
      back: "Back to the game",
      color: this.seat ?? color,
      plays: async (uci) => this.live?.act("move", uci),
      follows: (uci) => {
        const isNext = uci === this.state.moves[this.ply]?.uci;
        if (isNext) this.stepper.go(this.ply + 1);
        return isNext;
      },
      changed: () => this.branch(),
    });
    const line = {
      ply: () => this.ply,
      plies: () => this.state.moves.length,
      flip,
      trying: this.trying,
    };
    /** @type {Stepper} */
    this.stepper = new Stepper({ ...line, show: (ply) => this.show(ply) }, signal);
    /** @param {number} ply */
    const go = (ply) => this.stepper.go(ply);
    this.moves = new Moves("sheet", go);
    this.analysis = new Analysis(id, { go, changed: () => this.list(), signal });
    this.exports = new Exports(id);
    this.live = state.live && new LiveControls(this.table(), me);

    this.told = h("div", {}, this.notes, this.analysis.verdict);
    this.element = h(
      "div",
      { class: "stage" },
      h("div", { class: "table" }, this.top, this.board.element, this.trying.bar, this.bottom),
      h("div", { class: "side" }, this.heading, this.moves.element, this.stepper.element, [
        h(
          "div",
          { class: "said" },
          this.connection,
          this.told,
          this.trying.element,
          this.live?.element,
        ),
        this.why.element,
      ]),
      h(
        "div",
        { class: "under" },
        this.legend,
        this.analysis.element,
        this.exports.element,
        this.live?.upkeep,
      ),
    );
    this.list();
    if (state.live) this.follow();
  }

  get ply() {
    return this.replayed ?? this.state.moves.length;
  }

  get side() {
    const yours = this.state.live?.yours ?? [];
    return yours.find((side) => side === this.seat) ?? yours[0];
  }

  /** @returns {import("../parts/live.js").Table} */
  table() {
    return {
      state: () => this.state,
      side: () => this.side,
      isInvited: () => this.seat === this.state.live?.open,
      update: (state) => this.update(state),
      sit: (side) => {
        this.seat = side;
        if (this.board.view !== side) this.board.flip();
      },
      follow: (isOn) => (isOn ? this.follow() : this.following?.abort()),
      resume: () => {
        this.stepper.pause();
        this.show(null);
        this.element.closest("main")?.focus({ preventScroll: true });
      },
    };
  }

  /** @param {number | null} ply */
  show(ply) {
    this.replayed = ply;
    const { id } = this.state.game;
    rename(href({ ...(ply === null ? { game: id } : { replay: id, ply }), side: this.seat }));
    const verdict = this.draw();
    announce(`${spoken(this.state, this.ply)}. ${verdict} ${this.comment() ?? ""}`.trim());
  }

  /** @param {Api.GameState} state */
  update(state) {
    const before = this.state;
    if (Number(state.live?.revision) < Number(before.live?.revision)) return;
    this.state = state;
    if (this.replayed !== null) this.replayed = Math.min(this.replayed, state.moves.length);
    this.list();
    if (state.game.final_fen !== before.game.final_fen) {
      const isBack = state.moves.length < before.moves.length;
      announce(isBack ? "The move is taken back" : spoken(state, state.moves.length));
    }
  }

  async follow() {
    this.following = new AbortController();
    const signal = AbortSignal.any([this.signal, this.following.signal]);
    while (!signal.aborted) {
      // A browser has only a few connections to one server, which tabs out of sight must not hold.
      while (document.hidden) await pause(300, signal);
      const after = this.connection.firstChild ? null : this.state.live?.revision;
      try {
        this.update(await get(`games/${this.state.game.id}${href({ after })}`, signal));
        fill(this.connection);
      } catch (error) {
        if (isAbort(error)) return;
        if (error instanceof ApiError && error.code === "not_found") {
          return toast(sentence({ message: "this game has been deleted" }));
        }
        fill(this.connection, "The connection is lost. Trying again…");
        await pause(1000, signal);
      }
    }
  }

  comment() {
    return this.ply === 0 ? this.state.comment : this.state.moves[this.ply - 1].comment;
  }

  /** Draws what changes with the game, and then the rest. */
  list() {
    const { game, moves } = this.state;
    const analysed = moves.map((move) => move.uci).join();
    if (analysed !== this.analysed) this.analysis.forget();
    this.analysed = analysed;
    this.moves.list(this.state, this.analysis.review?.errors);
    const site =
      game.link && h("a", { href: game.link, rel: "noreferrer" }, new URL(game.link).host);
    const facts = dotted(day(game.date), game.event, game.speed, game.finished && game.result_text);
    const credit = dotted(
      game.source && `Source: ${game.source}`,
      game.licence && `Licence: ${game.licence}`,
    );
    fill(
      this.heading,
      h("h1", {}, pairing(game)),
      h("p", { class: "quiet" }, facts, site && " · ", site),
      h("p", { class: "quiet" }, game.opening),
      h("p", { class: "quiet" }, credit),
    );
    this.draw();
  }

  /** Draws what changes with the ply. Gives the engine's words on the last move. */
  draw() {
    const { state, ply, analysis } = this;
    const { game, live } = state;
    const isReplaying = this.replayed !== null;
    const isContest = live && !game.finished && !game.white.level && !game.black.level;
    const isAdvised = isReplaying && !isContest;
    analysis.element.hidden = analysis.verdict.hidden = this.legend.hidden = !isAdvised;
    if (isAdvised) analysis.want();

    const findings = state.findings.filter((it) => ply === it.ply || ply === it.ply + 1);
    const isFinding = findings.some((it) => it.ply === ply);
    this.why.element.hidden = !isAdvised || state.moves.length === 0;
    if (!this.why.element.hidden) this.offerWhy(isFinding);
    const arrows = isAdvised ? analysis.arrows(state, ply, isFinding) : [];
    const scene = { ...sceneAt(state, ply), arrows };
    const way = () => ({
      fen: state.initial_fen,
      moves: state.moves
        .slice(0, ply)
        .map((it) => it.uci)
        .join(" "),
    });
    if (isAdvised) this.trying.show(scene, way, analysis.review?.positions[ply]);
    else this.trying.lock(scene, !isReplaying && live && live.turn === this.side ? live.legal : []);
    this.moves.mark(ply);
    this.branch();
    if (live) this.live?.show(live, isReplaying);
    this.name(this.bottom, this.board.view);
    this.name(this.top, other(this.board.view));
    fill(
      this.notes,
      findings.map((it) =>
        h(
          "p",
          { class: "remark" },
          "Finding: ",
          h("a", { href: href({ finding: it.id }) }, it.title),
        ),
      ),
      live?.blind &&
        h("p", {}, h("a", { href: href({ blind: game.id }) }, "This blind game’s announcements")),
      this.comment() && h("p", { class: "comment" }, this.comment()),
    );
    return isAdvised ? analysis.mark(state, ply, isFinding) : "";
  }

  /** What is said of the game gives way to a variation. */
  branch() {
    const { isOn, fen } = this.trying;
    for (const it of [this.told, this.why.element]) it.classList.toggle("aside", isOn);
    this.stepper.update();
    this.exports.mark(this.ply, fen ?? fenAt(this.state, this.ply), this.board.view);
  }

  /**
   * It is about the move that the verdict speaks of, or else the one that has just been made.
   * @param {boolean} isFinding Whether the next move is a finding's.
   */
  offerWhy(isFinding) {
    const { state, ply } = this;
    const errors = this.analysis.review?.errors ?? [];
    const at = ply === 0 || isFinding || (errors[ply] && !errors[ply - 1]) ? ply : ply - 1;
    // The position alone, which is all that is explained, does not show a draw by rule.
    this.why.element.hidden = Boolean(errors[at]?.draws);
    const [mover, reader] = [turn(fenAt(state, at)), this.side ?? state.game.color];
    const question = {
      fen: fenAt(state, Math.max(at - 1, 0)),
      moves: state.moves[at - 1]?.uci,
      ask: [state.moves[at].uci],
      rating: state.game[reader ?? mover].rating,
      yours: mover === reader,
    };
    this.why.offer(question, number(fenAt(state, at)) + state.moves[at].san);
  }

  /**
   * @param {HTMLElement} element
   * @param {Api.Side} side
   */
  name(element, side) {
    const { game, moves, live } = this.state;
    const toMove = turn(fenAt(this.state, this.ply)) === side;
    const left = moves[this.ply - (toMove ? 2 : 1)]?.clock;
    element.className = `player ${side}${toMove ? " to-move" : ""}`;
    fill(
      element,
      h("strong", {}, live?.open === side ? "Open seat" : name(game, side)),
      h("span", { class: "quiet" }, game[side].rating?.toString()),
      typeof left === "number" && h("span", { class: "clock" }, clock(left)),
    );
  }
}
