// "Why this page?": what `pirc why` says, fetched when it is opened.

import { get } from "../api.js";
import { fill, h } from "../dom.js";

/**
 * @param {Api.WhyLine[]} reasons
 * @returns {HTMLElement}
 */
function tree(reasons, depth = 0) {
  /** @param {Api.WhyLine} reason */
  const branch = ({ text, children }) =>
    children.length === 0
      ? text
      : h("details", { open: depth === 0 }, h("summary", {}, text), tree(children, depth + 1));
  return h(
    "ul",
    { class: "tree" },
    reasons.map((reason) => h("li", {}, branch(reason))),
  );
}

/**
 * @param {{id: string}} page
 * @param {AbortSignal} signal
 */
export function why(page, signal) {
  const answer = h("div");
  const toggle = async () => {
    if (answer.firstChild) return;
    fill(answer, tree((await get(`findings/${encodeURIComponent(page.id)}/why`, signal)).why));
  };
  return h("details", { class: "why", toggle }, h("summary", {}, "Why this page?"), answer);
}
