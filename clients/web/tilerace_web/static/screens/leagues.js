import { go } from "../router.js";
import { link } from "../session/site.js";
import { field, form, submit } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { avatar } from "../ui/names.js";

/** @type {import("../router.js").Screen} */
export async function show() {
  await link.ready();
  const leagues = link.player ? (await link.ask("leagues")).leagues : [];
  const name = h("input", { required: true, dir: "auto", autocomplete: "off" });

  async function create() {
    await link.signIn();
    const { league } = await link.ask("create_league", { name: name.value });
    go(`league/${league.id}`);
  }

  const entries = leagues.map((league) =>
    h(
      "a",
      { class: "card beside league", href: `#/league/${league.id}` },
      h(
        "div",
        "stack",
        h("h2", "", h("bdi", "", league.name)),
        h(
          "div",
          "row tight",
          league.members.slice(0, 5).map(avatar),
          h("span", "quiet", count(league.members.length, "member")),
        ),
      ),
      icon("next"),
    ),
  );
  const none = h(
    "p",
    "card empty",
    "You are in no league yet. Start one, or open a friend’s invite link.",
  );
  const start = h(
    "section",
    "card hero",
    h("h2", "", "Start a league"),
    h(
      "p",
      "",
      "A private table for the daily, with weekly and monthly totals. Only its members see it.",
    ),
    form(create, h("div", "inline", field("League name", name), submit("Create", "primary"))),
    h("small", "", "Most servers allow 200 members a league, and 20 leagues a player."),
  );
  const columns = h("div", "columns", h("div", "stack", entries.length ? entries : none), start);
  return { title: "Leagues", view: h("div", "page", h("h1", "", "Leagues"), columns) };
}
