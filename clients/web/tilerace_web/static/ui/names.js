import { h } from "./dom.js";

const folded = (/** @type {string} */ name) => name.normalize("NFKC").toLowerCase();

/** A tile with the player's initial, in a hue that comes from their id. @param {Wire.Player} player */
export function avatar({ id, name }) {
  const hue = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return h("span", { class: "avatar", "aria-hidden": "true", "--hue": hue }, [...name][0]);
}

/**
 * A name that cannot reorder the text around it, with a tag if one of the `others` shares it.
 * @param {Wire.Player} player @param {Wire.Player[]} [others]
 */
export function nameOf(player, others = []) {
  const twin = others.some(
    ({ id, name }) => id !== player.id && folded(name) === folded(player.name),
  );
  const tag = `#${player.id.slice(0, 4)}`;
  return h(
    "span",
    "name",
    h("bdi", { title: player.bot ? null : tag }, player.name),
    twin && !player.bot && h("small", "tag", tag),
    player.bot && h("small", "badge", player.bot === "ghost" ? "ghost" : "bot"),
  );
}

/** @param {Wire.Player} player @param {Wire.Player[]} [others] */
export const who = (player, others) => h("span", "who", avatar(player), nameOf(player, others));
