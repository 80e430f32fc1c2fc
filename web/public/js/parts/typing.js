// The field in which a move is typed.

import { h } from "../dom.js";

export const moveInput = (label = "Type a move", placeholder = "Type a move, such as Nf3") =>
  h("input", {
    name: "move",
    "aria-label": label,
    placeholder,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    required: true,
  });
