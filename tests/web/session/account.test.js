import assert from "node:assert/strict";
import { test } from "node:test";

import { Account } from "#web/session/account.js";
import { identity, recall, remember } from "#web/session/device.js";
import { earlierPlayers, notePlayer, useKey } from "#web/session/keyring.js";
import { Link } from "#sdk/link.js";

import { installBrowser, newestSocket } from "../fake-browser.js";

const OLD = "ann.old";
const BOB = { player: { id: "bob", name: "Bob" }, token: "bob.key" };

/** Loads the page: a new link and account over whatever is stored. */
function load() {
  const link = new Link(new URL("http://127.0.0.1/"), identity);
  const account = new Account(link);
  const notices = [];
  account.notices.on((text) => notices.push(text));
  account.followLink();
  return { link, account, notices, socket: newestSocket().open() };
}

function signedIn(t) {
  installBrowser(t);
  identity.token = OLD;
  const page = load();
  page.socket.welcome();
  return page;
}

test("a new key whose reply was lost signs in after a reload", async (t) => {
  const { account, socket } = signedIn(t);
  await account.replaceKey();
  const { token } = socket.last;
  assert.match(token, /^ann\.[\w-]{32}$/);
  socket.drop();

  const page = load();
  page.socket.refuse("bad_token", "key_replaced").welcome().accept({ token });
  assert.deepEqual([identity.token, identity.nextToken], [token, null]);
  assert.equal(page.link.player.name, "Ann");
  assert.match(page.notices.at(-1), /key is replaced/);
});

test("a replacement that never arrived is sent again, so a leaked key still dies", async (t) => {
  const { account, socket } = signedIn(t);
  await account.replaceKey();
  const { token } = socket.last;
  socket.drop();

  const again = load().socket.welcome();
  assert.deepEqual([again.last.type, again.last.token], ["replace_token", token]);
  assert.equal(identity.token, OLD);
});

test("a replacement is repeated while the store is away", async (t) => {
  const { account, socket } = signedIn(t);
  await account.replaceKey();
  socket.refuse("unavailable");
  t.mock.timers.tick(250);
  const [, first, second] = socket.sent;
  assert.equal(second.token, first.token);
});

test("a deletion whose reply was lost is reported as done", async (t) => {
  const { account, socket } = signedIn(t);
  await account.deletePlayer();
  socket.drop();

  const page = load();
  page.socket.refuse("bad_token", "unknown_key").accept();
  assert.deepEqual(page.notices, ["Your data is deleted."]);
  assert.equal(identity.token, null);
});

test("a deletion that never arrived is repeated by its page, but not on a later visit", async (t) => {
  const { link, account, socket } = signedIn(t);
  await account.deletePlayer();
  socket.drop();
  link.reconnect();
  assert.equal(newestSocket().open().welcome().last.type, "delete_me");

  const later = load();
  assert.equal(later.socket.welcome().last.type, "hello");
  assert.match(later.notices[0], /not deleted/);
});

test("an unanswered deletion is never repeated for another player", async (t) => {
  const { link, account, socket } = signedIn(t);
  await account.deletePlayer();
  socket.drop();
  identity.token = "bo.key";
  link.reconnect();
  const other = newestSocket().open();
  assert.equal(other.welcome({ player: { id: "bo", name: "Bo" } }).last.type, "hello");
});

for (const [reason, kept] of [
  ["banned", [{ token: OLD, player: { id: "ann", name: "Ann" } }]],
  ["key_replaced", []],
]) {
  test(`a switch of player keeps ${kept.length} keys that were refused as ${reason}`, (t) => {
    notePlayer(signedIn(t).link.player);
    const { link, socket } = load();
    socket.refuse("bad_token", reason).accept();
    useKey(BOB, link);
    assert.deepEqual([identity.token, earlierPlayers()], [BOB.token, kept]);
  });
}

for (const [others, best] of [
  [[BOB], 900],
  [[], null],
]) {
  test(`a deletion that leaves ${others.length} players leaves practice as ${best}`, async (t) => {
    const { account, socket } = signedIn(t);
    remember("earlier", others);
    remember("practice-best-3", 900);
    for (const id of ["ann", "bob"]) remember(`${id}/board`, id);
    await account.deletePlayer();
    socket.accept();
    assert.deepEqual(
      ["practice-best-3", "ann/board", "bob/board"].map((name) => recall(name, null)),
      [best, null, "bob"],
    );
  });
}
