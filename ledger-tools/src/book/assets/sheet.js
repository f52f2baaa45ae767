// Sorts and searches the table of a sheet.

(() => {
  "use strict";

  const body = /** @type {HTMLTableSectionElement} */ (document.querySelector(".sheet tbody"));
  const headings = [...document.querySelectorAll(".sheet thead th")];
  const rows = [...body.rows];

  const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));
  const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase());
  filter.addEventListener("input", () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    rows.forEach((row, index) => {
      row.hidden = !words.every((word) => texts[index]?.includes(word));
    });
  });

  /**
   * A cell's number, or NaN. Three digits after a comma are taken for thousands.
   * @param {string} text
   */
  const number = (text) => Number.parseFloat(text.replace(/\s|(?<=^-?[1-9][\d,]*),(?=\d{3}(?!\d))/g, "").replace(",", "."));
  const collator = new Intl.Collator(undefined, { numeric: true });

  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      const keyed = rows.map((row) => {
        const text = row.cells[column]?.textContent?.trim() ?? "";
        const value = number(text);
        // Numbers come before words, and empty cells last, in either direction.
        return { row, text, value, rank: Number(Number.isNaN(value)) + Number(text === "") };
      });
      keyed.sort((a, b) => a.rank - b.rank || sign * (a.value - b.value || collator.compare(a.text, b.text)));
      for (const { row } of keyed) body.append(row);
    });
  });
})();
