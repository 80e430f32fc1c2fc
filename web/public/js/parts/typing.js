// The field in which a move is typed.

import { h } from "../dom.js";

export const moveInput = () =>
  h("input", {
    name: "move",
    "aria-label": "Type a move",
    placeholder: "Type a move, such as Nf3",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    required: true,
  });
