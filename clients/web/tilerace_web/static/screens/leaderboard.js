import { base } from "../session/device.js";
import { button, buttonTo, card } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { h, region } from "../ui/dom.js";
import { addressOf, copyable } from "../ui/sharing.js";
import { standings } from "./standings.js";

/** @type {import("../router.js").Screen} */
export async function show(visit) {
  /** @type {Wire.Leaderboard | undefined} */
  let board;
  let today = "";
  const more = h("div", "stack");
  const draw = region(
    more,
    () => [today, board?.date, !board?.you],
    () => board && today && extras(board, today),
  );
  const table = await standings("leaderboard", visit, { date: visit.params[0] }, (latest) => {
    board = latest;
    draw();
  });
  ({ today } = table);
  draw();
  const columns = h("div", "columns lead", table.view, h("div", "stack", table.chart, more));
  return { title: "Leaderboard", view: h("div", "page", h("h1", "", "Leaderboard"), columns) };
}

/** @param {Wire.Leaderboard} board @param {string} today */
function extras({ date, period, you }, today) {
  const daily = period === "day";
  const closed = daily && date < today;
  const share = async () => (await import("./daily/outcome.js")).showShare(date);
  const frame = `<iframe src="${base}embed?period=${period}" title="Tilerace leaderboard" width="360" height="560"></iframe>`;
  const embed = () =>
    openDialog(
      "Embed this table",
      h("p", "", "Paste this into your page for a live top ten."),
      copyable("Embed code", frame),
    );
  const csv = buttonTo("Download CSV", `api/v1/leaderboard/${date}.csv?period=${period}`);
  csv.download = `tilerace-${period}-${date}.csv`;
  return [
    h(
      "section",
      "card hero",
      h("h2", "", closed ? "This day has closed" : you ? "Can you do better?" : "Get on the board"),
      h(
        "div",
        "row",
        closed
          ? buttonTo("See the best boards", `#/day/${date}`, { kind: "primary" })
          : buttonTo("Play today’s weave", "#/daily", { kind: "primary" }),
        daily && you && button("Share my score", share, { icon: "share" }),
      ),
    ),
    card(
      "Pass it on",
      copyable(
        "Link to this table",
        addressOf(`leaderboard/${date}${daily ? "" : `?period=${period}`}`),
      ),
      h("div", "row", csv, button("Embed", embed)),
    ),
  ];
}
