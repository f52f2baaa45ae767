import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const require = createRequire(import.meta.url);
const read = (path) => readFile(require.resolve(path), "utf8");
const { grammars } = require("../package.json").contributes;

await oniguruma.loadWASM(await readFile(require.resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) =>
    JSON.parse(await read(`../${grammars.find((grammar) => grammar.scopeName === scope).path}`)),
});
const catalog = await registry.loadGrammar("source.ledger-catalog");
const play = await registry.loadGrammar("source.ledger-play");

/** The line, with each coloured piece written as `kind(text)`. */
function coloured(grammar, line, above = textmate.INITIAL) {
  const pieces = grammar.tokenizeLine(line, above).tokens.map((token) => {
    const text = line.slice(token.startIndex, token.endIndex);
    return token.scopes.length > 1 ? `${token.scopes.at(-1).split(".")[0]}(${text})` : text;
  });
  return pieces.join("").trim();
}

for (const [grammar, line, expected] of [
  [catalog, "effect Brûlé # hot", "storage(effect) entity(Brûlé) comment(# hot)"],
  [catalog, "pool 魔力 max 1_000 whole", "storage(pool) entity(魔力) keyword(max) constant(1_000) keyword(whole)"],
  [catalog, "  cooldown 1.5s shared Global", "keyword(cooldown) constant(1.5s) keyword(shared) Global"],
  [catalog, "  cooldown + 3 ticks", "cooldown keyword(+) constant(3 ticks)"],
  [catalog, "  heal -max(a.max, 5%)", "keyword(heal) keyword(-)support(max)(apunctuation(.)variable(max), constant(5%))"],
  [catalog, "  deal whole to target", "keyword(deal) whole keyword(to) variable(target)"],
  [catalog, "  has G259 éto Nûto", "keyword(has) G259 éto Nûto"],
  [catalog, "  let x = make Imp", "keyword(let) x keyword(=) keyword(make) Imp"],
  [catalog, "pile Grip holding Blade worn", "storage(pile) entity(Grip) keyword(holding) Blade keyword(worn)"],
  [catalog, "    move thing into Deck at top", "keyword(move) variable(thing) keyword(into) Deck keyword(at) keyword(top)"],
  [catalog, "  move + 1", "move keyword(+) constant(1)"],
  [catalog, "space 2 hexes", "storage(space) constant(2) storage(hexes)"],
  [catalog, "  range distance(a, b)", "keyword(range) support(distance)(a, b)"],
  [catalog, "  deal x as same Fire", "keyword(deal) x keyword(as same) Fire"],
  [catalog, "  together + 1", "together keyword(+) constant(1)"],
  [catalog, '  text "a \\"#1\\"" # c', 'keyword(text) string("a \\"#1\\"") comment(# c)'],
  [catalog, "  label + 1", "label keyword(+) constant(1)"],
  [play, '  expect a.text shows "\\"#"', 'keyword(expect) apunctuation(.)variable(text) keyword(shows) string("\\"#")'],
  [catalog, 'rows "a.csv" where {Kind} = "x"', 'storage(rows) string("a.csv") keyword(where) variable({Kind}) keyword(=) string("x")'],
  [catalog, "  effect {Item # or 1}Buff", "storage(  effect) variable({Item # or 1})Buff"],
  [play, "  advance until now > 1s up to 2s", "keyword(advance until) variable(now) keyword(>) constant(1s) keyword(up) keyword(to) constant(2s)"],
  [play, "  advance until", "keyword(advance) until"],
  [play, "  try act a Jab", "keyword(try act) a Jab"],
  [play, "  expect asks a among b", "keyword(expect) keyword(asks) a keyword(among) b"],
  [play, 'play R1 "A # title" over 9 seeds', 'storage(play) R1 string("A # title") keyword(over) constant(9) keyword(seeds)'],
  [play, "catalog my rules.ledger", "storage(catalog) string(my rules.ledger)"],
  [play, "  expect done", "keyword(expect) keyword(done)"],
  [play, "  expect x from a run: if 1 # c", "keyword(expect) x keyword(from a run):string( if 1 )comment(# c)"],
]) {
  test(line, () => assert.equal(coloured(grammar, line), expected));
}

test("where a line goes on, its first word is no keyword", () => {
  const above = catalog.tokenizeLine("  deal (1 + # why", textmate.INITIAL).ruleStack;
  assert.equal(coloured(catalog, "    range) to x", above), "range) keyword(to) x");
  assert.equal(coloured(catalog, "effect E", above), "storage(effect) entity(E)");
});

test("each line of the parser's sample starts with a keyword, and leaves nothing open", async () => {
  for (const [grammar, name] of [[catalog, "whole.ledger"], [play, "whole.play"]]) {
    let above = textmate.INITIAL;
    for (const line of (await read(`../../../ledger-codegen/tests/syntax/${name}`)).split("\n")) {
      if (above.depth === 1 && /^\s*[a-z]/.test(line)) {
        assert.match(coloured(grammar, line), /^(keyword|storage)\(/);
      }
      above = grammar.tokenizeLine(line, above).ruleStack;
      assert.ok(line !== "" || above.depth === 1, "a blank line is inside something");
    }
  }
});
