import { backoff, Refusal } from "./link.js";

const REFRESH_MS = 2000;

/**
 * Shows one page of a leaderboard, now and as it changes, through reconnections, `until` aborted.
 * Resolves after the first page, and rejects if that is refused.
 * @param {import("./link.js").Link} link
 * @param {{date?: string, period: string, league?: string, offset: number, limit: number}} page
 * @param {(board: Wire.Leaderboard) => void} show
 * @param {(refusal: Refusal) => void} ended Called if a later page is refused for good.
 * @param {AbortSignal} until
 */
export async function followStandings(link, page, show, ended, until) {
  let timer = 0;
  let failures = 0;

  async function load(/** @type {boolean | undefined} */ watch) {
    const { leaderboard } = await link.ask("leaderboard", { ...page, watch });
    if (!until.aborted) show(leaderboard);
  }

  function reload(/** @type {number} */ ms, /** @type {boolean} */ watch) {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      timer = 0;
      if (until.aborted || link.state !== "online") return;
      try {
        await load(watch || undefined);
        failures = 0;
      } catch (problem) {
        if (!(problem instanceof Refusal)) throw problem;
        if (problem.passing) reload(backoff(failures++), true);
        else if (!until.aborted) ended(problem);
      }
    }, ms);
  }

  await link.ready();
  until.throwIfAborted();
  until.addEventListener("abort", () => {
    if (link.state === "online") link.send({ type: "leaderboard", watch: false, limit: 1 });
  });
  await load(true);
  link.changed.on(() => link.state === "online" && reload(0, true), until);
  link.events.on((event) => {
    if (event.type === "error" && event.code === "forbidden") reload(0, true);
    if (event.type !== "leaderboard") return;
    const top = event.leaderboard;
    // Only the top page is pushed. For a later one, the push is the cue to ask again.
    if (page.offset === 0) show({ ...top, entries: top.entries.slice(0, page.limit) });
    else if (!timer) reload(REFRESH_MS, false);
  }, until);
}
