import { recall, remember } from "../session/device.js";

export const chosenTheme = () => recall("theme", "auto");

/** @param {string} theme `light`, `dark`, or `auto` to follow the device. */
export function applyTheme(theme) {
  if (theme !== chosenTheme()) remember("theme", theme);
  document.documentElement.dataset.theme = theme;
}
