// Slide's rules, for a board that is a plain array or a synchronised one.
import { randomInt } from "node:crypto";

export const WIDTH = 4;
const CELLS = WIDTH * WIDTH;
const MOVE = /^([UDLR])([1-9]?)$/;
// Where the next tile to slide is, from the blank, as [rows, columns].
const FROM = { U: [1, 0], D: [-1, 0], L: [0, 1], R: [0, -1] };

/** A random solvable board. */
export function shuffle() {
  const board = Array.from({ length: CELLS }, (_, cell) => cell);
  for (let cell = CELLS - 1; cell > 0; cell--) {
    const other = randomInt(cell + 1);
    [board[cell], board[other]] = [board[other], board[cell]];
  }
  return isSolvable(board) ? board : shuffle();
}

function isSolvable(board) {
  const tiles = board.filter(Boolean);
  const inversions = tiles.flatMap((tile, at) => tiles.slice(at).filter((later) => later < tile));
  const rowsBelowBlank = WIDTH - 1 - Math.floor(board.indexOf(0) / WIDTH);
  return (inversions.length + rowsBelowBlank) % 2 === 0;
}

/** Plays a move such as "L2" in place, and returns how many tiles slid: 0 if it is illegal. */
export function push(board, move) {
  const parts = typeof move === "string" && MOVE.exec(move);
  if (!parts) return 0;
  const [rows, columns] = FROM[parts[1]];
  const count = Number(parts[2] || 1);
  let blank = board.indexOf(0);
  const row = Math.floor(blank / WIDTH) + rows * count;
  const column = (blank % WIDTH) + columns * count;
  if (row < 0 || row >= WIDTH || column < 0 || column >= WIDTH) return 0;
  for (let slid = 0; slid < count; slid++) {
    const tile = blank + rows * WIDTH + columns;
    board[blank] = board[tile];
    blank = tile;
  }
  board[blank] = 0;
  return count;
}

export function isSolved(board) {
  return board.every((tile, cell) => tile === (cell + 1) % CELLS);
}
