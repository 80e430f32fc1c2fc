// Signing in, one's own account, and for the owner the members' accounts.

import { address, get, send } from "../api.js";
import { action, button, choose, field, fill, form, h, notice, select, toast } from "../dom.js";
import { invitations } from "../parts/invitations.js";
import { go, href, rename } from "../route.js";

/**
 * @param {string} label
 * @param {"password" | "new_password"} name
 */
function password(label, name) {
  const isNew = name === "new_password";
  const autocomplete = isNew ? "new-password" : "current-password";
  return field(label, h("input", { name, type: "password", autocomplete, required: !isNew }));
}

/** @type {(value: string, text: string, isFirst?: boolean) => HTMLElement} */
const submit = (value, text, isFirst) => h("button", { value, class: isFirst && "primary" }, text);

/**
 * @param {Api.Me} me
 * @param {{owner_key: string | null, invitation: string | null}} keys Those in the link.
 */
function entrance(me, keys) {
  /** @type {(values: Record<string, string>, button: string) => Promise<void>} */
  const enter = async ({ name, password }, route) => {
    await send("POST", route, { name, password, ...keys });
    const back = new URLSearchParams(location.search).get("back");
    rename(href({ view: "account" }));
    go(back?.startsWith("?") ? back : "?");
  };
  const name = h("input", { name: "name", autocomplete: "username", required: true });
  const isInvited = Boolean(keys.owner_key ?? keys.invitation);
  const mayRegister = isInvited || me.open_registration;
  // Enter presses the first button.
  const buttons = isInvited
    ? [submit("users", "Register", true), submit("sign-in", "Sign in")]
    : [submit("sign-in", "Sign in", true), mayRegister && submit("users", "Register")];
  const advice = mayRegister
    ? "New here? Choose a name and a password of 8 characters or more, and register."
    : "New here? Ask this server's owner for an invitation.";
  return [
    h("h1", {}, isInvited ? "Register" : "Sign in"),
    keys.owner_key && h("p", { class: "remark" }, "This link makes your account the owner's."),
    form(
      enter,
      field("Name", name),
      password("Password", "password"),
      h("div", { class: "row" }, buttons),
      h("p", { class: "quiet" }, advice),
    ),
  ];
}

/**
 * Changes one account's password, or deletes it. Both the route and the question name that account.
 * @param {{path: string, whose: string, question: string}} account
 */
function upkeep({ path, whose, question }) {
  /** @type {(values: Record<string, string>, button: string) => Promise<void>} */
  const change = async ({ password, new_password }, action) => {
    if (action === "password") {
      await send("PUT", `${path}/password`, { password, new_password });
      toast(`${whose} password is changed.`);
      for (const input of element.querySelectorAll("input")) input.value = "";
    } else if (await choose(question, [["yes", "Delete"]])) {
      await send("DELETE", path, { password });
      toast(`${whose} account is deleted.`);
      go(href({ view: "account" }));
    }
  };
  const element = form(
    change,
    password("Your present password", "password"),
    password("New password", "new_password"),
    h(
      "div",
      { class: "row" },
      submit("password", "Change password"),
      submit("delete", "Delete account"),
    ),
  );
  return element;
}

/** @param {AbortSignal} signal */
async function members(signal) {
  /** @type {{users: {id: string, name: string, owner: boolean, pupil: boolean}[]}} */
  const { users } = await get("users", signal);
  const others = users.filter((it) => !it.owner);
  const chosen = h("div");
  /** @param {Event} event */
  const change = ({ target }) => {
    const member = others.find(({ id }) => id === /** @type {HTMLSelectElement} */ (target).value);
    const account = member && {
      path: `users/${member.id}`,
      whose: `${member.name}'s`,
      question: `Delete the account of ${member.name}, with their games?`,
    };
    const enrol = async () => {
      await send("PUT", `users/${member?.id}/pupil`);
      go(href({ view: "club" }));
    };
    fill(
      chosen,
      member && !member.pupil && button("Make a pupil", enrol),
      account && upkeep(account),
    );
  };
  const options = [["", "Choose a member"], ...others.map(({ id, name }) => [id, name])];
  return (
    others.length > 0 && [
      h("h2", {}, "Members"),
      h("div", { class: "stack" }, field("Member", select({ change }, options, "")), chosen),
    ]
  );
}

/** @param {Visit} visit */
export async function account({ me, signal }) {
  if (!me.accounts) {
    return h("div", {}, h("h1", {}, "Account"), notice("This server needs no sign-in."));
  }
  const link = new URLSearchParams(location.hash.slice(1));
  const keys = { owner_key: link.get("owner"), invitation: link.get("invitation") };
  if (!me.name || keys.owner_key) return h("div", { class: "narrow" }, entrance(me, keys));
  const signOut = async () => {
    await send("DELETE", "sign-in");
    go(href({ view: "account" }));
  };
  const isOwner = me.role === "owner";
  const games = isOwner
    ? "The project keeps its games."
    : "Your games, findings and training go with it.";
  const question = `Delete your own account, ${me.name}? ${games}`;
  return h(
    "div",
    { class: "narrow" },
    h("div", { class: "heading" }, h("h1", {}, me.name), button("Sign out", signOut)),
    !isOwner &&
      h("div", { class: "row" }, action("Download my data", address("users/me/data.zip"))),
    upkeep({ path: "users/me", whose: "Your", question }),
    isOwner && !me.open_registration && invitations(false),
    isOwner && (await members(signal)),
  );
}
