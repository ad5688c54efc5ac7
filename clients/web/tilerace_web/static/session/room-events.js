import { applyMove, countOf } from "../games/moves.js";

/** Brings `room` up to date with its next event. @param {Wire.Room} room @param {Wire.RoomEvent} event */
export function applyEvent(room, event) {
  room.seq = event.seq;
  switch (event.type) {
    case "joined": {
      const { seat, player, status, wins, n } = event;
      room.seats = room.seats.filter((other) => other.seat !== seat);
      room.seats.push({ seat, player, status, wins, n, connected: true, moves: 0, board: null });
      room.seats.sort((a, b) => a.seat - b.seat);
      return;
    }
    case "left":
      room.seats = room.seats.filter((other) => other.seat !== event.seat);
      return;
    case "host":
      room.host = event.seat;
      return;
    case "configured":
      clearRound(room);
      Object.assign(room, { tiles: undefined, phase: "lobby" }, event.setup);
      return;
    case "countdown":
      clearRound(room);
      room.phase = "countdown";
      room.starts_at = event.at + event.ms;
      return;
    case "started": {
      const { round, board, letters, started_at, ends_at } = event;
      clearRound(room);
      Object.assign(room, { phase: "racing", round, board, letters, started_at, ends_at });
      for (const seat of room.seats) {
        seat.status = "racing";
        seat.board = letters && seat.seat !== room.you ? null : board;
      }
      return;
    }
    case "ended": {
      const { results, replay, solution } = event;
      Object.assign(room, { phase: "ended", results, replay, solution });
      for (const seat of room.seats) {
        if (seat.status === "racing") seat.status = "out";
        seat.wins = results.find(({ player }) => player.id === seat.player.id)?.wins ?? seat.wins;
      }
      return;
    }
    default: {
      const seat = "seat" in event && room.seats.find((other) => other.seat === event.seat);
      if (seat) applyToSeat(room, seat, event);
    }
  }
}

/** @param {Wire.Room} room @param {Wire.Seat} seat @param {Wire.RoomEvent} event */
function applyToSeat(room, seat, event) {
  switch (event.type) {
    case "presence":
      seat.connected = event.connected;
      return;
    case "renamed":
      seat.player = event.player;
      for (const result of room.results ?? []) {
        if (result.player.id === event.player.id) result.player = event.player;
      }
      return;
    case "moved": {
      const { n, score, cells, verdict } = event;
      Object.assign(seat, { n, score, cells, verdict, moves: seat.moves + countOf(event) });
      if (seat.board) seat.board = applyMove(room, seat.board, event);
      return;
    }
    case "finished":
      Object.assign(seat, {
        status: "finished",
        rank: event.rank,
        ms: event.ms,
        moves: event.moves,
      });
      return;
    case "resigned":
      seat.status = "out";
  }
}

/** @param {Wire.Room} room */
function clearRound(room) {
  room.board = null;
  room.starts_at = room.letters = room.results = room.replay = room.solution = undefined;
  room.seats = room.seats.map(({ seat, player, connected, wins, n }) => {
    return { seat, player, connected, wins, n, status: "waiting", moves: 0, board: null };
  });
}
