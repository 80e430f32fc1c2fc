// The coach's form for an assignment, and how one is listed.

import { send } from "../api.js";
import { field, fill, form, h, select, toast } from "../dom.js";
import { count, day } from "../words.js";

/** @param {number} days From today, where the browser is. */
const dayIn = (days) => new Date(Date.now() + days * 86_400_000).toLocaleDateString("sv");

/** @param {Api.Assignment[]} all The open ones, and the last three that are done. */
export const current = (all) => [
  ...all.filter((it) => !it.done),
  ...all.filter((it) => it.done).slice(-3),
];

/** @param {Api.Assignment} assignment */
export function standing({ due, done }) {
  const isLate = !done && due < dayIn(0);
  const open = `${isLate ? "Was due" : "Due"} ${day(due)}`;
  const text = done ? `Done: ${done.right} of ${done.of} right` : open;
  return h("span", { class: `badge ${done ? "fixed" : isLate ? "loss" : ""}` }, text);
}

export class Assigning {
  what = h("div");
  fen = field("The position, as FEN", h("input", { name: "fen", spellcheck: "false" }));
  /** @type {Api.Pupil[]} */
  pupils = [];
  /** @type {[string, Api.Homework][]} Each with its title. */
  offers = [];

  /** @param {() => Promise<unknown>} onAssigned */
  constructor(onAssigned) {
    this.whom = h("p", { class: "quiet" });
    /** @param {Record<string, string>} values */
    const assign = async ({ work, fen, due, note }) => {
      const players = this.able(Number(work)).map((it) => it.id);
      const chosen = this.offers[Number(work)]?.[1] ?? { kind: "position", fen };
      await send("POST", "club/assignments", { players, work: chosen, due, note });
      toast(`Assigned to ${count(players.length, "pupil")}.`);
      await onAssigned();
    };
    this.element = form(
      assign,
      this.whom,
      this.what,
      this.fen,
      field("Due on", h("input", { type: "date", name: "due", value: dayIn(7), required: true })),
      field("A note, if you like", h("input", { name: "note", maxlength: 500 })),
      h("button", { class: "primary" }, "Assign"),
    );
  }

  /**
   * Those who can do an offer. All but a position come from a pupil's own games.
   * @param {number} offer
   */
  able(offer) {
    const able = this.pupils.filter((it) => it.games > 0 || offer >= this.offers.length);
    return able.length > 0 ? able : this.pupils;
  }

  /**
   * One pupil can be set their own pages; several, what any of them has as a weakness.
   * @param {Api.Pupil[]} pupils
   * @param {Api.InCommon[]} shared
   * @param {Api.InCommon} [first]
   */
  offer(pupils, shared, first) {
    this.pupils = pupils;
    const own = pupils
      .flatMap((it) => it.pages)
      .filter(([id]) => pupils.length === 1 || id.startsWith("weakness-"));
    /** @type {[string, Api.Homework][]} */
    const all = [
      ...[first ?? [], shared]
        .flat()
        .map((it) => /** @type {[string, Api.Homework]} */ ([it.title, it.work])),
      ...own.map(
        ([id, title]) => /** @type {[string, Api.Homework]} */ ([title, { kind: "page", id }]),
      ),
      ["Mistakes from their latest games", { kind: "drill", topic: "latest" }],
    ];
    /** @type {(work: Api.Homework) => string} */
    const key = (work) => Object.values(work).at(-1) ?? "";
    this.offers = all.filter(
      ([, work], at) => all.findIndex(([, it]) => key(it) === key(work)) === at,
    );
    const titles = [...this.offers.map(([title]) => title), "A position of my choice"];
    const change = () => {
      this.fen.hidden = choice.selectedIndex < this.offers.length;
      const able = this.able(choice.selectedIndex);
      /** @type {(some: Api.Pupil[]) => string} */
      const names = (some) => some.map((it) => it.name).join(", ");
      const others = names(pupils.filter((it) => !able.includes(it)));
      const whom = `For ${names(able)}.${others && ` Not for ${others}: no games yet.`}`;
      fill(this.whom, able.length > 0 ? whom : "Tick the pupils above.");
    };
    /** @type {HTMLSelectElement} */
    const choice = select(
      { name: "work", change },
      titles.map((it, at) => [String(at), it]),
      null,
    );
    fill(this.what, field("What", choice));
    change();
  }
}
