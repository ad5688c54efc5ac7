import { h } from "./dom.js";

/** Throws a handful of tiles in the air. With reduced motion, the style sheet hides them. */
export function celebrate() {
  const pieces = Array.from({ length: 44 }, () =>
    h("i", {
      "--hue": Math.random() * 360,
      "--across": `${Math.random() * 100 - 50}vw`,
      "--up": `${-15 - Math.random() * 45}vh`,
      "--spin": `${Math.random() * 4 - 2}turn`,
    }),
  );
  const burst = h("div", { class: "confetti", "aria-hidden": "true" }, pieces);
  document.body.append(burst);
  setTimeout(() => burst.remove(), 1800);
}
