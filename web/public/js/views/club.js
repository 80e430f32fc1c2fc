// The coach's roster: each pupil's weakness and work, what they share, and assigning.

import { address, follow, get, send } from "../api.js";
import { action, button, fill, h, notice } from "../dom.js";
import { Assigning, current, standing } from "../parts/assigning.js";
import { invitations } from "../parts/invitations.js";
import { CHANGES } from "../parts/months.js";
import { href } from "../route.js";
import { count, day, dotted, sentence } from "../words.js";

/** @param {Api.Diligence} work */
function diligence({ answers, right, days, last }) {
  if (answers > 0)
    return `Last 7 days: ${count(answers, "answer")} on ${count(days, "day")}, ${right} right`;
  return last ? `Last trained on ${day(last)}` : "Has not trained yet";
}

/** @param {Visit} visit */
export async function club({ signal }) {
  /** @type {Api.Roster} */
  let roster = await get("club", signal);
  const chosen = new Set(roster.players.map((it) => it.id));
  const [cards, shared, printing] = [h("ul", { class: "cards roster" }), h("div"), h("span")];
  const look = async () => {
    const now = await get("club", signal);
    if (JSON.stringify(now) === JSON.stringify(roster)) return;
    roster = now;
    draw();
  };
  const assigning = new Assigning(look);

  /** @param {Api.InCommon} [first] */
  const choose = (first) => {
    const pupils = roster.players.filter((it) => chosen.has(it.id));
    assigning.offer(pupils, roster.in_common, first);
    const ready = pupils.filter((it) => it.pages.length > 0).map((it) => it.id);
    const pdf = address(`club/brochures.pdf${href({ players: ready.join(",") })}`);
    fill(printing, ready.length > 0 && action(`Print ${count(ready.length, "brochure")}`, pdf));
  };
  /** @type {(ids: string[], first?: Api.InCommon) => void} */
  const only = (ids, first) => {
    chosen.clear();
    for (const id of ids) chosen.add(id);
    draw();
    choose(first);
  };

  /** @param {Api.Pupil} pupil */
  const card = ({ id, name, games, weakness, pages, work, assignments, build, trouble }) => {
    const change = () => {
      if (!chosen.delete(id)) chosen.add(id);
      choose();
    };
    const tick = h("input", {
      type: "checkbox",
      checked: chosen.has(id),
      change,
      "aria-label": `Choose ${name}`,
    });
    /** @param {Api.Assignment} it */
    const task = (it) => {
      const withdraw = () => send("DELETE", `club/players/${id}/assignments/${it.id}`).then(look);
      const away = !it.done && button("Withdraw", withdraw, { class: "link" });
      return h("li", {}, `${it.title} `, standing(it), " ", away);
    };
    const listed = current(assignments);
    const top =
      weakness &&
      h("a", { href: `players/${id}/${href({ finding: weakness.id })}` }, weakness.title);
    const trend =
      weakness &&
      h(
        "span",
        { class: `badge ${weakness.trend}`, title: weakness.trend_text },
        `Trend: ${CHANGES[weakness.trend].toLowerCase()}`,
      );
    return h(
      "li",
      { class: "card" },
      h("div", { class: "row" }, tick, h("h2", {}, h("a", { href: `players/${id}/` }, name))),
      h(
        "p",
        {},
        top || pages[0]?.[1] || (games > 0 ? "No findings yet" : "No games yet"),
        " ",
        trend,
      ),
      h("p", { class: "quiet" }, dotted(games > 0 && count(games, "game"), diligence(work))),
      build &&
        h(
          "p",
          { class: "quiet" },
          dotted(build.stage, build.share > 0 && `${Math.round(100 * build.share)}%`),
        ),
      trouble && h("p", { class: "failure" }, sentence(trouble)),
      listed.length > 0 && h("ul", { class: "plain" }, listed.map(task)),
    );
  };

  /** @param {Api.InCommon} it */
  const common = (it) => {
    const names = roster.players
      .filter(({ id }) => it.players.includes(id))
      .map(({ name }) => name);
    const own = it.personal > 0 && `more than their opponents: ${it.personal}`;
    const set = () => {
      only(it.players, it);
      assigning.element.scrollIntoView();
    };
    const words = [
      h("strong", {}, it.title),
      h("p", { class: "quiet" }, dotted(`${names.length} pupils`, own, names.join(", "))),
    ];
    return h("li", { class: "heading" }, h("div", {}, words), button("Assign…", set));
  };

  function draw() {
    fill(cards, roster.players.map(card));
    const none = h("p", { class: "quiet" }, "No two brochures share a page yet.");
    fill(
      shared,
      roster.in_common.length > 0
        ? h("ul", { class: "plain stack" }, roster.in_common.map(common))
        : none,
    );
    for (const part of [tools, lower]) part.hidden = roster.players.length === 0;
    empty.hidden = roster.players.length > 0;
  }

  const all = button("Choose all", () => only(roster.players.map((it) => it.id)));
  const tools = h(
    "div",
    { class: "row" },
    all,
    button("Choose none", () => only([])),
    printing,
  );
  const empty = notice("You have no pupils yet. Send each one an invitation.");
  const lower = h(
    "div",
    { class: "evidence" },
    h("section", {}, h("h2", {}, "In common"), shared),
    h("section", {}, h("h2", {}, "Assign"), assigning.element),
  );
  draw();
  choose();
  // The next look mends a failed one.
  follow(() => look().catch(() => {}), signal, 3000);
  return h(
    "div",
    {},
    h("h1", {}, "Pupils"),
    empty,
    tools,
    cards,
    lower,
    h("div", { class: "narrow start" }, invitations(true)),
  );
}
