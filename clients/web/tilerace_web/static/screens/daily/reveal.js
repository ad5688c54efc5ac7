/** The morning after: a closed day's par board and its best players' boards. */
import { link } from "../../session/site.js";
import { buttonTo, card, figures, message } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { dayName, number, ordinal } from "../../ui/format.js";
import { nameOf } from "../../ui/names.js";
import { place } from "../../widgets/standings-table.js";
import { weavePicture } from "../../widgets/weave-view.js";

/** @type {import("../../router.js").Screen} */
export async function show({ params: [date] }) {
  const { day, you } = await link.ask("day", { date });
  const title = `Daily #${day.number}`;
  if (!day.reveal) {
    const play = buttonTo("Play today’s weave", "#/daily", { kind: "primary" });
    return {
      title,
      view: message("No peeking", "The boards are shown once the day has closed.", play),
    };
  }
  const { par, solution, top } = day.reveal;
  const players = top.flatMap(({ player }) => player ?? []);
  /** @param {Wire.ShownBoard} shown @param {import("../../ui/dom.js").Child} caption */
  const picture = ({ board, verdict }, caption) =>
    h(
      "figure",
      "",
      h("div", "fit", weavePicture(board, day.letters, verdict.marks)),
      h(
        "figcaption",
        "spread",
        h("div", "row tight", caption),
        h("b", "", verdict.score, h("span", "unseen", " points")),
      ),
    );
  const boards = top.map((shown) =>
    picture(shown, [place(shown.rank ?? 0), shown.player && nameOf(shown.player, players)]),
  );
  const summary = h(
    "section",
    "card hero",
    h("div", "", h("p", "eyebrow", dayName(day.date, { dateStyle: "full" })), h("h1", "", title)),
    figures([
      ["Players", number(day.players)],
      ["Par", day.par ?? "–"],
      ["You", you?.rank ? [you.best, h("small", "", ordinal(you.rank))] : "–"],
    ]),
    h(
      "div",
      "row actions",
      buttonTo("Play it, unranked", `#/daily/${day.date}`, { kind: "primary" }),
      buttonTo("Leaderboard", `#/leaderboard/${day.date}`),
      buttonTo("Archive", "#/archive"),
    ),
  );
  const answers = card(
    "The answers",
    h("div", "gallery", par && picture(par, "Par"), picture(solution, "As dealt")),
  );
  const best = card(
    "The top boards",
    boards.length ? h("div", "gallery", boards) : h("p", "empty", "Nobody played this day."),
  );
  return { title, view: h("div", "page", h("div", "columns", summary, answers), best) };
}
