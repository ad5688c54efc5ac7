import { link } from "../session/site.js";
import { field, form, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";

/** @param {() => void} saved */
export function nameForm(saved, autofocus = false) {
  const value = link.player?.name;
  const input = h("input", {
    value,
    required: true,
    autocomplete: "nickname",
    dir: "auto",
    autofocus,
  });
  input.onfocus = () => input.select();
  async function save() {
    await link.signIn();
    const { player } = await link.ask("rename", { name: input.value });
    input.value = player.name;
    link.renamed(player);
    saved();
  }
  return form(save, h("div", "inline", field("Your name", input), submit("Save", "primary")));
}

export function askName() {
  const dialog = openDialog(
    "What should we call you?",
    nameForm(() => dialog.close(), true),
  );
}
