// Uses the cookbook's site as a reader would, from `file://` and with no network.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const site = new URL("../../target/book/", import.meta.url);
const screenshots = new URL("../../target/book-screenshots/", import.meta.url);
const pages = readdirSync(site).filter((name) => name.endsWith(".html"));
const PHONE = { width: 360, height: 740 };

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});
after(() => browser.close());

/**
 * Opens a page, and fails if the visit logs an error or asks for anything outside the site.
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: import("playwright-core").Page) => Promise<void>} use
 */
async function visit(name, options, use) {
  const viewport = { width: 1280, height: 800 };
  const context = await browser.newContext({ viewport, offline: true, ...options });
  const page = await context.newPage();
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith(site.href) || problems.push(request.url()));
  await page.goto(new URL(name, site).href);
  await use(page);
  await context.close();
  assert.deepEqual(problems, []);
}

/** @param {import("playwright-core").Page} page @param {string} name */
const shoot = (page, name) => page.screenshot({ path: fileURLToPath(new URL(`${name}.png`, screenshots)) });

/** @param {import("playwright-core").Page} page */
const unfold = (page) => page.$$eval("details", (all) => all.forEach((it) => (it.open = true)));

test("the index leads to every page, and its badge is the sum of theirs", () =>
  visit("index.html", {}, async (page) => {
    const links = await page.$$eval(".card a", (all) => all.map((it) => it.getAttribute("href")));
    assert.deepEqual([...links, "index.html"].sort(), pages.toSorted());
    const [whole, ...each] = await page.locator(".badge").allTextContents();
    assert.match(whole, /^\d+ plays, \d+ steps, all passing$/);
    assert.equal(parseInt(whole), each.reduce((sum, text) => sum + (parseInt(text) || 0), 0));
    await shoot(page, "index");
  }));

test("search finds a declaration, leads to its line, and is still there on the way back", () =>
  visit("index.html", {}, async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.type("lucky cylinder");
    assert.equal(await page.locator("#results .title").first().textContent(), "LuckyCylinder");
    assert.ok(await page.locator("#cards").isHidden());
    await page.keyboard.press("Enter");
    await page.waitForURL(/prices\.html#/);
    assert.equal(await page.locator(":target").textContent(), "effect LuckyCylinder");
    await page.goBack();
    assert.equal(await page.inputValue("#search"), "lucky cylinder");
    await page.fill("#search", "<img src=x>");
    assert.equal(await page.textContent("#found"), "Nothing matches.");
    await page.fill("#search", "");
    assert.ok(await page.locator("#cards").isVisible());
  }));

test("a page's search box finds comments, rows and plays", () =>
  visit("damage.html", {}, async (page) => {
    await page.fill("[name=q]", "STUN");
    await page.keyboard.press("Enter");
    await page.waitForSelector("#results li");
    const kinds = await page.locator("#results .label").allTextContents();
    for (const kind of ["page", "tag", "effect", "row", "play"]) assert.ok(kinds.includes(kind), kind);
    await shoot(page, "search");
  }));

test("a row leads to its play, and a name in the play to its declaration", () =>
  visit("damage.html", {}, async (page) => {
    await shoot(page, "page");
    await page.locator(".rows > li", { hasText: "Soak" }).locator(".shown a").first().click();
    const play = page.locator(".play:target");
    assert.match(await play.locator("h3").innerText(), /^A bubble takes what it can/);
    assert.ok(await play.locator(".steps").isHidden());
    await play.locator("summary").click();
    assert.match(await play.locator(".steps").innerText(), /Drain Barrier/);
    const points = await play.locator(".chart title").allTextContents();
    assert.ok(points.some((text) => text.startsWith("priest.Life = 255 ")), points.join());
    await shoot(page, "play");
    await play.locator(".listing a", { hasText: "Bubble" }).first().click();
    assert.equal(await page.locator(":target").textContent(), "effect Bubble");
  }));

test("every link arrives, and no id is used twice", () =>
  visit("index.html", {}, async (page) => {
    const places = new Set();
    const links = await page.$eval("#entries", (data) =>
      JSON.parse(data.textContent).map((entry) => new URL(entry.address, location.href).href));
    for (const name of pages) {
      await page.goto(new URL(name, site).href);
      const ids = await page.$$eval("[id]", (all) => all.map((it) => it.id));
      assert.equal(new Set(ids).size, ids.length, name);
      for (const place of [name, ...ids.map((id) => `${name}#${id}`)]) places.add(new URL(place, site).href);
      links.push(...(await page.$$eval("a", (all) => all.map((it) => it.href))));
    }
    assert.ok(links.length > 1000);
    assert.deepEqual(links.filter((link) => !places.has(link)), []);
  }));

test("no page scrolls sideways on a phone, even unfolded", () =>
  visit("index.html", { viewport: PHONE }, async (page) => {
    for (const name of pages) {
      await page.goto(new URL(name, site).href);
      await unfold(page);
      const tooWide = await page.$$eval("html, .panel", (all) => all.filter((it) => it.scrollWidth > it.clientWidth).length);
      assert.equal(tooWide, 0, name);
      if (name === "damage.html") await page.locator(".charts").nth(2).scrollIntoViewIfNeeded();
      if (["index.html", "damage.html", "prices.html"].includes(name)) await shoot(page, `phone-${name.slice(0, -5)}`);
    }
  }));

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`in the ${colorScheme} scheme the page is ${colorScheme}, and all text has a contrast of 4.5`, () =>
    visit("procs.html", { colorScheme }, async (page) => {
      await unfold(page);
      const { paper, worst } = await page.evaluate(() => {
        const parts = (colour) => colour.match(/[\d.]+/g).map(Number);
        const linear = (part) => (part <= 10 ? part / 3294 : ((part / 255 + 0.055) / 1.055) ** 2.4);
        const light = (colour) => [0.2126, 0.7152, 0.0722].reduce((sum, share, at) => sum + share * linear(parts(colour)[at]), 0);
        const behind = (element) => {
          const colour = getComputedStyle(element).backgroundColor;
          return parts(colour)[3] === 0 ? behind(element.parentElement) : light(colour);
        };
        const contrasts = [...document.querySelectorAll("body *")].filter((it) => it.textContent).map((it) => {
          const pair = [light(getComputedStyle(it).color) + 0.05, behind(it) + 0.05];
          return Math.max(...pair) / Math.min(...pair);
        });
        return { paper: behind(document.body), worst: Math.min(...contrasts) };
      });
      assert.equal(paper < 0.1 ? "dark" : "light", colorScheme);
      assert.ok(worst >= 4.5, `the worst contrast is ${worst}`);
      await page.locator(".histogram").first().scrollIntoViewIfNeeded();
      await shoot(page, colorScheme);
    }));
}
