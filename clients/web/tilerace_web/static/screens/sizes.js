/** The games and sizes that the home page and a room's options offer. */

/** @param {number} from @param {number} to */
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

/** @type {[string, string][]} */
export const GAMES = [
  ["slide", "Slide"],
  ["weave", "Weave"],
];
export const SIDES = range(2, 10);
export const RACKS = range(8, 30);
