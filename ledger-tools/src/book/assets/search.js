// The index's search. It is a classic script, as browsers do not load modules from `file://`.

/**
 * @typedef {object} Entry
 * @property {string} kind
 * @property {string} name Of a declaration or a page.
 * @property {string} sentence A requirement's wording or a play's title.
 * @property {string} comment
 * @property {string} body A declaration's lines, or the names that a requirement or play uses, one a line.
 * @property {string} required The requirements that list a declaration, one a line.
 * @property {string} page
 * @property {string} address
 */

/**
 * @typedef {object} Match
 * @property {Entry} entry
 * @property {number} words How many of the query's words it has.
 * @property {number} score
 * @property {string[]} terms Its own words that matched.
 */

(() => {
  "use strict";

  const MOST_RESULTS = 100;
  /** What a word counts for in each field. */
  const WEIGHTS = { name: 4, comment: 2, sentence: 1.5, body: 1, required: 0.5, kind: 0.2 };
  /** The words that a question is made of. They are ignored unless there are no others. */
  const FILLERS = new Set(
    `a about an and are at be by can do does for from how i if in is it its make my of on or s that the
     there this to up what when where which who why with`.split(/\s+/),
  );
  /** A run of letters or digits. In scripts without spaces, each character is a word. */
  const WORD = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])[\p{L}\p{M}])+|\p{N}+/gu;

  /** @param {string} id */
  function element(id) {
    const found = document.getElementById(id);
    if (!found) throw new Error(`The index has no #${id}.`);
    return found;
  }

  /**
   * A text's words without their case and accents. `TowerShield` is two.
   * @param {string} text
   * @returns {string[]}
   */
  function wordsOf(text) {
    const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
    return spaced.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().match(WORD) ?? [];
  }

  /**
   * The same for an English word, its plural, and its forms in -ed and -ing.
   * @param {string} word
   */
  function stem(word) {
    const singular = word.replace(/(..)ie[sd]$/, "$1y").replace(/(.[^su])s$/, "$1");
    const verb = /^(.*[aeiouy].*?)(?:ing|(?<!e)ed)$/.exec(singular)?.[1] ?? "";
    if (/^[^aeiou][aeiou][^aeiouwxy]$/.test(verb)) return `${verb}e`;
    const root = verb.length > 2 ? verb.replace(/(..)([^lsfz])\2$/, "$1$2") : singular;
    // A short word keeps its e, or "rate" would be "rat".
    return root.replace(/(.{4}|x)e$/, "$1");
  }

  /** @param {string} text */
  const stemsOf = (text) => wordsOf(text).map(stem);

  const entries = /** @type {Entry[]} */ (JSON.parse(element("entries").textContent));
  const index = new MiniSearch({
    fields: Object.keys(WEIGHTS),
    // A name is also found as one word.
    tokenize: (text, field) => [...wordsOf(text), ...(field === "name" ? [wordsOf(text).join("")] : [])],
    processTerm: stem,
    searchOptions: { boost: WEIGHTS, tokenize: (word) => [word] },
  });
  index.addAll(entries.map((entry, id) => ({ ...entry, id })));

  /**
   * The entries that have a word. Only if none has is it taken for unfinished, and then for misspelt.
   * @param {string} word
   */
  function having(word) {
    /** @type {SearchOptions[]} */
    const ways = [{}, word.length > 3 ? { prefix: true } : { prefix: true, fields: ["name"] }];
    if (word.length > 4) ways.push({ fuzzy: 1 }, { tokenize: swaps });
    return ways.map((way) => index.search(word, way)).find((hits) => hits.length > 0) ?? [];
  }

  /**
   * A word with each two neighbouring letters swapped.
   * @param {string} word
   */
  function swaps(word) {
    return [...word.slice(1)].map((letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2));
  }

  /**
   * A word that matches nothing, such as "lifesteal", as two that the content has.
   * @param {string} word
   */
  function parted(word) {
    const halves = [...word].map((_, at) => [word.slice(0, at), word.slice(at)]);
    const isKnown = (/** @type {string} */ half) => half.length > 2 && index.search(half).length > 0;
    return (having(word).length === 0 && halves.find((pair) => pair.every(isKnown))) || [word];
  }

  /** @param {string} query */
  function meaningful(query) {
    const all = wordsOf(query);
    const words = all.filter((word) => !FILLERS.has(word));
    return [...new Set((words.length > 0 ? words : all).flatMap(parted))];
  }

  /**
   * What is named as the query, then a page whose title it holds, then what has more of its words, then the better match.
   * @param {string} query
   */
  function find(query) {
    const words = meaningful(query);
    /** @type {Map<number, Match>} */
    const matches = new Map();
    for (const hits of words.map(having)) {
      // The library weighs a word's rarity field by field, so a common word wins wherever it is a name.
      const rarity = Math.log(1 + entries.length / hits.length) ** 2 / hits[0]?.score;
      for (const { id, score, terms } of hits) {
        const old = matches.get(id) ?? { entry: entries[id], words: 0, score: 0, terms: [] };
        matches.set(id, { ...old, words: old.words + 1, score: old.score + score * rarity, terms: [...old.terms, ...terms] });
      }
    }
    const [phrase, stems] = [stemsOf(query).join(" "), words.map(stem)];
    const ranked = [...matches.values()].map((match) => {
      const { kind, name, comment, sentence, body, page } = match.entry;
      const lines = [comment, sentence, ...body.split("\n")];
      const together = words.length > 1 && lines.some((line) => ` ${stemsOf(line).join(" ")} `.includes(` ${phrase} `));
      // Its page's title only tells apart entries that match in their own words.
      const onTopic = stemsOf(page).some((word) => stems.includes(word));
      const score = match.score * (together ? 2 : 1) * (onTopic ? 1.2 : 1);
      const isTopic = kind === "page" && stemsOf(name).every((word) => stems.includes(word));
      return { ...match, score, named: stemsOf(name).join(" ") === phrase ? 2 : Number(isTopic) };
    });
    const sort = () => ranked.sort((one, other) => other.named - one.named || other.words - one.words || other.score - one.score);
    // Many catalogs may each declare a `Life`, and would crowd out all else.
    const seen = new Set();
    for (const match of sort()) {
      const key = [match.entry.kind, match.entry.name, match.entry.sentence].join();
      if (seen.has(key)) Object.assign(match, { named: 0, score: match.score / 4 });
      seen.add(key);
    }
    return sort();
  }

  /**
   * The line that shows why it matched, if the rest of the result does not.
   * @param {Match} match
   */
  function quote({ entry, terms }) {
    const shown = [...stemsOf(`${entry.name} ${entry.sentence} ${entry.comment}`), stem(wordsOf(entry.name).join(""))];
    const unseen = terms.filter((term) => !shown.includes(term));
    /** @param {string} line */
    const worth = (line) => unseen.filter((term) => stemsOf(line).includes(term)).length;
    return `${entry.body}\n${entry.required}`.split("\n").reduce((best, line) => (worth(line) > worth(best) ? line : best), "").trim();
  }

  /** @param {Match} match */
  function result(match) {
    const { kind, name, sentence, comment, page, address } = match.entry;
    const parts = { label: kind, title: name || sentence, where: page, about: comment, quote: quote(match) };
    const link = Object.assign(document.createElement("a"), { href: address });
    for (const [className, textContent] of Object.entries(parts)) {
      link.append(Object.assign(document.createElement("span"), { className, textContent }));
    }
    const item = document.createElement("li");
    item.append(link);
    return item;
  }

  /**
   * @param {Match[]} found
   * @param {number} words How many the query has.
   */
  function describe(found, words) {
    if (found.length === 0) return "Nothing matches.";
    /** @param {number} count */
    const matches = (count) => (count === 1 ? "1 match" : `${count} matches`);
    const whole = found.filter((match) => match.words === words).length;
    const cut = found.length > MOST_RESULTS ? ` The first ${MOST_RESULTS} are shown.` : "";
    if (whole === 0) return `Nothing has all of these words. ${matches(found.length)} for some of them.${cut}`;
    const partial = whole < found.length ? `, and ${found.length - whole} more for some of the words` : "";
    return `${matches(whole)}${partial}.${cut}`;
  }

  const box = /** @type {HTMLInputElement} */ (element("search"));
  const results = element("results");

  function show() {
    const query = box.value.trim();
    const found = find(query);
    results.replaceChildren(...found.slice(0, MOST_RESULTS).map(result));
    results.hidden = found.length === 0;
    element("cards").hidden = query !== "";
    element("found").textContent = query ? describe(found, meaningful(query).length) : "";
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

  box.value = new URLSearchParams(location.search).get("q") ?? "";
  show();
  if (box.value) box.focus();
})();
