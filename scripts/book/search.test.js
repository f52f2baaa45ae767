// The search, given the kind of words that a designer types. A model wrote the queries.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, follow, isShown, shoot, texts, visit } from "./browser.js";

/** The pages that the answers were chosen from. A later page may well hold a better one. */
const JUDGED = `auras cards casting coins crowd_control damage damage_over_time death dice encounters equipment healing
  items_and_levels party prices procs projectiles stacking stats stone_cutting summons traders traders_mod turns`.split(/\s+/);

/** Each query, and what must be among its first five results from those pages. */
const ANSWERS = {
  shield: ["TowerShield", "Abundance"],
  "shield?": ["TowerShield", "Abundance"],
  sheild: ["TowerShield"],
  barriers: ["Barrier", "Bubble"],
  "price changes": ["Prices"],
  "cost ether": ["Starfall", "BlackCandle"],
  "how do I make a spell free?": ["Free"],
  "how do I make a rite free?": ["StarsAligned"],
  "discounts that stack": ["Bookkeeping"],
  "life steal": ["Bloodthirst"],
  lifesteal: ["Bloodthirst"],
  armor: ["Armour"],
  STUNNED: ["Stun"],
  "critical hits": ["KillerInstinct"],
  "cooldown reset": ["Rampage"],
  "interrupt a cast": ["Counterspell"],
  "heal over time": ["Renewal"],
  "cheat death": ["GuardianAngel"],
  "pity timer": ["Oyster"],
  "level up": ["Learning"],
  "reflect damage": ["Spikes"],
  "revive an ally": ["Rekindle"],
  "immune to stuns": ["Unstoppable"],
  luckycylinder: ["LuckyCylinder"],
  haymak: ["Haymaker"],
};

/**
 * The titles of what a query finds.
 * @param {import("./browser.js").Page} page
 * @param {string} query
 */
async function search(page, query) {
  await page.$eval("input", (box, value) => Object.assign(box, { value }).dispatchEvent(new Event("input")), query);
  return texts(page, "#results .title");
}

/**
 * The same, from the judged pages of the cookbook alone.
 * @param {import("./browser.js").Page} page
 * @param {string} query
 */
async function searchJudged(page, query) {
  const titles = await search(page, query);
  const addresses = await page.$$eval("#results a", (all) => all.map((it) => it.getAttribute("href") ?? ""));
  return titles.filter((_, at) => JUDGED.includes(addresses[at].replace(/(-play)?\.html.*/, "")));
}

test("the answer is among the first five results", () =>
  visit("cookbook/index.html", {}, async (page) => {
    const missed = [];
    for (const [query, answers] of Object.entries(ANSWERS)) {
      const first = (await searchJudged(page, query)).slice(0, 5);
      if (!answers.every((answer) => first.includes(answer))) missed.push({ query, first });
    }
    assert.deepEqual(missed, []);
  }));

test("a page's title does not make its entries match", () =>
  visit("cookbook/index.html", {}, async (page) => {
    assert.ok(!(await search(page, "shield")).includes("Hew"));
    await shoot(page, "search");
    assert.ok((await search(page, "axe")).includes("Hew"));
  }));

test("a name finds itself, the rules and plays that use it, and no longer word", () =>
  visit("delve/index.html", { viewport: PHONE }, async (page) => {
    const [improving] = await search(page, "improves");
    const [first, ...others] = await search(page, "imp");
    assert.equal(first, "Imp");
    assert.deepEqual(others.sort(), ["Depths", "Three attacks leave their marks"]);
    assert.ok(improving && !others.includes(improving));
    assert.ok((await texts(page, "#results .quote")).includes("make Imp"));
    await shoot(page, "phone-search");
  }));

test("it says when only some of the words are found, or none", () =>
  visit("cookbook/index.html", {}, async (page) => {
    assert.equal((await searchJudged(page, "taunt zeppelin"))[0], "Goaded");
    assert.match((await texts(page, "#found"))[0], /^Nothing has all of these words/);
    for (const query of ["zeppelin", "?!", "<img src=zz>"]) {
      await search(page, query);
      assert.deepEqual(await texts(page, "#found"), ["Nothing matches."], query);
    }
    await search(page, "");
    assert.ok(await isShown(page, "#cards"));
  }));

test("a requirement's result leads to the requirement and its plays", () =>
  visit("cookbook/index.html?q=bubble+soaks", {}, async (page) => {
    await follow(page, () => page.click("#results ::-p-text(requirement)"));
    assert.deepEqual(await texts(page, ":target .wording"), ["A bubble soaks 60 damage, but not poison"]);
    assert.equal((await texts(page, ":target .shown a")).length, 2);
    await shoot(page, "requirement");
  }));

test("/ and Enter lead from any page to a declaration, and the way back has the same search", () =>
  visit("cookbook/damage.html", {}, async (page) => {
    await page.keyboard.type("/lucky");
    await follow(page, () => page.keyboard.press("Enter"));
    await page.keyboard.press("End");
    await page.keyboard.type(" cylinder");
    assert.ok(!(await isShown(page, "#cards")));
    await follow(page, () => page.keyboard.press("Enter"));
    assert.deepEqual(await texts(page, ":target"), ["effect LuckyCylinder"]);
    await page.evaluate(() => history.back());
    await page.waitForSelector("#results li");
    assert.equal(await page.$eval("input", (box) => box.value), "lucky cylinder");
  }));
