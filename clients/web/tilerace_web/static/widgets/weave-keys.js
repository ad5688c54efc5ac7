import { isForGame, isOnControl } from "../ui/dom.js";

/** @type {Record<string, [across: number, down: number]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/**
 * What a key does on a Weave board, if anything.
 * @param {KeyboardEvent} event @param {import("../games/weaver.js").Weaver} weaver
 * @returns {import("./weave-board.js").Act | undefined}
 */
export function actOfKey(event, weaver) {
  if (!isForGame(event)) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key === "y" || (key === "z" && event.shiftKey)) return () => weaver.redo();
    if (key === "z") return () => weaver.undo();
    if (key === "a") return () => weaver.select(() => true);
    return;
  }
  if (/^[a-z]$/.test(key)) return () => weaver.type(key);
  if (key in ARROWS) return () => weaver[event.shiftKey ? "shift" : "step"](...ARROWS[key]);
  if (key === "backspace") return () => weaver.backspace();
  if (key === "delete") return () => weaver.erase();
  if (key === "escape") return () => weaver.deselect();
  if (isOnControl(event)) return;
  if (key === " ") return () => void (weaver.down = !weaver.down);
  const { cursor } = weaver;
  if (key !== "enter" || cursor === null) return;
  return () => {
    weaver.tap(cursor);
    weaver.point(cursor);
  };
}
