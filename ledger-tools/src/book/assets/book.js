// What every page does. It is a classic script, as browsers do not load modules from `file://`.

(() => {
  "use strict";

  // A catalog's address also leads to the lines of its parts and plays, which are on other pages.
  const elsewhere = /** @type {Record<string, string>} */ (JSON.parse(document.querySelector("main")?.dataset.elsewhere ?? "{}"));
  for (const [label, address] of Object.entries(elsewhere)) {
    if (location.hash.replace(/-\d+(\.\w+)?$/, "") === `#${encodeURI(label)}`) location.replace(address + location.hash);
  }

  const box = /** @type {HTMLInputElement} */ (document.querySelector("input[type=search]"));
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !(event.target instanceof HTMLInputElement) && !event.metaKey) {
      event.preventDefault();
      box.focus();
    }
  });

  // On a narrow screen the contents would stay over the place that they lead to.
  const contents = document.getElementById("contents");
  contents?.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("a")) contents.togglePopover(false);
  });
})();
