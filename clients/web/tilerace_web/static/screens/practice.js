import { applyMove, countOf } from "../games/moves.js";
import { isSolved, scramble } from "../games/slide.js";
import { arrive } from "../router.js";
import { recall, remember } from "../session/device.js";
import { buttonTo, figures, select, tool } from "../ui/controls.js";
import { dress, everyTick, fill, h, isForGame, isOnControl, write } from "../ui/dom.js";
import { stopwatch, tilesPerSecond } from "../ui/format.js";
import { slidePanel } from "./play/slide-panel.js";
import { SIDES } from "./sizes.js";

/** One solo solve. Its clock runs from the first move. */
class Solve {
  moves = 0;
  #began = NaN;
  #ended = NaN;

  /** @param {number} side */
  constructor(side) {
    this.board = scramble(side, side);
    this.puzzle = { width: side, height: side, board: this.board };
  }

  get ms() {
    return (this.#ended || performance.now()) - this.#began || 0;
  }

  /** @param {Wire.Action} move */
  play(move) {
    this.#began ||= performance.now();
    this.board = applyMove(this.puzzle, this.board, move);
    this.moves += countOf(move);
    if (isSolved(this.board)) this.#ended = performance.now();
  }
}

/** @type {import("../router.js").Screen} */
export async function show({ until }) {
  const sizes = select(
    SIDES.map((side) => [side, `${side}×${side}`]),
    recall("practice", 4),
  );
  const [time, moves, pace] = [h("span"), h("span"), h("span")];
  const note = h("p", { class: "note", role: "status" });
  const play = h("div", "play");
  let dealt = new AbortController();
  until.addEventListener("abort", () => dealt.abort());

  function deal() {
    dealt.abort();
    dealt = new AbortController();
    const side = Number(sizes.value);
    const solve = new Solve(side);
    const best = recall(`practice-best-${side}`, 0);
    remember("practice", side);
    write(
      note,
      `The clock starts with your first move.${best ? ` Best: ${stopwatch(best)}.` : ""}`,
    );
    const mover = {
      get board() {
        return solve.board;
      },
      play(/** @type {Wire.Action} */ move) {
        solve.play(move);
        panel.draw(true);
        write(moves, solve.moves);
        if (!isSolved(solve.board)) return;
        const record = !best || solve.ms < best;
        if (record) remember(`practice-best-${side}`, solve.ms);
        const again = h("span", "keyboard", "Space deals again.");
        fill(
          note,
          h("b", "", `Solved in ${stopwatch(solve.ms)}${record ? ", your best" : ""}.`),
          again,
        );
      },
    };
    const panel = slidePanel(
      solve.puzzle,
      mover,
      dealt.signal,
      tool("New scramble", "shuffle", deal, "Space"),
    );
    panel.draw(true);
    write(moves, 0);
    fill(play, panel.view);
    arrive(play);
    everyTick(() => {
      write(time, stopwatch(solve.ms, isSolved(solve.board) ? 2 : 1));
      write(
        pace,
        tilesPerSecond(solve.moves, Math.max(solve.ms, isSolved(solve.board) ? 0 : 1000)),
      );
    }, dealt.signal);
  }

  const dealKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== " " || event.repeat || !isForGame(event) || isOnControl(event)) return;
    event.preventDefault();
    deal();
  };
  document.addEventListener("keydown", dealKey, { signal: until });
  deal();
  const bar = h(
    "div",
    "bar",
    buttonTo("Home", "#/", { kind: "bare", icon: "back" }),
    figures([
      ["Time", time],
      ["Moves", moves],
      ["Tiles/s", pace],
    ]),
    dress(sizes, { "aria-label": "Size", onchange: deal }),
  );
  return {
    title: "Practice",
    view: h("div", "stage", h("h1", "unseen", "Practice"), bar, note, play),
  };
}
