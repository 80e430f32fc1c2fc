// One blind game: the view and the announcements, and after its end the whole of it.

import { ApiError, get, pause, send } from "../api.js";
import { announce, button, choose, field, fill, form, h, isAbort, refill } from "../dom.js";
import { Board, sceneAt } from "../parts/board.js";
import { Dragging } from "../parts/dragging.js";
import { copy } from "../parts/exports.js";
import { Stepper } from "../parts/stepper.js";
import { moveInput } from "../parts/typing.js";
import { href, rename } from "../route.js";
import { capital, sentence } from "../words.js";

/** @param {Visit} visit */
export async function blind(visit) {
  const { query, signal } = visit;
  const path = `blind/games/${encodeURIComponent(query.get("blind") ?? "")}`;
  return new BlindView(visit, await get(path + href({ color: query.get("side") }), signal)).element;
}

class BlindView {
  title = h("h1");
  badge = h("p", { class: "quiet" });
  status = h("p", { class: "status", role: "status" });
  trouble = h("p", { class: "failure", role: "alert" });
  invitation = h("div");
  buttons = h("div", { class: "row" });
  heard = h("ol", { class: "heard", reversed: true, tabindex: 0, "aria-label": "Announcements" });
  after = h("div");
  under = h("div");
  typed = moveInput();
  listening = new AbortController();

  /**
   * @param {Visit} visit
   * @param {Api.Blind} state
   */
  constructor({ me, query, signal }, state) {
    this.me = me;
    this.signal = signal;
    this.state = state;
    this.path = `blind/games/${state.id}`;
    /** The seat that this tab has, or has been invited to. */
    this.seat = query.get("side") ?? state.view.side;
    this.board = new Board((state.view.side ?? this.seat) === "black" ? "black" : "white");
    this.dragging = new Dragging(this.board, (uci) => this.try(uci));
    this.typing = form(({ move }) => this.try(move), this.typed);
    const live = [this.status, this.trouble, this.invitation, this.typing, this.buttons];
    this.element = h(
      "div",
      { class: "stage lesson sitting" },
      h("div", { class: "table" }, this.board.element, this.under),
      h("div", { class: "side" }, [
        h("div", { class: "about" }, this.title, this.badge),
        h("div", { class: "said" }, live, this.after, this.heard),
      ]),
    );
    this.show(state);
    this.follow();
  }

  /** A new call ends the one before, whose answer might be for another seat. */
  async follow() {
    this.listening.abort();
    this.listening = new AbortController();
    const signal = AbortSignal.any([this.signal, this.listening.signal]);
    let isLost = false;
    while (!signal.aborted && !this.state.opened) {
      while (document.hidden) await pause(300, signal);
      const after = isLost ? null : this.state.seen;
      try {
        this.show(await get(this.path + href({ after, color: this.seat }), signal));
        isLost = false;
      } catch (error) {
        if (isAbort(error)) return;
        isLost = true;
        fill(this.trouble, sentence(/** @type {Error} */ (error)));
        await pause(1000, signal);
      }
    }
  }

  /** @param {string} move The moderator's refusal comes with the next view. */
  async try(move) {
    try {
      this.show(await send("POST", `${this.path}/tries`, { move, color: this.seat }));
    } catch (error) {
      const isRefusal =
        error instanceof ApiError && ["illegal_move", "wont_help"].includes(error.code);
      if (!isRefusal) throw error;
      fill(this.status, `${sentence(error)} Try another.`);
    }
    this.typed.value = "";
  }

  /** @param {Api.Blind} state */
  show(state) {
    const { view, bot, opened } = state;
    const known = this.state.view.heard.length;
    if (view.side === this.state.view.side && view.heard.length < known) return;
    this.state = state;
    const isTurn = view.candidates.length > 0;
    const taken = view.heard.findLast((it) => "by" in it)?.capture;
    if (!this.after.firstChild) this.board.show({ ...view, keys: taken ? [taken] : [] });
    this.dragging.allow(view.candidates);
    this.typing.hidden = !view.side || Boolean(opened);
    fill(this.title, `${state.white ?? "Open seat"} – ${state.black ?? "Open seat"}`);
    fill(
      this.badge,
      bot?.link && h("span", { class: "badge" }, `${bot.link.model} · ${bot.link.endpoint}`),
      " ",
      bot?.link?.failover,
    );
    fill(this.trouble, bot?.trouble && sentence(bot.trouble));
    fill(this.status, this.standing(isTurn));
    fill(this.heard, view.heard.map((it) => h("li", {}, it.text)).reverse());
    announce(
      view.heard
        .slice(known)
        .map((it) => it.text)
        .join(" "),
    );
    const resign = async () =>
      (await choose("Resign this game?", [["yes", "Resign"]])) && this.try("resign");
    refill(
      this.buttons,
      view.side && !opened && button("Resign", resign),
      opened &&
        state.white &&
        state.black &&
        h("a", { class: "button primary", href: href({ replay: state.id }) }, "Replay"),
      opened && h("a", { class: "button", href: href({ view: "blind" }) }, "New game"),
    );
    this.invite();
    if (opened && !this.after.firstChild) this.open(opened);
  }

  /** @param {boolean} isTurn */
  standing(isTurn) {
    const { view, bot, opened } = this.state;
    const last = view.heard.at(-1);
    if (opened) return `${opened.history.game.result_text}.`;
    if (isTurn && last && "refusal" in last) return `${last.text} Try another.`;
    if (!view.side && this.state.white && this.state.black) {
      return "You have no seat in this game, so you see no pieces. If it is yours, sign in again.";
    }
    // The reply may come so fast that the news of one's own capture would go unseen.
    const own = view.heard.findLast((it) => "by" in it && it.by === view.side);
    const capture = own && "by" in own && own.capture && own.text;
    const waiting = bot?.state
      ? `${capital(bot.kind)} is ${bot.state}…`
      : `${capital(view.turn)} to move.`;
    return [capture, ...(isTurn ? [last?.text, "Your move."] : [waiting])]
      .filter(Boolean)
      .join(" ");
  }

  invite() {
    const { id, white, black, view, opened } = this.state;
    const open = opened || (white && black) ? null : white ? "black" : "white";
    if (!open) return fill(this.invitation);
    if (this.invitation.firstChild) return;
    if (view.side && this.seat !== open) {
      const link = new URL(href({ blind: id, side: open }), location.href).href;
      const input = h("input", { readonly: true, value: link });
      const copying = button("Copy invitation", () => copy(link, "invitation"));
      return fill(this.invitation, field("Send this link to your friend", input), copying);
    }
    /** @param {Record<string, string>} values */
    const join = async ({ name }) => {
      const state = await send("POST", `${this.path}/join`, { name });
      this.seat = open;
      rename(href({ blind: id, side: open }));
      if (this.board.view !== open) this.board.flip();
      this.show(state);
      this.follow();
    };
    const name = field(
      "Your name",
      h("input", { name: "name", maxlength: 40, placeholder: "Guest" }),
    );
    fill(
      this.invitation,
      form(
        join,
        view.side && h("p", {}, "This is your own invitation. Send it on, or take that seat too."),
        !this.me.name && name,
        h("button", { class: "primary" }, `Join as ${capital(open)}`),
      ),
    );
  }

  /** @param {NonNullable<Api.Blind["opened"]>} opened The true game, beside what the bot made of it. */
  open({ history, thoughts }) {
    const belief = new Board(this.board.view);
    const caption = h("figcaption", { class: "quiet" });
    const figure = h("figure", { class: "belief" }, caption, belief.element);
    let at = history.moves.length;
    /** @param {number} ply */
    const show = (ply) => {
      at = ply;
      this.board.show(sceneAt(history, ply));
      const held = thoughts.findLast((it) => it.belief && it.ply <= ply);
      figure.hidden = !held;
      if (held) belief.show({ fen: `${held.belief} ${held.ply % 2 ? "b" : "w"}` });
      fill(
        caption,
        held && `Where it believed your men to be, before its move ${(held.ply >> 1) + 1}`,
      );
      stepper.update();
    };
    const flip = () => [this.board, belief].forEach((board) => board.flip());
    /** @type {Stepper} */
    const stepper = new Stepper(
      { ply: () => at, plies: () => history.moves.length, show, flip },
      this.signal,
    );
    const reasons = thoughts
      .filter((it) => it.text)
      .map((it) => h("li", {}, `Move ${(it.ply >> 1) + 1}. ${it.text}`));
    const panel = h(
      "details",
      {},
      h("summary", {}, "Its reasoning"),
      h("ul", { class: "reasons" }, reasons),
    );
    fill(this.under, stepper.element);
    fill(this.after, figure, reasons.length > 0 && panel);
    show(at);
  }
}
