// The controls of a game that is played here.

import { send } from "../api.js";
import { button, choose, field, fill, form, h, refill, toast } from "../dom.js";
import { go, href } from "../route.js";
import { capital, name, other, sentence } from "../words.js";
import { copy } from "./exports.js";
import { moveInput } from "./typing.js";

/**
 * @typedef {object} Table
 * @property {() => Api.GameState} state
 * @property {() => Api.Side | undefined} side The user's.
 * @property {() => boolean} isInvited Whether the address is the open seat's.
 * @property {(state: Api.GameState) => void} update
 * @property {(side: Api.Side) => void} sit
 * @property {() => void} resume
 * @property {(isOn: boolean) => void} follow Whether to listen for changes.
 */

/**
 * @param {Api.GameState} state
 * @param {Api.Live} live
 * @param {Api.Side | undefined} side
 */
function standing({ game }, live, side) {
  if (game.finished) return `${game.result_text}.`;
  if (live.trouble) return sentence(live.trouble);
  const declined = live.declined && live.declined.by === side;
  const refusal = declined
    ? `Your ${live.declined?.kind === "draw" ? "draw offer" : "undo"} was declined. `
    : "";
  if (live.turn === side) return `${refusal}Your move.`;
  if (game[live.turn].level) return `${refusal}Stockfish is thinking…`;
  return refusal + (live.open ? "Waiting for a second player." : `${capital(live.turn)} to move.`);
}

export class LiveControls {
  status = h("p", { class: "status", role: "status" });
  invitation = h("div");
  offer = h("div", { class: "offer row", role: "status" });
  buttons = h("div", { class: "row" });
  upkeep = h("div", { class: "row" });
  typed = moveInput();
  /** A refusal of a typed move holds until this changes. */
  revision = -1;

  /**
   * @param {Table} table
   * @param {Api.Me} me
   */
  constructor(table, me) {
    this.table = table;
    this.me = me;
    this.path = `games/${table.state().game.id}`;
    this.link = new URL(href({ game: table.state().game.id }), location.href).href;
    this.typing = form(async ({ move }) => {
      await this.act("move", move);
      this.typed.value = "";
    }, this.typed);
    this.controls = h(
      "fieldset",
      { "aria-label": "Live game" },
      this.offer,
      this.typing,
      this.buttons,
    );
    this.back = button("Back to live game", table.resume, { class: "primary" });
    this.element = h(
      "div",
      { class: "live" },
      this.status,
      this.back,
      this.invitation,
      this.controls,
    );
  }

  /**
   * @param {string} action
   * @param {string} [move]
   */
  async act(action, move) {
    const { state, side, update } = this.table;
    // Resigning or offering a draw means the same whatever the opponent has just played.
    const ply = move || action === "undo" ? state().moves.length : undefined;
    update(await send("POST", `${this.path}/actions`, { action, move, ply, color: side() }));
  }

  /**
   * @param {Api.Live} live
   * @param {boolean} isReplaying
   */
  show(live, isReplaying) {
    const [state, side] = [this.table.state(), this.table.side()];
    const { game } = state;
    const status = isReplaying ? "" : standing(state, live, side);
    if (this.status.textContent !== status) fill(this.status, status);
    this.back.hidden = !isReplaying || (game.finished && !side);
    this.back.className = game.finished ? "" : "primary";
    this.back.textContent = game.finished ? "To the end of the game" : "Back to live game";
    if (live.revision !== this.revision) this.typing.dispatchEvent(new Event("input"));
    this.revision = live.revision;
    this.controls.disabled = isReplaying;
    this.controls.hidden = !side;
    this.typing.hidden = game.finished;
    this.invite(live, side);

    /** @type {(text: string, action: string, attributes?: {}) => HTMLElement} */
    const acting = (text, action, attributes) => button(text, () => this.act(action), attributes);
    const { offer } = live;
    const wish = offer?.kind === "draw" ? "offers a draw" : "asks to undo";
    const own = offer?.kind === "draw" ? "You have offered a draw." : "You have asked to undo.";
    refill(
      this.offer,
      offer && h("span", {}, offer.by === side ? own : `${name(game, offer.by)} ${wish}.`),
      offer && offer.by !== side && acting("Accept", offer.kind, { class: "primary" }),
      offer && acting(offer.by === side ? "Withdraw" : "Decline", "decline"),
    );
    const hasMoved = game.plies > (live.turn === side ? 1 : 0);
    const resign = async () =>
      (await choose("Resign this game?", [["yes", "Resign"]])) && this.act("resign");
    refill(
      this.buttons,
      !live.blind && acting("Undo", "undo", { disabled: !hasMoved && !game.finished }),
      !game.finished && acting(live.claim ? "Claim draw" : "Offer draw", "draw"),
      !game.finished && !live.open && button("Resign", resign),
      game.finished && h("a", { class: "button", href: href({ replay: game.id }) }, "Review"),
      game.finished && h("a", { class: "button", href: href({ view: "play" }) }, "New game"),
    );
    const feeding = live.fed ? "Update it among my analysed games" : "Add to my analysed games";
    refill(
      this.upkeep,
      button("Copy link", () => copy(this.link, "link")),
      side && this.me.role === "owner" && button(feeding, () => this.feed()),
      side && button("Delete game", () => this.remove(game)),
    );
  }

  /**
   * It is made only once, so that nobody loses what they are typing.
   * @param {Api.Live} live
   * @param {Api.Side | undefined} side
   */
  invite({ open }, side) {
    if (!open) return fill(this.invitation);
    if (this.invitation.firstChild) return;
    if (side && !this.table.isInvited()) {
      const link = `${this.link}&side=${open}`;
      const isLocal = !this.me.accounts;
      return fill(
        this.invitation,
        field("Send this link to your friend", h("input", { readonly: true, value: link })),
        button("Copy invitation", () => copy(link, "invitation"), { class: "primary" }),
        isLocal &&
          h(
            "p",
            { class: "quiet" },
            "It works on this computer. For another, start pirc serve with --accounts and --bind.",
          ),
      );
    }
    /** @param {Record<string, string>} values */
    const join = async ({ name }) => {
      const state = await send("POST", `${this.path}/join`, { name });
      this.table.sit(open);
      this.table.update(state);
    };
    const host = name(this.table.state().game, other(open));
    const typed = h("input", { name: "name", maxlength: 40, placeholder: "Guest" });
    fill(
      this.invitation,
      form(
        join,
        h(
          "p",
          {},
          side
            ? "This is your own invitation. Send it on, or take that seat too."
            : `${host} invites you to play.`,
        ),
        !this.me.name && field("Your name", typed),
        h("button", { class: "primary" }, `Join as ${capital(open)}`),
      ),
    );
  }

  async feed() {
    toast(`Added. ${(await send("POST", `${this.path}/feed`)).note}`);
  }

  /** @param {Api.Summary} game */
  async remove(game) {
    const isShared = !game.white.level && !game.black.level && !this.table.state().live?.open;
    const loss = game.finished ? "" : " You lose it.";
    const question = `Delete this game?${isShared ? `${loss} Your opponent keeps it.` : ""}`;
    if (!(await choose(question, [["yes", "Delete"]]))) return;
    this.table.follow(false);
    await send("DELETE", this.path).catch((error) => {
      this.table.follow(true);
      throw error;
    });
    go(href({ view: "games" }));
  }
}
