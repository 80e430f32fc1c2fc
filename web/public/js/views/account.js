// Signing in, one's own account, and for the owner the members' accounts.

import { get, send } from "../api.js";
import { button, choose, field, form, h, notice, select, toast } from "../dom.js";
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

/** @param {string | null} owner_key */
function entrance(owner_key) {
  /** @type {(values: Record<string, string>, button: string) => Promise<void>} */
  const enter = async ({ name, password }, route) => {
    await send("POST", route, { name, password, owner_key });
    rename(href({ view: "account" }));
    go("?");
  };
  const name = h("input", { name: "name", autocomplete: "username", required: true });
  return [
    h("h1", {}, "Sign in"),
    owner_key && h("p", { class: "remark" }, "This link makes your account the owner's."),
    form(
      enter,
      field("Name", name),
      password("Password", "password"),
      h("div", { class: "row" }, submit("sign-in", "Sign in", true), submit("users", "Register")),
      h(
        "p",
        { class: "quiet" },
        "New here? Choose a name and a password of 8 characters or more, and register.",
      ),
    ),
  ];
}

/**
 * Changes an account's password, or deletes it.
 * @param {(values: Record<string, string>) => string} path
 * @param {string} question
 * @param {HTMLElement} [first]
 */
function upkeep(path, question, first) {
  /** @type {(values: Record<string, string>, button: string) => Promise<void>} */
  const change = async (values, action) => {
    const { password, new_password } = values;
    if (action === "password") {
      await send("PUT", `${path(values)}/password`, { password, new_password });
      toast("The password is changed.");
    } else if (await choose(question, [["yes", "Delete"]])) {
      await send("DELETE", path(values), { password });
      toast("The account is deleted.");
    } else {
      return;
    }
    go(href({ view: "account" }));
  };
  return form(
    change,
    first,
    password("Your present password", "password"),
    password("New password", "new_password"),
    h(
      "div",
      { class: "row" },
      submit("password", "Change password"),
      submit("delete", "Delete account"),
    ),
  );
}

/** @param {AbortSignal} signal */
async function members(signal) {
  /** @type {{users: {id: string, name: string, owner: boolean}[]}} */
  const { users } = await get("users", signal);
  const others = users.filter((it) => !it.owner).map((it) => [it.id, it.name]);
  const member = field("Member", select({ name: "id" }, others, null));
  const question = "Delete this member's account and their games?";
  return others.length > 0
    ? [h("h2", {}, "Members"), upkeep(({ id }) => `users/${id}`, question, member)]
    : [];
}

/** @param {Visit} visit */
export async function account({ me, signal }) {
  if (!me.accounts) {
    return h("div", {}, h("h1", {}, "Account"), notice("This server needs no sign-in."));
  }
  const key = new URLSearchParams(location.hash.slice(1)).get("owner");
  if (!me.name || key) return h("div", { class: "narrow" }, entrance(key));
  const signOut = async () => {
    await send("DELETE", "sign-in");
    go(href({ view: "account" }));
  };
  const isOwner = me.role === "owner";
  const question = `Delete your account? ${isOwner ? "The project keeps its games." : "Your games go with it."}`;
  return h(
    "div",
    { class: "narrow" },
    h("div", { class: "heading" }, h("h1", {}, me.name), button("Sign out", signOut)),
    upkeep(() => "users/me", question),
    isOwner && (await members(signal)),
  );
}
