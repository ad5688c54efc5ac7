import { button } from "./controls.js";
import { h } from "./dom.js";

/** Opens a modal sheet, which removes itself when closed. @param {string} title @param {import("./dom.js").Child[]} children */
export function openDialog(title, ...children) {
  const close = button("Close", () => dialog.close(), { kind: "bare", icon: "close" });
  const dialog = h(
    "dialog",
    { "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    h("div", "spread", h("h2", "", title), close),
    h("div", "stack", ...children),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} title @param {import("./dom.js").Child} text @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(title, text, yes, no = "Cancel", kind = "danger") {
  const actions = h(
    "div",
    "row end",
    button(no, () => dialog.close()),
    button(yes, () => dialog.close("yes"), { kind }),
  );
  const dialog = openDialog(title, h("p", "", text), actions);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}
