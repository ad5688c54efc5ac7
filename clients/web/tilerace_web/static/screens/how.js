import { goal } from "../games/slide.js";
import { buttonTo, card } from "../ui/controls.js";
import { dress, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { SlideView } from "../widgets/slide-view.js";
import { weavePicture } from "../widgets/weave-view.js";

/** The scoring example: its letters, and under each its mark's initial. */
const EXAMPLE = ["race..", "..a..q", "..t...", "......", "go.zx."];
const EXAMPLE_MARKS = ["ssss..", "..s..l", "..s...", "......", "vv.ii."];
const MARKS = {
  scoring: "Gold with a dot: in your best group of words.",
  valid: "Blue with a ring: a word, but not in that group.",
  invalid: "Red with stripes: not a word. A word that shares such a tile doesn’t score.",
  loose: "Plain: touching nothing.",
};

/** @type {import("../router.js").Screen} */
export async function show() {
  const columns = h("div", "columns", h("div", "stack", slide(), racing()), weave());
  return {
    title: "How to play",
    view: h("div", "page", h("h1", "", "How to play"), columns, credits()),
  };
}

/** @param {[string, string][]} pairs Keys and what they do. */
const keys = (pairs) =>
  h(
    "dl",
    "keys",
    pairs.map(([key, effect]) => [h("dt", "", h("kbd", "", key)), h("dd", "", effect)]),
  );

function slide() {
  /** @param {Wire.Board} board @param {string} label */
  const picture = (board, label) => {
    const view = dress(new SlideView(3, 3), { role: "img", "aria-label": label });
    view.show(board);
    return h("div", "fit", view);
  };
  return card(
    "Slide",
    h("p", "", "Put the numbers in order, with the gap last."),
    h(
      "div",
      "before-after",
      picture([4, 1, 2, 7, 5, 3, 8, 6, 0], "A scramble"),
      icon("right"),
      picture(goal(9), "Solved: 1 to 8 in reading order"),
    ),
    h(
      "p",
      "",
      "Tap any tile in the gap’s row or column, or swipe. With Hover on, tiles move as the pointer enters them. Colours gives each row-and-column layer its own hue.",
    ),
    keys([
      ["← ↑ ↓ → or WASD", "slide a tile"],
      ["0", "back to the scramble"],
      ["Space", "a new scramble, in practice"],
      ["B", "have a screen reader read the board"],
    ]),
    h("div", "", buttonTo("Practise", "#/practice")),
  );
}

function weave() {
  const cells = EXAMPLE.flatMap((row, y) =>
    [...row].flatMap((letter, x) => (letter === "." ? [] : y * 10 + x)),
  );
  const names = Object.keys(MARKS);
  const marks = [...EXAMPLE_MARKS.join("").replaceAll(".", "")].map(
    (initial) => names.find((name) => name[0] === initial) ?? null,
  );
  const picture = weavePicture(cells, EXAMPLE.join("").replaceAll(".", ""), marks);
  const legend = Object.entries(MARKS).map(([mark, meaning], at) =>
    h(
      "li",
      "",
      h(
        "div",
        { class: "sample", "aria-hidden": "true" },
        h("div", { class: "tile", "data-mark": mark }, h("span", "", "rgzq"[at])),
      ),
      meaning,
    ),
  );
  return card(
    "Weave",
    h(
      "p",
      "",
      "Lay your letters as a criss-cross of words. Each word in your best connected group scores its length, so a tile where two cross counts twice.",
    ),
    h(
      "figure",
      "example",
      h("div", "fit", picture),
      h(
        "figcaption",
        "",
        h("b", "", "RACE 4 + CAT 3 = 7."),
        " The C counts twice. GO is a word, but it is cut off from the rest.",
      ),
    ),
    h("ul", "legend", legend),
    h(
      "p",
      "",
      "Drag a tile, and drop it on another to swap. Or tap tiles in order, then cells. Or pick a cell (twice to go down), then type or tap letters. Drag across empty cells to select several tiles.",
    ),
    keys([
      ["A–Z", "lay a letter, skipping filled cells"],
      ["Arrows", "move the cursor"],
      ["Space", "across or down"],
      ["Backspace", "take a letter back"],
      ["Enter", "pick up or put down"],
      ["Shift + arrows", "shift the selection, or everything"],
      ["Ctrl + Z, Y", "undo, redo"],
    ]),
  );
}

const racing = () =>
  card(
    "Races and the daily",
    h(
      "p",
      "",
      "In a race everybody gets the same puzzle, and the first to finish wins. A weave is finished when every tile scores, and there is always a way.",
    ),
    h(
      "p",
      "",
      "The daily is one weave of thirty letters. Submit as often as you like: your best stands. Par is the best complete board that our solver finds in common words.",
    ),
  );

const credits = () =>
  h(
    "section",
    "credits quiet",
    h("h2", "eyebrow", "Credits"),
    h(
      "p",
      "",
      "The words come from SCOWL, copyright 2000–2011 by Kevin Atkinson, which includes the public-domain ENABLE list and the UK Advanced Cryptics Dictionary:",
    ),
    h(
      "blockquote",
      "",
      "Copyright (c) J Ross Beresford 1993-1999. All Rights Reserved. The following restriction is placed on the use of this publication: if The UK Advanced Cryptics Dictionary is used in a software package or redistributed in any form, the copyright notice must be prominently displayed and the text of this document must be included verbatim. There are no other restrictions: I would like to see the list distributed as widely as possible.",
    ),
    h(
      "p",
      "",
      "The typeface is Bricolage Grotesque, under the ",
      h("a", { href: "static/fonts/OFL.txt" }, "SIL Open Font License"),
      ".",
    ),
  );
