import { refresh } from "../router.js";
import { forgetPlayer, identity } from "../session/device.js";
import { become, earlierPlayers, forgetEarlier, ownerOf } from "../session/players.js";
import { link, seating } from "../session/site.js";
import { button, card, segments } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { avatar, nameOf, who } from "../ui/names.js";
import { toast } from "../ui/notices.js";
import { addressOf, copyable, qrCode } from "../ui/sharing.js";
import { applyTheme, chosenTheme } from "../ui/theme.js";
import { nameForm } from "./rename.js";

/** @type {[string, string][]} */
const THEMES = [
  ["auto", "Automatic"],
  ["light", "Light"],
  ["dark", "Dark"],
];

/** @type {import("../router.js").Screen} */
export async function show() {
  await link.ready();
  const { player } = link;
  function saved() {
    toast("Name saved.");
    refresh();
  }
  const heading = player
    ? [
        avatar(player),
        h("div", "", h("h1", "", nameOf(player)), h("p", "", `Player #${player.id.slice(0, 4)}`)),
      ]
    : h(
        "div",
        "",
        h("h1", "", "Hello, stranger"),
        h("p", "", "There is no sign-up. Pick a name, or just play."),
      );
  const left = h(
    "div",
    "stack",
    h("section", "card hero", h("div", "winner", heading), nameForm(saved)),
    card("Theme", segments("Theme", THEMES, chosenTheme(), applyTheme)),
    others(),
  );
  const right = player && h("div", "stack", devices(), data());
  return { title: "Me", view: h("div", "page", h("div", "columns", left, right)) };
}

function devices() {
  function reveal() {
    const address = addressOf(`iam/${identity.token}`);
    const warning = h(
      "p",
      "",
      "Open this on your other device. Whoever has it can play as you, so keep it to yourself.",
    );
    openDialog(
      "Your private link",
      warning,
      qrCode("QR code of your private link", address),
      copyable("Private link", address),
    );
  }

  async function replace() {
    const text =
      "Your old links stop working, and your other devices are signed out. Your scores stay.";
    if (!(await confirmed("Replace your key?", text, "Replace"))) return;
    identity.token = (await link.ask("replace_token")).token;
    toast("Your key is replaced. This device is still you.");
  }

  return card(
    "Your other devices",
    h(
      "p",
      "quiet",
      "A private link carries your name, boards and records to another device. If it has leaked, replace the key in it.",
    ),
    h(
      "div",
      "row",
      button("Show my link", reveal, { kind: "primary" }),
      button("Replace my key", replace),
    ),
  );
}

function data() {
  async function download() {
    const { data: mine } = await link.ask("export");
    const href = URL.createObjectURL(
      new Blob([JSON.stringify(mine, null, 2)], { type: "application/json" }),
    );
    h("a", { href, download: "tilerace-data.json" }).click();
  }

  async function erase() {
    const text = "Your name, scores, streak, records and place in leagues will be gone for good.";
    if (!(await confirmed("Delete everything?", text, "Delete for good"))) return;
    const id = link.player?.id ?? "";
    seating.moveTo(null);
    await link.ask("delete_me");
    forgetPlayer(id);
    link.reconnect();
    toast("Your data is deleted.");
  }

  return card(
    "Your data",
    h("p", "quiet", "The server keeps your name, boards, scores, records and leagues."),
    h(
      "div",
      "row",
      button("Download my data", download),
      button("Delete my data", erase, { kind: "danger" }),
    ),
  );
}

function others() {
  const keys = earlierPlayers();
  const players = keys.map(({ player }) => player);
  const rows = keys.map(({ player, token }) => {
    async function forget() {
      const text = "Without their private link, nobody can play as them again.";
      if (!(await confirmed("Forget this player?", text, "Forget"))) return;
      forgetEarlier(player.id);
      await refresh();
    }
    const back = async () => become({ player: await ownerOf(token), token });
    return h(
      "li",
      "spread",
      who(player, players),
      h(
        "div",
        "row tight",
        button("Switch back", back),
        button("Forget", forget, { kind: "bare", icon: "close" }),
      ),
    );
  });
  return rows.length > 0 && card("Also on this device", h("ul", "list", rows));
}
