import { applyMove, countOf } from "./moves.js";

/** One recorded run, wound to any moment. Winding forward costs only the steps passed. */
export class Playback {
  #replay;
  #steps;
  #taken = 0;
  moves = 0;
  score = 0;

  /** @param {Wire.Replay} replay @param {Wire.Step[]} steps */
  constructor(replay, steps) {
    this.#replay = replay;
    this.#steps = steps;
    this.board = replay.board;
  }

  get isOver() {
    return this.#taken === this.#steps.length;
  }

  /** @param {number} ms */
  windTo(ms) {
    if (this.#taken && this.#steps[this.#taken - 1].ms > ms) {
      this.#taken = this.moves = this.score = 0;
      this.board = this.#replay.board;
    }
    while (this.#steps[this.#taken]?.ms <= ms) {
      const step = this.#steps[this.#taken++];
      this.board = applyMove(this.#replay, this.board, step);
      this.moves += countOf(step);
      this.score = step.score ?? 0;
    }
  }
}
