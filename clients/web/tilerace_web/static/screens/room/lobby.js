import { link } from "../../session/site.js";
import { every, h, write } from "../../ui/dom.js";
import { inviteCard, seatsCard, setupBar, startBar } from "./parts.js";

/** @type {import("./room.js").Phase} */
export function lobby(table, until) {
  const { public: open, you } = table.room;
  const parts = [
    setupBar(table),
    seatsCard(table),
    startBar(table, open ? "Start now" : "Start the race"),
  ];
  const [setup, seats, start] = parts.map(({ view }) => view);
  const title = h("h1");

  function drawTitle() {
    const left = Math.ceil(((table.room.starts_at ?? 0) - link.clock.now()) / 1000);
    const finding = left > 0 ? `Finding rivals… ${left}` : "Finding rivals…";
    write(title, open ? finding : you === null ? "Join the race" : "Gather your rivals");
  }
  every(200, drawTitle, until);

  return {
    view: h(
      "div",
      `page between ${you === null ? "projected" : ""}`,
      setup,
      title,
      h("div", "columns", inviteCard(table.room), seats),
      start,
    ),
    draw() {
      drawTitle();
      for (const part of parts) part.draw();
    },
  };
}
