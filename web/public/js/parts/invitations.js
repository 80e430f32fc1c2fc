// The owner's links for joining.

import { send } from "../api.js";
import { button, field, fill, h, toast } from "../dom.js";
import { href } from "../route.js";
import { copy } from "./exports.js";

const LOCAL =
  "This link works only on this computer. For others, start pirc with --bind 0.0.0.0, or open this page at the address that they use.";

/** @param {boolean} pupil Whether they are to have a project, or only to play. */
export function invitations(pupil) {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const shown = h("div", { class: "stack" });
  const invite = async () => {
    /** @type {{invitation: string, nearby_url: string | null}} */
    const { invitation, nearby_url } = await send(
      "POST",
      `invitations${href({ pupil: String(pupil) })}`,
    );
    const page = new URL(href({ view: "account" }), (isLocal && nearby_url) || location.href);
    const link = `${page.href}#invitation=${invitation}`;
    fill(
      shown,
      field("Send this link", h("input", { value: link, readonly: true })),
      isLocal && !nearby_url && h("p", { class: "remark" }, LOCAL),
      h(
        "div",
        { class: "row" },
        button("Copy link", () => copy(link, "link")),
      ),
    );
    shown.scrollIntoView({ block: "nearest" });
  };
  const withdraw = async () => {
    await send("DELETE", "invitations");
    fill(shown);
    toast("The unused invitations no longer hold.");
  };
  const buttons = [
    button(pupil ? "Invite a pupil" : "Invite someone", invite),
    button("Withdraw unused ones", withdraw),
  ];
  const gets = pupil ? "with their own brochure and tutor" : "to play here";
  return [
    h("h2", {}, "Invitations"),
    h(
      "div",
      { class: "stack" },
      h("p", { class: "quiet" }, `Each link lets one person register within 14 days, ${gets}.`),
      h("div", { class: "row" }, buttons),
      shown,
    ),
  ];
}
