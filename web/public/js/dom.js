// Makes elements. A string always becomes text, never markup.

import { sentence } from "./words.js";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => child || []));
}

/**
 * A function listens for the event of that name, and its failure is shown.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, (event) => attempt(() => value(event)));
    } else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export const h = (tag, attributes = {}, ...children) =>
  dress(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} text
 * @param {() => unknown} click
 * @param {Attributes} attributes
 */
export const button = (text, click, attributes = {}) =>
  h("button", { type: "button", click, ...attributes }, text);

/**
 * A link that looks like a button.
 * @param {string} text
 * @param {string} address
 * @param {Attributes} attributes
 */
export const action = (text, address, attributes = {}) =>
  h("a", { class: "button", href: address, ...attributes }, text);

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/**
 * @param {Attributes} attributes
 * @param {string[][]} options Each a value and its text.
 * @param {string | null} chosen
 */
export const select = (attributes, options, chosen) =>
  h(
    "select",
    attributes,
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );

/**
 * A form that shows its own failure, at its field if it has one, and cannot be sent twice at once.
 * @param {(values: Record<string, string>, button: string) => Promise<unknown>} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  const failure = h("p", { class: "failure", role: "alert" });
  const clear = () => {
    fill(failure);
    for (const control of element.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  };
  /** @param {Trouble & {field?: string}} error */
  const fail = (error) => {
    const control = error.field ? element.querySelector(`[name="${error.field}"]`) : null;
    const label = control?.closest(".field");
    if (control && label) {
      control.ariaInvalid = "true";
      label.after(failure);
    } else element.append(failure);
    fill(failure, sentence(error));
  };
  /** @param {SubmitEvent} event */
  const send = async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    clear();
    const values = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
    await submit(Object.fromEntries(values), event.submitter?.getAttribute("value") ?? "")
      .catch(fail)
      .finally(() => (element.ariaBusy = null));
  };
  /** @type {HTMLFormElement} */
  const element = h("form", { submit: send, input: clear }, children, failure);
  return element;
}

/**
 * Fills an element again, and leaves the focus on the button that had it.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.textContent;
  fill(element, ...children);
  [...element.querySelectorAll("button")].find((it) => it.textContent === focused)?.focus();
}

/** @param {string} text For screen readers. */
export function announce(text) {
  byId("spoken").textContent = text;
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), 2000 + 50 * text.length);
}

/** @param {() => unknown} work */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (!isAbort(error)) toast(sentence(/** @type {Error} */ (error)));
  }
}

/** @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * Asks in a dialog.
 * @param {string} question
 * @param {[value: string, label: Child][]} answers
 * @returns {Promise<string>} The chosen value, or an empty one.
 */
export function choose(question, answers) {
  const buttons = answers.map(([value, label]) => h("button", { value }, label));
  const cancel = h("button", { value: "" }, "Cancel");
  const choices = h("form", { method: "dialog", class: "row" }, buttons, cancel);
  const dialog = h("dialog", { "aria-label": question }, h("p", {}, question), choices);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

/**
 * What stands in place of something that is empty, or has failed.
 * @param {string} text
 * @param {Child[]} actions
 */
export const notice = (text, ...actions) =>
  h("div", { class: "notice" }, h("p", {}, text), h("div", { class: "row" }, actions));
