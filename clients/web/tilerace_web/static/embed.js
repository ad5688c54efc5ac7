/** The live table that other sites frame. It never signs in, and stores nothing. */
import { base } from "./session/device.js";
import { Link, Refusal } from "./session/link.js";
import { followStandings } from "./session/standings.js";
import { fill, find, h } from "./ui/dom.js";
import { count, periodName } from "./ui/format.js";
import { standingsTable } from "./widgets/standings-table.js";

const RETRY_MS = 5000;
const query = new URLSearchParams(location.search.toLowerCase());
const link = new Link(base, { token: null });
const page = {
  date: query.get("date") ?? undefined,
  period: query.get("period") ?? "day",
  offset: 0,
  limit: Math.min(Math.max(Math.trunc(Number(query.get("limit"))) || 10, 1), 50),
};
document.documentElement.dataset.theme = query.get("theme") ?? "";

/** @param {Wire.Leaderboard} board */
function show(board) {
  fill(
    find("main"),
    h("h1", "", periodName(board), h("small", "quiet", count(board.players, "player"))),
    board.players ? standingsTable(board) : h("p", "empty", "No scores yet."),
  );
}

/** @param {Refusal} refusal */
function refused(refusal) {
  fill(find("main"), h("h1", "", "No table to show"), h("p", "empty", refusal.message));
}

function follow() {
  followStandings(link, page, show, refused, new AbortController().signal).catch((problem) => {
    if (!(problem instanceof Refusal)) throw problem;
    refused(problem);
    if (problem.passing) setTimeout(follow, RETRY_MS);
  });
}

link.changed.on(() =>
  fill(find("[role=status]"), link.state === "online" ? "Live" : "Reconnecting…"),
);
addEventListener("visibilitychange", () => link.probe());
follow();
