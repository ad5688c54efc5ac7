import { push, tilesMoved } from "./slide.js";
import { place } from "./weave.js";

/**
 * A board of either game after a move. An illegal move changes nothing.
 * @param {{width: number, board: Wire.Board | null}} puzzle
 * @param {Wire.Board} board @param {Wire.Action} move
 */
export function applyMove(puzzle, board, move) {
  if (move.reset) return puzzle.board ?? board;
  if (move.slide) return push(board, puzzle.width, move.slide) ?? board;
  return place(board, move.place ?? []);
}

/** What a move adds to the move count. @param {Wire.Action} move */
export const countOf = (move) => (move.slide ? tilesMoved(move.slide) : move.reset ? 0 : 1);
