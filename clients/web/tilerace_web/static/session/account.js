/** Replacing the key and deleting the player, so that a lost reply changes neither outcome. */
import { texts } from "../i18n.js";
import { followKey, forgetPractice } from "../practice/storage.js";
import { Channel } from "../sdk/channel.js";
import { backoff } from "../sdk/link.js";
import { forgetPlayer, identity, recall, remember } from "./device.js";
import { earlierPlayers, isKeptOut } from "./keyring.js";

/** @type {Texts<typeof import("#en/core.json")>} */
const t = texts("core");

const SECRET_BYTES = 24;

export class Account {
  /** An outcome, in a sentence for the player. @type {Channel<string>} */
  notices = new Channel();

  #link;
  #isSending = false;
  #failures = 0;
  /** Whose deletion this page asked for. No later visit resends it. @type {string | null} */
  #deletionAskedFor = null;

  /** @param {import("../sdk/link.js").Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** Call once `notices` has its listeners and texts, since this may have one to give at once. */
  followLink() {
    this.#link.changed.on(() => this.#resume());
    this.#resume();
  }

  /** A player who is banned, or must sign in, only browses. So a request for their data carries their key. */
  get bannedKey() {
    return isKeptOut(this.#link.signedOut) ? identity.token : null;
  }

  /** Stores the new key before the server hears of it, so the device always has one that works. */
  async replaceKey(unlink = false) {
    const { id } = await this.#link.signIn();
    remember(`${id}/unlinking`, unlink || null);
    const bytes = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
    const secret = btoa(String.fromCharCode(...bytes));
    identity.nextToken ??= `${id}.${secret.replaceAll("+", "-").replaceAll("/", "_")}`;
    this.#sendKey();
  }

  /** Whoever calls this has warned the site's owner. */
  async deletePlayer() {
    if (!this.bannedKey) await this.#link.signIn();
    this.#deletionAskedFor = identity.playerId ?? null;
    remember("deleting", this.#deletionAskedFor);
    this.#sendDeletion();
  }

  /** Finishes whatever was unconfirmed when the last socket closed. */
  #resume() {
    const { state, player, signedOut } = this.#link;
    if (state !== "online" || this.#isSending) return;
    const present = this.bannedKey ? identity.playerId : player?.id;
    const deleting = recall("deleting", "");
    followKey(identity.playerId, signedOut?.reason);
    const isGone = ["deleted", "unknown_key"].includes(signedOut?.reason ?? "");
    if (deleting && isGone && identity.token?.startsWith(`${deleting}.`)) this.#deleted();
    else if (this.#deletionAskedFor && present === this.#deletionAskedFor) this.#sendDeletion();
    else if (deleting) {
      this.#endDeletion();
      this.notices.emit(t("notDeleted"));
    } else if (player && identity.nextToken) this.#sendKey();
  }

  #sendKey() {
    const replaced = (/** @type {{token: string}} */ { token }) => {
      identity.token = token;
      identity.nextToken = null;
      this.notices.emit(t("keyReplaced"));
    };
    const waiting = t("keyWaiting");
    const abandon = () => (identity.nextToken = null);
    const unlink = recall(`${identity.playerId}/unlinking`, false);
    this.#send("replace_token", { token: identity.nextToken, unlink }, replaced, waiting, abandon);
  }

  #sendDeletion() {
    const waiting = t("deletionWaiting");
    const abandon = () => this.#endDeletion();
    const fields = { token: this.bannedKey, even_if_owner: true };
    this.#send("delete_me", fields, () => this.#deleted(), waiting, abandon);
  }

  #deleted() {
    const id = recall("deleting", this.#link.player?.id ?? "");
    forgetPlayer(id);
    forgetPractice(id);
    if (!earlierPlayers().length) forgetPractice();
    this.#endDeletion();
    this.#link.reconnect();
    this.notices.emit(t("deleted"));
  }

  #endDeletion() {
    this.#deletionAskedFor = null;
    remember("deleting", null);
  }

  /**
   * Sends a request that is safe to repeat, and repeats it after a passing failure.
   * @param {"replace_token" | "delete_me"} type @param {object} fields
   * @param {(reply: any) => void} done @param {string} waiting @param {() => void} abandon
   */
  #send(type, fields, done, waiting, abandon) {
    this.#isSending = true;
    const ok = (/** @type {object} */ reply) => {
      this.#isSending = false;
      this.#failures = 0;
      done(reply);
    };
    this.#link.call(type, fields, ok, (refusal) => {
      this.#isSending = false;
      if (!refusal.passing) abandon();
      // A lost link resumes by itself when it is back.
      else if (refusal.code !== "offline") {
        setTimeout(() => this.#resume(), backoff(this.#failures++));
      }
      this.notices.emit(refusal.passing ? waiting : refusal.message);
    });
  }
}
