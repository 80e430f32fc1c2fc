// The first page: from a name or a file to a brochure.

import { send } from "../api.js";
import { button, h } from "../dom.js";
import { accountForm, fileForm } from "../parts/sources.js";

async function demo() {
  await send("POST", "../../players/demo/api/v1/project/build");
  location.assign("players/demo/");
}

/**
 * @param {Api.Me} me
 * @param {import("../parts/building.js").Building} building
 */
export function start(me, building) {
  const isOwn = me.role === "owner" && !me.about;
  const isPupil = me.role !== "owner";
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      {},
      h("h1", {}, me.about ? "No games yet" : "Find the mistakes that you keep repeating"),
      h(
        "p",
        {},
        "pirc goes through your games with an engine, prints what keeps going wrong, and drills it.",
      ),
      isPupil &&
        h(
          "p",
          { class: "quiet" },
          "Your coach sees these games, your findings and your training. No other pupil does.",
        ),
    ),
    accountForm(building, "Make my brochure"),
    fileForm(building),
    isOwn &&
      h("div", { class: "row" }, h("span", {}, "No games at hand?"), button("Try the demo", demo)),
  );
}
