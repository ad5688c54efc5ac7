/** Where a link that carries an identity lands. The router has already wiped it from the address. */
import { go } from "../router.js";
import { Refusal } from "../session/link.js";
import { become, ownerOf } from "../session/players.js";
import { link } from "../session/site.js";
import { button, tileWord } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../ui/names.js";
import { toast } from "../ui/notices.js";
import { show as showMe } from "./me.js";

/** @type {import("../router.js").Screen} */
export async function show(visit) {
  const [token] = visit.params;
  const player = await ownerOf(token).catch((problem) => {
    if (problem.code !== "bad_token") throw problem;
    throw new Refusal(
      problem.code,
      "That link no longer works. Make a new one on your other device.",
    );
  });
  await link.ready().catch((problem) => link.state === "signed-out" || Promise.reject(problem));
  const present = link.state === "online" ? link.player : null;

  async function adopt() {
    await become({ player, token });
    toast(["You are now playing as ", nameOf(player), "."]);
  }
  if (!present || present.id === player.id) {
    await adopt();
    return showMe(visit);
  }

  const both = [player, present];
  const view = h(
    "div",
    "message",
    tileWord("hi"),
    h("h1", "", "Switch player?"),
    h(
      "p",
      "",
      "This link is for ",
      h("b", "", nameOf(player, both)),
      ", but this device plays as ",
      h("b", "", nameOf(present, both)),
      ". If you switch, you can switch back from the Me page.",
    ),
    h(
      "div",
      "row",
      button("Stay as I am", () => go("me", { replace: true })),
      button("Switch", adopt, { kind: "primary" }),
    ),
  );
  return { title: "Switch player?", view };
}
