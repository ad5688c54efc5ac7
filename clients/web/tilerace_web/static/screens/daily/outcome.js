import { link } from "../../session/site.js";
import { button, buttonTo, figures } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { fill, h } from "../../ui/dom.js";
import { againstPar, capital, number, ordinal } from "../../ui/format.js";
import { nameOf } from "../../ui/names.js";
import { explain, report } from "../../ui/notices.js";
import { addressOf, copyable } from "../../ui/sharing.js";
import { distributionChart } from "../../widgets/charts.js";
import { nameForm } from "../rename.js";

/** What a submit came to: the rank, the day's chart, and ways to tell people. @param {Wire.Daily} daily @param {Wire.Submitted} outcome */
export function showOutcome({ date, par }, { score, best, ranked, rank, players, reason }) {
  const chart = h("div", "chart");
  const streak = h("span", "", "–");
  const naming = h("div", "spread");
  const drawName = () =>
    fill(
      naming,
      link.player && h("p", "", "Listed as ", nameOf(link.player)),
      button("Change name", () => fill(naming, nameForm(drawName)), { kind: "small" }),
    );
  drawName();
  const actions = ranked
    ? [
        button("Share", () => showShare(date), { icon: "share" }),
        buttonTo("Leaderboard", `#/leaderboard/${date}`, { kind: "primary" }),
      ]
    : [buttonTo("See the best boards", `#/day/${date}`, { kind: "primary" })];
  openDialog(
    ranked && rank ? `You’re ${ordinal(rank)} of ${number(players)}` : "Scored, but not ranked",
    figures([
      ["Score", score],
      ["Your best", best || "–"],
      ["Par", par ?? "–"],
      ["Streak", streak],
    ]),
    h(
      "p",
      "",
      reason ??
        (score < best
          ? `Your best of ${best} stands.`
          : par && `${capital(againstPar(score, par))}.`),
    ),
    chart,
    ranked && naming,
    h("div", "row end", actions),
  );
  link.ask("history").then(({ history }) => fill(streak, history.streak), report);
  link.ask("leaderboard", { date, limit: 1 }).then(
    ({ leaderboard: { distribution = [], you, par } }) =>
      fill(chart, distribution.length > 0 && distributionChart(distribution, you?.score, par)),
    (problem) => fill(chart, explain(problem)),
  );
}

/** @param {string} date */
export async function showShare(date) {
  const { text } = await link.ask("share", { date });
  openDialog(
    "Share your weave",
    h("p", "quiet", "It shows the shape, but no letters."),
    copyable("Share text", `${text}\n${addressOf("daily")}`),
  );
}
