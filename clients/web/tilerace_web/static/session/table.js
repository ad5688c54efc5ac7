import { Channel } from "./channel.js";
import { backoff, PATIENCE_MS, Refusal, unreachable } from "./link.js";

/**
 * A place at a room or a daily. Moves show at once and wait in `pending` until the server has
 * stored them; after any break the table sits down again and resends them.
 * @abstract
 */
export class Table {
  changed = new Channel();
  /** Why a move was taken back. @type {Channel<string>} */
  refused = new Channel();
  /** @type {Wire.Move[]} */
  pending = [];
  /** Whether moves can be sent now. */
  seated = false;
  /** Why the place was lost for good. @type {string | null} */
  gone = null;

  /** @type {number | undefined} */
  #hold;
  #n = 0;
  #resuming = false;
  #failures = 0;
  #retry = 0;
  #open = new AbortController();

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
  }

  /**
   * @param {"create" | "quick" | "race_ghost" | "join" | "daily"} type @param {object} fields
   * @returns {Promise<void>}
   */
  async sit(type, fields) {
    const { link } = this;
    await link.signIn();
    this.closed.throwIfAborted();
    return new Promise((resolve, reject) => {
      const seated = (/** @type {{hold: number | null}} */ reply) => {
        if (this.closed.aborted) return reject(this.closed.reason);
        link.changed.on(() => this.#follow(), this.closed);
        link.events.on((event) => this.seated && this.#hear(event), this.closed);
        this.#take(reply);
        resolve();
      };
      link.call(type, fields, seated, reject);
    });
  }

  get closed() {
    return this.#open.signal;
  }

  leave() {
    this.#open.abort();
    clearTimeout(this.#retry);
    if (this.link.state === "replaced") this.link.reconnect();
    else if (this.link.state === "online" && this.link.player)
      this.link.call("leave", {}, ignore, ignore);
  }

  /** Takes the place back from the newer tab or device that has it. */
  takeOver() {
    this.#hold = undefined;
    this.pending = [];
    this.link.reconnect();
  }

  /** Resolves once the server holds every move made so far. */
  async settled() {
    const isSettled = () => this.seated && !this.pending.length;
    if (!(await this.changed.until(isSettled, PATIENCE_MS))) throw unreachable();
  }

  /** @protected @param {Omit<Wire.Move, "n">} fields */
  move(fields) {
    const move = { ...fields, n: ++this.#n };
    this.pending.push(move);
    if (this.seated) this.link.send({ type: "move", ...move });
    this.changed.emit();
  }

  /** Forgets the moves up to `n`, which the server has dealt with. @protected @param {number} n */
  acknowledge(n) {
    this.pending = this.pending.filter((move) => move.n > n);
    this.#n = Math.max(this.#n, n, ...this.pending.map((move) => move.n));
  }

  /** @protected @param {string} reason */
  lose(reason) {
    this.gone = reason;
    this.seated = false;
    this.#open.abort();
    this.changed.emit();
  }

  /** The request that returns to this table. @protected @returns {["join" | "daily", object]} */
  wayBack() {
    throw new TypeError("A kind of table defines this.");
  }

  /** Takes in the reply to sitting down. @protected @type {(reply: any) => void} */
  adopt() {}

  /** Takes in an event, or the true board after a refusal. @protected @type {(event: Wire.Event) => void} */
  absorb() {}

  /** @param {{hold: number | null}} reply */
  #take(reply) {
    this.#hold = reply.hold ?? undefined;
    this.seated = true;
    this.adopt(reply);
    for (const move of this.pending) this.link.send({ type: "move", ...move });
    this.changed.emit();
  }

  #follow() {
    if (this.link.state === "online") return this.#resume();
    this.seated = false;
    this.changed.emit();
  }

  #resume() {
    if (this.seated || this.#resuming || this.closed.aborted) return;
    if (this.link.state !== "online") return;
    this.#resuming = true;
    const [type, fields] = this.wayBack();
    const answered = (/** @type {Refusal | {hold: number | null}} */ answer) => {
      this.#resuming = false;
      if (this.closed.aborted) return;
      if (!(answer instanceof Refusal)) this.#take(answer);
      else if (answer.passing) this.#resumeSoon();
      else this.lose(answer.message);
    };
    this.link.call(type, { ...fields, hold: this.#hold }, answered, answered);
  }

  #resumeSoon() {
    this.seated = false;
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#resume(), backoff(this.#failures++));
  }

  /** @param {Wire.Event} event */
  #hear(event) {
    if (event.type !== "error") {
      this.#failures = 0;
      this.absorb(event);
    } else if (new Refusal(event.code, event.message).passing) {
      this.#resumeSoon();
    } else if (this.pending.some((move) => move.n === event.n)) {
      this.pending = this.pending.filter((move) => move.n !== event.n);
      this.absorb(event);
      this.refused.emit(event.message);
    }
    this.changed.emit();
  }
}

/** Leaving has no outcome that a player could act on. */
function ignore() {}
