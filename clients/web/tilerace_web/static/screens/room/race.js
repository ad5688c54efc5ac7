import { isSolved } from "../../games/slide.js";
import { Weaver } from "../../games/weaver.js";
import { weaveNotes } from "../../session/device.js";
import { link } from "../../session/site.js";
import { button, figures } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialogs.js";
import { everyFrame, h, write } from "../../ui/dom.js";
import { gameName, minutes, ordinal, stopwatch, tilesPerSecond } from "../../ui/format.js";
import { slidePanel } from "../play/slide-panel.js";
import { weavePanel } from "../play/weave-panel.js";
import { leaveButton } from "./parts.js";
import { racers } from "./racers.js";

const HURRY_MS = 30_000;

/** The player's board, large, beside the rivals'. @type {import("./room.js").Phase} */
export function race(table, until) {
  const rivals = racers(table, table.room.you, until);
  const game = (table.room.letters ? weaveRace : slideRace)(table, until);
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

/**
 * The table as a board's mover. It draws within the input event, as the next key may need to see it.
 * @param {import("./room.js").RoomTable} table @param {() => void} draw
 */
const drawnAtOnce = (table, draw) => ({
  get board() {
    return table.board;
  },
  play(/** @type {Wire.Action} */ move) {
    table.play(move);
    draw();
  },
});

/** @param {import("./room.js").RoomTable} table @param {AbortSignal} until */
function slideRace(table, until) {
  const [time, moves, pace] = [h("span"), h("span"), h("span")];
  const draw = () => table.room.phase === "racing" && panel.draw(table.isRacing);
  const panel = slidePanel(table.room, drawnAtOnce(table, draw), until);
  let ms = 0;
  everyFrame(() => {
    const { started_at = 0, ends_at = 0, phase } = table.room;
    if (phase !== "racing") return;
    const [now, final] = [link.clock.now(), table.me?.ms];
    if (!isSolved(table.board)) ms = now - started_at;
    write(time, final ? stopwatch(final) : stopwatch(ms, 1));
    write(moves, table.moves);
    write(pace, tilesPerSecond(table.moves, final ?? Math.max(ms, 1000)));
    time.dataset.left = !final && ends_at - now < HURRY_MS ? `${minutes(ends_at - now)} left` : "";
  }, until);
  return {
    view: panel.view,
    draw,
    figures: figures([
      ["Time", time],
      ["Moves", moves],
      ["Tiles/s", pace],
    ]),
  };
}

/** @param {import("./room.js").RoomTable} table @param {AbortSignal} until */
function weaveRace(table, until) {
  const [time, score, best] = [h("span"), h("span"), h("span")];
  const { letters = "", code, started_at, ends_at = 0 } = table.room;
  const notes = weaveNotes(
    /** @type {Wire.Seat} */ (table.me).player,
    `room ${code} ${started_at}`,
  );
  const weaver = new Weaver(letters, table, notes);
  const panel = weavePanel(weaver);
  const judge = () => table.me?.board && weaver.judge(table.me.board, table.me.verdict);
  // Every stored board counts toward the best, even one that is gone by the next frame.
  table.happened.on((event) => event.type === "moved" && judge(), until);

  function draw() {
    panel.draw(table.isRacing, table.me?.board ?? [], table.me?.verdict);
    write(score, table.me?.score ?? 0);
    write(best, weaver.notes.best?.score ?? 0);
  }
  everyFrame(() => {
    const left = ends_at - link.clock.now();
    write(time, minutes(left));
    time.classList.toggle("hurry", left < HURRY_MS);
  }, until);
  return {
    view: panel.view,
    draw,
    figures: figures([
      ["Time left", time],
      ["Score", score],
      ["Best", best],
    ]),
  };
}
