import { h } from "../../ui/dom.js";

/** @param {[string, string][]} pairs Keys and what they do. */
export const keys = (pairs) =>
  h(
    "dl",
    "keys keyboard",
    pairs.map(([key, effect]) => [h("dt", "", h("kbd", "", key)), h("dd", "", effect)]),
  );
