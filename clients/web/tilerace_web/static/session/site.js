/** The page's one link to the server, and the one table that it can be at. */
import { Channel } from "./channel.js";
import { base, identity, storageKey } from "./device.js";
import { Link } from "./link.js";

export const link = new Link(base, identity);

export const seating = {
  /** @type {import("./table.js").Table | null} */
  table: null,
  /** The table was exchanged, or something at it changed. */
  changed: new Channel(),

  /** Leaves the present table for this one. @param {import("./table.js").Table | null} table */
  moveTo(table) {
    this.table?.leave();
    this.table = table;
    table?.changed.on(() => this.changed.emit());
    this.changed.emit();
  },
};

/** @param {"create" | "quick" | "race_ghost" | "join"} type @param {object} fields */
export async function enterRoom(type, fields) {
  const { RoomTable } = await import("./room-table.js");
  const table = new RoomTable(link);
  seating.moveTo(table);
  try {
    await table.sit(type, fields);
  } catch (problem) {
    if (seating.table === table) seating.moveTo(null);
    throw problem;
  }
  return table;
}

/** The room that the page is in, if it is in one. */
export function currentRoom() {
  const table = /** @type {import("./room-table.js").RoomTable | null} */ (seating.table);
  return table?.room?.code && !table.gone ? table : null;
}

addEventListener("online", () => link.probe());
addEventListener("offline", () => link.probe());
addEventListener("visibilitychange", () => link.probe());
addEventListener("pageshow", () => link.probe());
// Another tab made a guest, replaced the token or switched player.
addEventListener("storage", ({ key }) => key === storageKey("token") && link.reconnect());
