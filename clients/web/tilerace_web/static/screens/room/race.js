import { link } from "../../session/site.js";
import { button } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialogs.js";
import { h, write } from "../../ui/dom.js";
import { gameName, ordinal, stopwatch } from "../../ui/format.js";
import { leaveButton } from "./parts.js";
import { racers } from "./racers.js";

/**
 * @typedef {(table: import("./room.js").RoomTable, until: AbortSignal) =>
 *   {view: HTMLElement, figures: HTMLElement, draw(): void}} GameRace
 */

export const HURRY_MS = 30_000;

/** The games whose code has arrived. @type {Record<string, GameRace>} */
export const loaded = {};

/** @param {string} game */
export async function loadGame(game) {
  loaded[game] = (await import(`./${game}-race.js`)).play;
}

/** The player's board, large, beside the rivals'. @type {import("./room.js").Phase} */
export function race(table, until) {
  const rivals = racers(table, table.room.you, until);
  const game = loaded[table.room.game](table, until);
  const note = h("p", { class: "note over", role: "status" });

  async function resign() {
    const text = "You keep your seat, and can watch the others finish.";
    if (await confirmed("Give up this round?", text, "Give up")) await link.ask("resign");
  }
  const giveUp = button("Give up", resign, { kind: "bare", icon: "flag" });

  function draw() {
    const { rank, ms, status } = table.me ?? {};
    game.draw();
    rivals.draw();
    giveUp.disabled = status !== "racing";
    write(
      note,
      rank && ms
        ? `You finished ${ordinal(rank)} in ${stopwatch(ms)}. The others are still racing.`
        : "",
    );
  }

  const view = h(
    "div",
    "stage race",
    h("h1", "unseen", `Race: ${gameName(table.room)}`),
    h("div", "bar", leaveButton(table), game.figures, giveUp),
    rivals.view,
    h("div", "play", game.view, note),
  );
  return { view, draw };
}
