// A game's turning points, as `pirc review` gives them.

import { button, h } from "../dom.js";
import { href } from "../route.js";

/**
 * @param {Api.GameReview} review
 * @param {(ply: number) => void} go
 */
export function turns({ summary, turning_points }, go) {
  const rows = turning_points.map((turn) =>
    h(
      "li",
      {},
      button(turn.title, () => go(turn.ply), { class: turn.own ? turn.class : "theirs" }),
      h(
        "div",
        {},
        h("p", {}, h("strong", {}, turn.verdict), " ", turn.text),
        ...turn.habits.map(({ id, text }) =>
          h("p", {}, h("a", { href: href({ finding: id }) }, text)),
        ),
      ),
    ),
  );
  const isProvisional = turning_points.some((turn) => turn.provisional);
  return h(
    "section",
    { class: "turns" },
    h("h2", {}, "Turning points"),
    h("p", {}, summary),
    isProvisional && h("p", { class: "quiet" }, "These are provisional, from a first look."),
    h("ol", {}, rows),
  );
}
