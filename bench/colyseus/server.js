// The benchmark's race on Colyseus: the checks that Tilerace makes on a move, and no store.
import { Room, defineRoom, defineServer } from "@colyseus/core";
import { $refId, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { WIDTH, isSolved, push, shuffle } from "./slide.js";

const LIMIT_MS = 3_600_000;

/** Subclasses keep `race`, make its seats, and tell the room about rounds and moves. */
class RaceRoom extends Room {
  maxClients = 32;
  maxMessagesPerSecond = 500;
  finishers = 0;

  messages = {
    start: (client) => this.start(client),
    move: (client, move) => this.move(client, move),
  };

  onJoin(client, { name }) {
    const number = this.race.seats.length;
    const seat = this.newSeat({ n: 0, moves: 0, rank: 0, name: String(name), board: [] });
    this.race.seats.push(seat);
    client.userData = { number, seat };
  }

  start(client) {
    if (client.userData.number !== 0 || this.race.phase !== "lobby") return;
    const board = shuffle();
    for (const seat of this.race.seats) seat.board.push(...board);
    this.race.phase = "racing";
    this.race.round++;
    this.clock.setTimeout(() => (this.race.phase = "ended"), LIMIT_MS);
    this.started({ round: this.race.round, width: WIDTH, board });
  }

  move(client, { n, round, slide }) {
    const { number, seat } = client.userData;
    if (!Number.isSafeInteger(n) || n <= seat.n) return;
    const racing = this.race.phase === "racing" && round === this.race.round && !seat.rank;
    const slid = racing ? push(seat.board, slide) : 0;
    if (!slid) return client.send("refused", { n, board: [...seat.board] });
    seat.n = n;
    seat.moves += slid;
    this.moved(number, n, slide);
    if (isSolved(seat.board)) {
      seat.rank = ++this.finishers;
      this.broadcast("finished", { seat: number, rank: seat.rank, moves: seat.moves });
    }
  }
}

/** Broadcasts each move as it comes. It has no synchronised state to pay for. */
class AtOnceRoom extends RaceRoom {
  // With nothing to patch, this only ticks the room's clock. Zero would tick it at 60 Hz.
  patchRate = 1000;
  race = { phase: "lobby", round: 0, seats: [] };
  seq = 0;

  newSeat(fields) {
    return fields;
  }

  started(puzzle) {
    this.broadcast("started", puzzle);
  }

  moved(seat, n, slide) {
    this.broadcast("moved", { seq: ++this.seq, at: Date.now(), seat, n, slide });
  }
}

// The load generator reads `n` and `moves` by their positions and widths.
const Seat = schema(
  { n: t.uint32(), moves: t.uint16(), rank: t.uint8(), name: t.string(), board: t.array("uint8") },
  "Seat",
);
const Race = schema({ phase: t.string(), round: t.uint16(), seats: t.array(Seat) }, "Race");

/** Changes the state and lets Colyseus send patches, at its default of one every 50 ms. */
class PatchesRoom extends RaceRoom {
  race = new Race({ phase: "lobby", round: 0 });
  state = this.race;

  newSeat(fields) {
    return new Seat(fields);
  }

  started(puzzle) {
    // These let the load generator find seats in a patch without a whole schema decoder.
    const references = this.race.seats.map((seat) => seat[$refId]);
    this.broadcast("started", { ...puzzle, references }, { afterNextPatch: true });
  }

  moved() {}
}

const transport = new WebSocketTransport();
const rooms = { at_once: defineRoom(AtOnceRoom), patches: defineRoom(PatchesRoom) };
await defineServer({ transport, rooms, greet: false }).listen(0, "127.0.0.1");
console.log(`Colyseus is at http://127.0.0.1:${transport.server.address().port}/`);
