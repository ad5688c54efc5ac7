import { link } from "../../session/site.js";
import { field, form, segments, select, submit } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { fill, h } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { GAMES, RACKS, SIDES } from "../sizes.js";

/** @param {number[]} values @param {number} chosen */
const numbers = (values, chosen) =>
  select(
    values.map((n) => [n, String(n)]),
    chosen,
  );

/** What was last saved, since a room tells only the limit and the puzzle that came of it. */
let saved = { code: "", limit: "", scramble: "", letters: "" };

/** The host's form for the game, its size, its times and a chosen puzzle. @param {Wire.Room} room */
export function askOptions(room) {
  let { game } = room;
  const width = numbers(SIDES, room.tiles ? 4 : room.width);
  const height = numbers(SIDES, room.tiles ? 4 : room.height);
  const tiles = numbers(RACKS, room.tiles ?? 15);
  const scramble = h("textarea", {
    rows: 2,
    placeholder: "4 1 2/7 5 3/8 6 0",
    spellcheck: "false",
  });
  const letters = h("input", {
    placeholder: "8 to 30 letters",
    autocomplete: "off",
    spellcheck: "false",
  });
  const limit = select(
    [
      ["", "Automatic"],
      ...[1, 2, 3, 5, 10, 20, 60].map(
        (n) => /** @type {[number, string]} */ ([n * 60_000, count(n, "minute")]),
      ),
    ],
    "",
  );
  const countdown = select(
    [0, 3, 5, 10].map((n) => [n * 1000, n ? count(n, "second") : "None"]),
    room.countdown_ms,
  );
  if (saved.code === room.code) {
    [limit.value, scramble.value, letters.value] = [saved.limit, saved.scramble, saved.letters];
  }
  const [size, chosen] = [h("div", "pair"), h("div")];

  function draw() {
    const slide = game === "slide";
    fill(size, slide ? [field("Width", width), field("Height", height)] : field("Tiles", tiles));
    fill(
      chosen,
      slide
        ? field("Your own scramble (optional)", scramble)
        : field("Your own letters (optional)", letters),
    );
  }

  function puzzle() {
    if (game === "weave")
      return letters.value.trim() ? { letters: letters.value } : { tiles: Number(tiles.value) };
    if (scramble.value.trim()) return { scramble: scramble.value };
    return { width: Number(width.value), height: Number(height.value) };
  }

  async function save() {
    const times = {
      limit_ms: Number(limit.value) || undefined,
      countdown_ms: Number(countdown.value),
    };
    await link.ask("configure", { game, ...puzzle(), ...times });
    saved = {
      code: room.code,
      limit: limit.value,
      scramble: scramble.value,
      letters: letters.value,
    };
    dialog.close();
  }

  const games = segments("Game", GAMES, game, (value) => {
    game = value;
    draw();
  });
  draw();
  const dialog = openDialog(
    "Room options",
    form(
      save,
      games,
      size,
      h("div", "pair", field("Time limit", limit), field("Countdown", countdown)),
      chosen,
      h(
        "small",
        "quiet",
        "A puzzle of your own sets the size. It has no bots, and sets no records.",
      ),
      submit("Save", "primary large"),
    ),
  );
}
