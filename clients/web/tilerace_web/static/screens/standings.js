/** A live, paged table by day, week or month: the server's, or a league's. */
import { go, refresh } from "../router.js";
import { link } from "../session/site.js";
import { followStandings } from "../session/standings.js";
import { button, card, segments } from "../ui/controls.js";
import { fill, h, region } from "../ui/dom.js";
import { addDays, count, periodName } from "../ui/format.js";
import { distributionChart } from "../widgets/charts.js";
import { standingsTable } from "../widgets/standings-table.js";

const PAGE = 25;
/** @type {[string, string][]} */
const PERIODS = [
  ["day", "Day"],
  ["week", "Week"],
  ["month", "Month"],
];

/**
 * @param {string} path The screen's own, to which the date, period and page are added.
 * @param {import("../router.js").Visit} visit @param {{date?: string, league?: string}} which
 * @param {(board: Wire.Leaderboard) => void} [changed]
 */
export async function standings(path, { query, until }, which, changed) {
  const period = query.get("period") ?? "day";
  const page = Math.max(1, Math.trunc(Number(query.get("page"))) || 1);
  const date = query.get("date") ?? which.date;
  const [picker, table, pager, chart] = [
    h("div", "inline"),
    h("div"),
    h("div", "spread"),
    h("div"),
  ];
  const total = h("p", "quiet live");
  let { day } = await link.ask("day");
  /** @type {Wire.Leaderboard} */
  let board;

  /** @param {Record<string, string | number>} change */
  function turnTo(change) {
    const all = { date: board.date, period, ...change };
    // The pager is at the foot of a table, and the next one is read from its head.
    if (change.page) scrollTo(0, 0);
    go(`${path}?${new URLSearchParams(all)}`, { replace: true });
  }

  /** @param {string} label @param {"back" | "next"} icon @param {boolean} possible @param {Record<string, string | number>} change */
  function step(label, icon, possible, change) {
    const element = button(label, () => possible && turnTo(change), { kind: "bare", icon });
    element.ariaDisabled = String(!possible);
    return element;
  }

  const drawPicker = region(
    picker,
    () => board.date,
    () => {
      const input = h("input", {
        type: "date",
        value: board.date,
        min: day.first,
        max: day.today,
        "aria-label": "Date",
        "data-key": "date",
      });
      input.onchange = () => input.value && input.validity.valid && turnTo({ date: input.value });
      return [
        step(`Previous ${period}`, "back", board.first > day.first, {
          date: addDays(board.first, -1),
        }),
        input,
        step(`Next ${period}`, "next", board.last < day.today, { date: addDays(board.last, 1) }),
      ];
    },
  );
  const pages = () => Math.max(1, Math.ceil(board.players / PAGE));
  const drawPager = region(
    pager,
    pages,
    () =>
      Math.max(page, pages()) > 1 && [
        step("Previous page", "back", page > 1, { page: Math.min(page - 1, pages()) }),
        h("span", "quiet", `Page ${page} of ${pages()}`),
        step("Next page", "next", page < pages(), { page: page + 1 }),
      ],
  );
  const title = h("h2");

  /** @param {Wire.Leaderboard} latest */
  function show(latest) {
    board = latest;
    if (board.date > day.today) day = { ...day, today: board.date };
    const { distribution, you, par, players } = board;
    drawPicker();
    drawPager();
    fill(title, periodName(board));
    total.classList.toggle("live", board.last >= day.today);
    fill(total, count(players, "player"), par && ` · par ${par}`);
    fill(table, players ? standingsTable(board) : h("p", "empty", "No scores here yet."));
    fill(
      chart,
      Boolean(distribution?.length) &&
        card("How everybody did", distributionChart(distribution ?? [], you?.score, par)),
    );
    changed?.(board);
  }

  const asked = { ...which, date, period, offset: (page - 1) * PAGE, limit: PAGE };
  await followStandings(link, asked, show, refresh, until);
  const periods = segments("Period", PERIODS, period, (chosen) => turnTo({ period: chosen }));
  const view = h(
    "section",
    "card",
    h("div", "filters", periods, picker),
    h("div", "spread", title, total),
    table,
    pager,
  );
  return { view, chart, today: day.today };
}
