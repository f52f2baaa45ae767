// The index's search. It is a classic script, as browsers do not load modules from `file://`.

/**
 * @typedef {object} Entry
 * @property {string} kind
 * @property {string} name
 * @property {string} text
 * @property {string} page
 * @property {string} address
 */

(() => {
  "use strict";

  const MOST_RESULTS = 100;

  /** @param {string} id */
  function element(id) {
    const found = document.getElementById(id);
    if (!found) throw new Error(`The index has no #${id}.`);
    return found;
  }

  /**
   * Text without its case and accents.
   * @param {string} text
   */
  function plain(text) {
    return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  }

  const box = /** @type {HTMLInputElement} */ (element("search"));
  const results = element("results");
  const entries = /** @type {Entry[]} */ (JSON.parse(element("entries").textContent));
  const prepared = entries.map((entry) => ({
    entry,
    name: plain(entry.name),
    all: plain([entry.kind, entry.name, entry.text, entry.page].join(" ")),
  }));

  /**
   * The entries that hold every word, with those that are named so first.
   * @param {string[]} words
   */
  function find(words) {
    /** @param {string} name */
    const score = (name) =>
      Number(name === words.join(" ") || name === words.join("")) * 4 +
      Number(words.some((word) => name.startsWith(word))) +
      words.filter((word) => name.includes(word)).length / words.length;
    return prepared
      .filter(({ all }) => words.every((word) => all.includes(word)))
      .map(({ entry, name }) => ({ entry, score: score(name) }))
      .sort((one, other) => other.score - one.score)
      .map(({ entry }) => entry);
  }

  /**
   * @param {string} className
   * @param {string} text
   */
  function span(className, text) {
    return Object.assign(document.createElement("span"), { className, textContent: text });
  }

  /** @param {Entry} entry */
  function result(entry) {
    const link = Object.assign(document.createElement("a"), { href: entry.address });
    link.append(
      span("label", entry.kind),
      span("title", entry.name),
      span("where", entry.page),
      span("about", entry.text),
    );
    const item = document.createElement("li");
    item.append(link);
    return item;
  }

  /** @param {number} count */
  function describe(count) {
    if (count === 0) return "Nothing matches.";
    if (count > MOST_RESULTS) return `The first ${MOST_RESULTS} of ${count} matches`;
    return count === 1 ? "1 match" : `${count} matches`;
  }

  function show() {
    const words = plain(box.value).split(/\s+/).filter(Boolean);
    const found = words.length > 0 ? find(words) : [];
    results.replaceChildren(...found.slice(0, MOST_RESULTS).map(result));
    results.hidden = found.length === 0;
    element("cards").hidden = words.length > 0;
    element("found").textContent = words.length > 0 ? describe(found.length) : "";
  }

  box.addEventListener("input", () => {
    show();
    // The way back from a result should lead to the same search.
    const query = box.value ? `?${new URLSearchParams({ q: box.value })}` : "?";
    history.replaceState(null, "", query);
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) results.querySelector("a")?.click();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== box) {
      event.preventDefault();
      box.focus();
    }
  });

  box.value = new URLSearchParams(location.search).get("q") ?? "";
  show();
  if (box.value) box.focus();
})();
