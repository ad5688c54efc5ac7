// Races a random 3×3 to the finish, in msgpack. Usage: node examples/race.mjs [ws://HOST:PORT/ws]
import { decode, encode } from "@msgpack/msgpack";
import WebSocket from "ws";

const socket = new WebSocket(process.argv[2] ?? "ws://127.0.0.1:8080/ws", "tilerace.v1.msgpack");
const send = (message) => socket.send(encode(message));

// A socket's requests take effect in order, so there is no need to wait for each reply.
socket.on("open", () => {
  send({ type: "hello", name: "Node" });
  send({ type: "create", game: "slide", width: 3, countdown_ms: 0 });
  send({ type: "start" });
});

socket.on("message", (frame) => {
  for (const message of decode(frame)) {
    if (message.type === "error") throw new Error(message.message);
    if (message.type === "started") {
      const { round, board } = message;
      [...solve(board)].forEach((slide, index) =>
        send({ type: "move", round, n: index + 1, slide }),
      );
    }
    if (message.type === "ended") {
      const [{ player, rank, moves, ms }] = message.results;
      console.log(`#${rank} ${player.name}: ${moves} moves in ${ms} ms`);
      socket.close();
    }
  }
});

/** Breadth-first search. A move is the way that a tile goes, so the blank goes the other. */
function solve(board) {
  const paths = new Map([[board.join(""), ""]]);
  for (const [tiles, path] of paths) {
    if (tiles === "123456780") return path;
    const blank = tiles.indexOf("0");
    const from = {
      U: blank + 3,
      D: blank - 3,
      L: blank % 3 < 2 ? blank + 1 : -1,
      R: blank % 3 > 0 ? blank - 1 : -1,
    };
    for (const [move, cell] of Object.entries(from)) {
      const tile = tiles[cell];
      const next = tile && tiles.replace("0", "_").replace(tile, "0").replace("_", tile);
      if (next && !paths.has(next)) paths.set(next, path + move);
    }
  }
}
