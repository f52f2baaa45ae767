// The pages: their links, their layout on a desktop and a phone, and their use by keyboard.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, PHONE, SITES, follow, go, isShown, shoot, texts, unfold, visit } from "./browser.js";

/** @typedef {import("./browser.js").Page} Page */

/** @param {string} site */
const pagesOf = (site) => readdirSync(new URL(site, SITES)).filter((name) => name.endsWith(".html"));

/** @param {string} site @param {string} name */
const read = (site, name) => readFileSync(new URL(`${site}/${name}`, SITES), "utf8");

/**
 * Whether the place that the address names is on the screen, with nothing over its top.
 * @param {Page} page
 */
const targetIsInView = (page) =>
  page.$eval(":target", (target) => {
    const { left, top } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(left + 20, top + 3));
  });

test("the index leads to every page, and its badge is the sum of theirs", () =>
  visit("cookbook/index.html", {}, async (page) => {
    const links = await page.$$eval(".card a", (all) => all.map((it) => it.getAttribute("href")));
    assert.deepEqual([...links, "index.html"].sort(), pagesOf("cookbook").sort());
    const [whole] = await texts(page, ".opening .badge");
    const each = await texts(page, ".card:has(.badges a) .badge");
    assert.match(whole, /^\d+ plays, \d+ steps, all passing$/);
    assert.equal(parseInt(whole), each.reduce((sum, text) => sum + parseInt(text), 0));
    await shoot(page, "index");
  }));

test("a requirement leads to its play, and a name in the play to its declaration", () =>
  visit("cookbook/damage.html", {}, async (page) => {
    await shoot(page, "page");
    await follow(page, () => page.click(".rows ::-p-text(A bubble takes what it can)"));
    assert.match((await texts(page, ":target h3"))[0], /^A bubble takes what it can/);
    assert.ok(!(await isShown(page, ":target .steps")));
    await page.click(":target summary");
    assert.ok(await isShown(page, ":target .steps"));
    const values = await texts(page, ":target .values");
    assert.ok(values.some((text) => /^priest 300 → .*255/.test(text)), values.join());
    await shoot(page, "play");
    await follow(page, () => page.click(":target .listing a[href^=damage]::-p-text(Bubble)"));
    assert.deepEqual(await texts(page, ":target"), ["effect Bubble"]);
  }));

test("a declaration leads to the plays and the rules that use it", () =>
  visit("delve/index.html?q=goblin", {}, async (page) => {
    await follow(page, () => page.click("#results a"));
    await page.click(":target + .uses summary");
    await shoot(page, "uses");
    assert.ok((await texts(page, ":target + .uses code")).includes("make Goblin"));
    const plays = await page.$$eval(":target + .uses h4:first-of-type + .shown a", (all) => all.map((it) => it.href));
    assert.equal(plays.length, 6);
    for (const play of plays) {
      await go(page, play);
      assert.match((await texts(page, ":target .listing"))[0], /make \w+ Goblin/);
    }
  }));

test("a catalog's address leads on to the lines of its parts and plays", async () => {
  for (const [anchor, home] of [["heroes-ledger-4", "heroes.html"], ["wealth-play-3.row", "wealth-play.html"]]) {
    await visit("delve/index.html", {}, async (page) => {
      await page.evaluate((address) => location.assign(address), `delve.html#${anchor}`);
      await page.waitForSelector(`[id="${anchor}"]:target`);
      assert.equal(await page.evaluate(() => location.href), new URL(`delve/${home}#${anchor}`, SITES).href);
    });
  }
});

for (const site of ["cookbook", "delve"]) {
  test(`in ${site} every link arrives, and no id is used twice`, () =>
    visit(`${site}/index.html`, {}, async (page) => {
      const places = new Set();
      /** @type {{ address: string }[]} */
      const entries = JSON.parse((await texts(page, "#entries"))[0]);
      const links = entries.map((entry) => entry.address);
      for (const name of pagesOf(site)) {
        const { ids, addresses } = await page.evaluate((text) => {
          const parsed = new DOMParser().parseFromString(text, "text/html");
          const all = (/** @type {string} */ key) => [...parsed.querySelectorAll(`body [${key}]`)].map((it) => it.getAttribute(key) ?? "");
          return { ids: all("id"), addresses: all("href") };
        }, read(site, name));
        assert.equal(new Set(ids).size, ids.length, name);
        for (const place of [name, ...ids.map((id) => `${name}#${id}`)]) places.add(place);
        links.push(...addresses.map((address) => (address.startsWith("#") ? name + address : address)));
      }
      assert.ok(links.length > 1000);
      assert.deepEqual(links.filter((link) => !places.has(link)), []);
    }));

  test(`in ${site} no page scrolls sideways on a phone, even unfolded`, () =>
    visit(`${site}/index.html`, { viewport: PHONE }, async (page) => {
      await shoot(page, `phone-${site}`);
      for (const name of pagesOf(site)) {
        // To swap the body is several times quicker than to go to each page.
        const tooWide = await page.evaluate((text) => {
          document.body = new DOMParser().parseFromString(text, "text/html").body;
          for (const details of document.querySelectorAll("details")) details.open = true;
          return [...document.querySelectorAll("html, .panel")].filter((it) => it.scrollWidth > it.clientWidth).length;
        }, read(site, name));
        assert.equal(tooWide, 0, name);
      }
    }));
}

test("a phone has the contents under a button, and they close once used", () =>
  visit("delve/monsters.html", { viewport: PHONE }, async (page) => {
    assert.ok(!(await isShown(page, "#contents")));
    await page.click(".bar button");
    await shoot(page, "phone-contents");
    await page.click("#contents ::-p-text(Goblin)");
    assert.deepEqual(await texts(page, ":target"), ["archetype Goblin like Beast"]);
    assert.ok(!(await isShown(page, "#contents")));
  }));

test("a chart prints its values, and equal lines do not hide each other", () =>
  visit("cookbook/projectiles-play.html", { viewport: PHONE }, async (page) => {
    await unfold(page);
    const lines = await page.$$eval(".chart", (charts) =>
      charts.flatMap((chart) => [...chart.querySelectorAll("path")].slice(1).map((path) => {
        const first = /** @type {SVGPathElement} */ (chart.querySelector("path"));
        const lastStep = (/** @type {Element} */ line) => line.getAttribute("d")?.split("H").at(-1);
        const isClear = path.getBoundingClientRect().top > first.getBoundingClientRect().bottom;
        return { isEqual: lastStep(path) === lastStep(first), isClear };
      })));
    assert.ok(lines.some((line) => line.isEqual));
    assert.ok(lines.every((line) => line.isClear));
    assert.ok(await isShown(page, ".chart .values"));
    await page.$eval(".chart:has(div + div)", (chart) => chart.scrollIntoView());
    await shoot(page, "phone-chart");
  }));

for (const [device, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`on a ${device} no kind of anchor hides under the bar`, () =>
    visit("delve/index.html", { viewport }, async (page) => {
      for (const [name, selector] of [["monsters", "#rules"], ["monsters", ".noted"], ["monsters-play", ".rows > li"], ["monsters-play", ".play"]]) {
        await go(page, `delve/${name}.html`);
        await page.$eval(selector, (it) => (location.hash = it.id));
        assert.ok(await page.evaluate(() => scrollY > 0), selector);
        assert.ok(await targetIsInView(page), selector);
      }
    }));

  test(`on a ${device} a line number of four digits fits its margin`, () =>
    visit("long/long.html#long-ledger-1000", { viewport }, async (page) => {
      const sizeOf = (/** @type {number} */ line) => page.$eval(`#long-ledger-${line} .at`, (it) => [it.scrollWidth, it.scrollHeight]);
      assert.deepEqual(await sizeOf(1000), await sizeOf(1));
      assert.ok(await targetIsInView(page));
      await shoot(page, `${device}-long`);
    }));
}

test("the keyboard reaches a line's link, and what uses a declaration", () =>
  visit("delve/monsters.html#rules", {}, async (page) => {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.waitForSelector("#monsters-ledger-1:target");
    for (let stop = 0; stop < 5 && !(await page.$("summary:focus")); stop++) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.ok(await isShown(page, ".uses > div"));
  }));

for (const scheme of /** @type {const} */ (["light", "dark"])) {
  test(`in the ${scheme} scheme the pages are ${scheme}, and all text has a contrast of 4.5`, () =>
    visit("delve/index.html", { scheme }, async (page) => {
      for (const name of ["index.html?q=chance", "procs.html", "procs-play.html"]) {
        await go(page, `cookbook/${name}`);
        await unfold(page);
        const { paper, worst } = await page.evaluate(contrast);
        assert.equal(paper < 0.1 ? "dark" : "light", scheme);
        assert.ok(worst >= 4.5, `the worst contrast in ${name} is ${worst}`);
      }
      await page.$eval(".histogram", (figure) => figure.scrollIntoView());
      await shoot(page, scheme);
    }));
}

/** Runs in the page: the luminance of its background, and the lowest WCAG contrast of any text. */
function contrast() {
  /** @param {string} colour */
  const parts = (colour) => (colour.match(/[\d.]+/g) ?? []).map(Number);
  /** @param {number} part */
  const linear = (part) => (part <= 10 ? part / 3294 : ((part / 255 + 0.055) / 1.055) ** 2.4);
  /** @param {string} colour */
  const light = (colour) => [0.2126, 0.7152, 0.0722].reduce((sum, share, at) => sum + share * linear(parts(colour)[at]), 0);
  /** @type {(element: Element) => number} */
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return parts(colour)[3] === 0 && element.parentElement ? behind(element.parentElement) : light(colour);
  };
  const contrasts = [...document.querySelectorAll("body *")].filter((it) => it.textContent).map((it) => {
    const pair = [light(getComputedStyle(it).color) + 0.05, behind(it) + 0.05];
    return Math.max(...pair) / Math.min(...pair);
  });
  return { paper: behind(document.body), worst: Math.min(...contrasts) };
}

test("a sheet is a table that sorts and searches, and a name leads to its row", () =>
  visit("cookbook/bestiary-play.html", {}, async (page) => {
    await follow(page, () => page.click(".listing a::-p-text(BogToad)"));
    assert.deepEqual(await texts(page, "tr:target :is(th, code)"), ["3", "Amphibian", "BogToad", "MeetBogToad"]);
    assert.ok(await targetIsInView(page));
    const numbers = async () => (await texts(page, ".sheet tbody tr:not([hidden]) th")).join(" ");
    await page.click(".sheet button::-p-text(Health)");
    assert.equal(await numbers(), "4 2 3 5 7 6");
    await page.click(".sheet button::-p-text(Health)");
    assert.equal(await numbers(), "7 5 3 2 4 6");
    await page.type("#filter", "FEN fire");
    assert.equal(await numbers(), "2");
    await shoot(page, "sheet");
  }));
