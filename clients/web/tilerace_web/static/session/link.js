import { Channel } from "./channel.js";
import { Clock } from "./clock.js";

const REPLACED = 4001;
const SIGNED_OUT = 4003;
const PING_EVERY_MS = 10_000;
const SILENCE_MS = 8_000;
export const PATIENCE_MS = 15_000;

/** A request that failed. Its message is fit to show to the player. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  /** Whether the same request may well succeed in a moment. */
  get passing() {
    return ["offline", "unavailable", "rate_limited"].includes(this.code);
  }
}

export const unreachable = () =>
  new Refusal("offline", "The server can’t be reached. Check your connection and try again.");

/**
 * The wait before a retry: doubling, with jitter so that a restart is not met by a stampede.
 * @param {number} failures
 */
export const backoff = (failures) =>
  Math.min(250 * 2 ** failures, 10_000) * (0.5 + Math.random() / 2);

/** The socket: greets, matches replies to requests, notices silence and reconnects. */
export class Link {
  /** @type {"connecting" | "online" | "lost" | "replaced" | "signed-out"} */
  state = "connecting";
  /** Null while only browsing. @type {Wire.Player | null} */
  player = null;
  /** Why the server last refused our greeting. @type {Refusal | null} */
  refusal = null;
  clock = new Clock();
  /** The state or the player changed. */
  changed = new Channel();
  /** @type {Channel<Wire.Event>} */
  events = new Channel();

  #url;
  #identity;
  #wantsPlayer = false;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {ok: (reply: any) => void, refused: (refusal: Refusal) => void}>} */
  #asked = new Map();
  #lastId = 0;
  #failures = 0;
  /** The next ping while online, the next attempt while lost. */
  #next = 0;
  #watchdog = 0;

  /** @param {URL} base @param {{token: string | null}} identity Given a new guest's token. */
  constructor(base, identity) {
    this.#url = new URL("ws", base).href.replace(/^http/, "ws");
    this.#identity = identity;
    this.reconnect();
  }

  reconnect() {
    this.close();
    const socket = (this.#socket = new WebSocket(this.#url, "tilerace.v1.json"));
    socket.onopen = () => this.#greet();
    socket.onclose = ({ code }) => this.#closed(code);
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#watchdog);
      for (const message of JSON.parse(data)) this.#receive(message);
    };
    this.#expectAnswer();
    if (this.state !== "lost") this.#become("connecting");
  }

  /** Hangs up, and fails the requests that are still unanswered. */
  close() {
    clearTimeout(this.#next);
    clearTimeout(this.#watchdog);
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    const unanswered = [...this.#asked.values()];
    this.#asked.clear();
    for (const { refused } of unanswered) refused(unreachable());
  }

  /** Checks the connection and the clock now, as after a sleep. */
  probe() {
    if (this.state === "lost" && !this.#socket) this.reconnect();
    if (this.state !== "online") return;
    clearTimeout(this.#next);
    this.#next = setTimeout(() => this.probe(), PING_EVERY_MS);
    const asked = performance.now();
    const learn = (/** @type {{now: number}} */ { now }) => this.clock.learn(now, asked);
    this.#expectAnswer();
    this.call("ping", {}, learn, () => {});
  }

  /** Resolves to the player, making a guest if this device has none. */
  async signIn() {
    const browsing = !this.player && (this.state === "online" || !this.#identity.token);
    if (browsing && !this.#wantsPlayer) {
      this.#wantsPlayer = true;
      this.reconnect();
    }
    await this.ready();
    return /** @type {Wire.Player} */ (this.player);
  }

  /** Waits a while for the connection. */
  async ready() {
    await this.changed.until(() => ["online", "signed-out"].includes(this.state), PATIENCE_MS);
    if (this.state !== "online") throw this.refusal ?? unreachable();
  }

  /**
   * @template {keyof Wire.Replies} T
   * @param {T} type @param {object} [fields] @returns {Promise<Wire.Replies[T]>}
   */
  async ask(type, fields = {}) {
    await this.ready();
    return new Promise((resolve, reject) => this.call(type, fields, resolve, reject));
  }

  /**
   * Like `ask`, but `ok` runs before the events that follow the reply, as no promise would.
   * @template {keyof Wire.Replies} T
   * @param {T} type @param {object} fields
   * @param {(reply: Wire.Replies[T]) => void} ok @param {(refusal: Refusal) => void} refused
   */
  call(type, fields, ok, refused) {
    const id = ++this.#lastId;
    if (this.send({ ...fields, type, id })) this.#asked.set(id, { ok, refused });
    else refused(unreachable());
  }

  /** Sends if the socket is open, and says whether it was. @param {object} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** @param {Wire.Player} player */
  renamed(player) {
    this.player = player;
    this.changed.emit();
  }

  #greet() {
    const token = this.#identity.token ?? undefined;
    const asked = performance.now();
    const welcomed = (/** @type {{now: number, player?: Wire.Player, token?: string}} */ reply) => {
      this.clock.learn(reply.now, asked);
      if (reply.token && !token) this.#identity.token = reply.token;
      this.player = reply.player ?? null;
      this.refusal = null;
      this.#wantsPlayer = false;
      this.#next = setTimeout(() => this.probe(), PING_EVERY_MS);
      this.#failures = 0;
      this.#become("online");
    };
    this.call(token || this.#wantsPlayer ? "hello" : "browse", { token }, welcomed, (refusal) => {
      if (refusal.code === "offline") return;
      this.refusal = refusal;
      this.#closed(["bad_token", "banned"].includes(refusal.code) ? SIGNED_OUT : 0);
    });
  }

  /** @param {any} message */
  #receive(message) {
    const asker = this.#asked.get(message.id);
    this.#asked.delete(message.id);
    if (!asker) this.events.emit(message);
    else if (message.type === "ok") asker.ok(message);
    else asker.refused(new Refusal(message.code, message.message));
  }

  #expectAnswer() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#closed(0), SILENCE_MS);
  }

  /** @param {number} code */
  #closed(code) {
    this.close();
    if (code === REPLACED) return this.#become("replaced");
    if (code === SIGNED_OUT) return this.#become("signed-out");
    this.#next = setTimeout(() => this.reconnect(), backoff(this.#failures++));
    this.#become("lost");
  }

  /** @param {Link["state"]} state */
  #become(state) {
    this.state = state;
    this.changed.emit();
  }
}
