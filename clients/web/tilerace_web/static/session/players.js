/** Moving this browser from one player to another, without losing the first. */
import { base, identity, recall, remember } from "./device.js";
import { Link } from "./link.js";
import { link, seating } from "./site.js";

/** @typedef {{player: Wire.Player, token: string}} Key */

/** The players that this browser was before, and can go back to. */
export const earlierPlayers = () => recall("earlier", /** @type {Key[]} */ ([]));

/** @param {string} id */
export const forgetEarlier = (id) =>
  remember(
    "earlier",
    earlierPlayers().filter(({ player }) => player.id !== id),
  );

/** Whose token this is, found on a socket of its own so that nothing here changes. @param {string} token */
export async function ownerOf(token) {
  const trial = new Link(base, { token });
  try {
    return await trial.signIn();
  } finally {
    trial.close();
  }
}

/** Makes this browser that player, and sets the present one aside. @param {Key} key */
export async function become({ player, token }) {
  forgetEarlier(player.id);
  if (link.player && link.player.id !== player.id && link.state !== "signed-out") {
    remember("earlier", [...earlierPlayers(), { player: link.player, token: identity.token }]);
  }
  seating.moveTo(null);
  identity.token = token;
  link.reconnect();
  await link.ready();
}
