import { Playback } from "../games/playback.js";
import { go } from "../router.js";
import { base } from "../session/device.js";
import { Refusal, unreachable } from "../session/link.js";
import { enterRoom } from "../session/site.js";
import { button, card, select } from "../ui/controls.js";
import { dress, everyFrame, h, region, write } from "../ui/dom.js";
import { count, gameName, ordinal, stopwatch } from "../ui/format.js";
import { nameOf } from "../ui/names.js";
import { addressOf, copyable } from "../ui/sharing.js";
import { SlideView } from "../widgets/slide-view.js";
import { WeaveView } from "../widgets/weave-view.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

/** @type {import("../router.js").Screen} */
export async function show({ params: [id], until }) {
  const replay = await fetchReplay(id);
  const length = Math.max(1, ...replay.runs.map(({ steps }) => steps.at(-1)?.ms ?? 0));
  const runs = replay.runs.map((run) => runCard(replay, run));
  const clock = h("b", "clock");
  const scrubber = h("input", {
    type: "range",
    max: length,
    step: "any",
    value: 0,
    "aria-label": "Moment",
  });
  const speed = dress(
    select(
      SPEEDS.map((times) => [times, `${times}×`]),
      1,
    ),
    { "aria-label": "Speed" },
  );
  const toggle = h("div");
  let playing = !matchMedia("(prefers-reduced-motion)").matches;
  let ms = 0;
  let drawnAt = performance.now();

  function playOrPause() {
    playing = !playing;
    if (playing && ms >= length) ms = 0;
  }
  const drawToggle = region(
    toggle,
    () => playing,
    () =>
      button(playing ? "Pause" : "Play", playOrPause, {
        kind: "primary bare",
        icon: playing ? "pause" : "play",
        key: "play",
      }),
  );
  scrubber.oninput = () => {
    playing = false;
    ms = scrubber.valueAsNumber;
  };
  everyFrame(() => {
    const now = performance.now();
    if (playing) ms = Math.min(length, ms + (now - drawnAt) * Number(speed.value));
    drawnAt = now;
    playing &&= ms < length;
    scrubber.valueAsNumber = ms;
    // A screen reader would otherwise speak every frame.
    if (!playing) scrubber.ariaValueText = `${stopwatch(ms)} of ${stopwatch(length)}`;
    write(clock, stopwatch(ms));
    drawToggle();
    for (const run of runs) run.draw(ms >= length ? Infinity : ms);
  }, until);

  const view = h(
    "div",
    "page",
    h(
      "div",
      "",
      h(
        "p",
        "eyebrow",
        `Replay · ${new Date(replay.started_at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" })}`,
      ),
      h("h1", "", gameName(replay)),
    ),
    h("div", "card transport", toggle, scrubber, clock, speed),
    h(
      "ul",
      { class: "gallery runs", "data-many": runs.length > 8 },
      runs.map((run) => run.view),
    ),
    h(
      "div",
      "columns lead",
      replay.scramble
        ? notation(replay)
        : card("Letters", copyable("Letters", (replay.letters ?? "").toUpperCase())),
      card(
        "Share this replay",
        copyable("Link to this replay", addressOf(`replay/${replay.id}`)),
        h("p", "quiet", "Most servers keep it for 7 days, or for as long as it holds a best time."),
      ),
    ),
  );
  return { title: "Replay", view };
}

/** @param {string} id @returns {Promise<Wire.Replay>} */
async function fetchReplay(id) {
  const address = new URL(`api/v1/replays/${encodeURIComponent(id)}`, base);
  const body = await fetch(address)
    .then((response) => response.json())
    .catch(() => Promise.reject(unreachable()));
  if (!body.runs) throw new Refusal(body.code, body.message);
  return body;
}

/** @param {Wire.Replay} replay @param {Wire.Run} run */
function runCard(replay, run) {
  const playback = new Playback(replay, run.steps);
  const board = replay.letters ? new WeaveView() : new SlideView(replay.width, replay.height);
  const state = h("small", "quiet");
  async function raceThis() {
    const { room } = await enterRoom("race_ghost", { replay: replay.id, seat: run.seat });
    go(`r/${room.code}`);
  }
  const name = nameOf(
    run.player,
    replay.runs.map(({ player }) => player),
  );
  const caption = h(
    "div",
    "spread",
    h("div", "caption", h("div", "", name), state),
    button("Race this", raceThis, { kind: "small" }),
  );
  return {
    view: h("li", "", h("div", "fit", board), caption),
    /** @param {number} ms */
    draw(ms) {
      playback.windTo(ms);
      const done = run.ms !== null && playback.isOver;
      if (board instanceof SlideView) board.show(playback.board);
      else
        board.show(playback.board, replay.letters, done ? playback.board.map(() => "scoring") : []);
      const sofar = replay.letters ? count(playback.score, "point") : count(playback.moves, "move");
      write(state, done ? `${ordinal(run.rank)} · ${stopwatch(run.ms ?? 0)}` : sofar);
    },
  };
}

/** The scramble and every line in notation, each measured against the solver's. @param {Wire.Replay} replay */
function notation({ scramble = "", solver, runs }) {
  const players = runs.map(({ player }) => player);
  /** @param {import("../ui/dom.js").Child} title @param {string} facts @param {string} [moves] */
  const line = (title, facts, moves) =>
    h(
      "li",
      "",
      h("div", "spread", h("b", "", title), h("small", "quiet", facts)),
      h("code", "", moves || "No moves"),
    );
  const lines = runs.map(({ player, moves, finished, notation: text }) => {
    const extra = solver && moves - solver.moves;
    const against =
      extra === undefined
        ? ""
        : extra
          ? `, ${Math.abs(extra)} ${extra > 0 ? "more" : "fewer"} than the solver`
          : ", the same as the solver";
    return line(
      nameOf(player, players),
      count(moves, "move") + (finished ? against : ", unfinished"),
      text,
    );
  });
  const best =
    solver &&
    line(
      "Solver",
      `${count(solver.moves, "move")}, ${solver.optimal ? "optimal" : "not proven shortest"}`,
      solver.notation,
    );
  return card(
    "Scramble and solutions",
    copyable("Scramble", scramble),
    h("ul", "list", best, lines),
  );
}
