import { link } from "../../session/site.js";
import { button, card } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addDays, dayName } from "../../ui/format.js";

const MONTHS_AT_ONCE = 6;

/** A calendar of every daily so far, the latest month first. @type {import("../../router.js").Screen} */
export async function show() {
  const { day } = await link.ask("day");
  const played = link.player ? (await link.ask("history")).history.days : [];
  const scores = new Map(played.map(({ date, score }) => [date, score]));
  const months = h("div", "months");
  const earlier = button("Earlier months", addMonths);
  let next = day.today;

  function addMonths() {
    for (let added = 0; added < MONTHS_AT_ONCE && next >= day.first; added++) {
      const first = `${next.slice(0, 8)}01`;
      months.append(month(first, day, scores));
      next = addDays(first, -1);
    }
    earlier.hidden = next < day.first;
  }
  addMonths();
  const intro = h(
    "p",
    "quiet",
    "Play any past day, unranked. The days you were ranked on show your score.",
  );
  return {
    title: "Archive",
    view: h(
      "div",
      "page",
      h("div", "", h("h1", "", "Archive"), intro),
      months,
      h("div", "", earlier),
    ),
  };
}

/** @param {string} first @param {Wire.Day} day @param {Map<string, number>} scores */
function month(first, day, scores) {
  const dates = Array.from({ length: 31 }, (_, at) => addDays(first, at));
  const cells = dates
    .filter((date) => date.startsWith(first.slice(0, 8)))
    .map((date) => {
      const [numeral, score] = [Number(date.slice(8)), scores.get(date)];
      if (date < day.first || date > day.today) return h("span", "quiet", numeral);
      const traits = {
        href: date === day.today ? "#/daily" : `#/daily/${date}`,
        class: score ? "played" : null,
        "aria-current": date === day.today && "date",
      };
      const spoken = h("i", "unseen", ` ${dayName(date, { month: "long" })}`, score && ", scored ");
      return h("a", traits, numeral, spoken, score && h("small", "", score));
    });
  const weekdays = [..."MTWTFSS"].map((initial) => h("b", { "aria-hidden": "true" }, initial));
  const starts = { class: "calendar", "--starts": new Date(first).getUTCDay() || 7 };
  return card(
    dayName(first, { month: "long", year: "numeric" }),
    h("div", starts, weekdays, cells),
  );
}
