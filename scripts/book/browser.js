// Opens the sites that `scripts/check-book` builds as a reader would, from `file://` and with no network.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {"light" | "dark"} Scheme */

export const SITES = new URL("../../target/book-sites/", import.meta.url);
export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 740 };

const name = process.env.BOOK_BROWSER === "firefox" ? "firefox" : "chrome";
const screenshots = new URL(`../../target/book-screenshots/${name}/`, import.meta.url);

/** @param {Scheme} scheme */
function launch(scheme) {
  const isLight = Number(scheme === "light");
  if (name === "firefox") {
    const extraPrefsFirefox = {
      "layout.css.prefers-color-scheme.content-override": isLight,
      "network.dns.disabled": true,
      "network.proxy.type": 0,
    };
    return puppeteer.launch({ browser: name, executablePath: process.env.FIREFOX, extraPrefsFirefox, timeout: 0 });
  }
  const args = [
    `--blink-settings=preferredColorScheme=${isLight}`,
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-component-update",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  return puppeteer.launch({ executablePath: process.env.CHROMIUM, args, timeout: 0 });
}

/**
 * Firefox takes its colour scheme at the start, so each scheme has a browser.
 * @type {Partial<Record<Scheme, import("puppeteer-core").Browser>>}
 */
const browsers = {};
after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

/**
 * Opens a page, and fails if the visit logs an error or asks for anything outside the sites.
 * @param {string} address
 * @param {{ viewport?: typeof DESKTOP, scheme?: Scheme }} options
 * @param {(page: Page) => Promise<void>} use
 */
export async function visit(address, { viewport = DESKTOP, scheme = "light" }, use) {
  const page = await (browsers[scheme] ??= await launch(scheme)).newPage();
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
  try {
    await page.setViewport(viewport);
    await go(page, address);
    await use(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(problems, []);
}

/** @param {Page} page @param {string} address */
export const go = (page, address) => page.goto(new URL(address, SITES).href);

/**
 * Does something that leads to another page, and waits for that page.
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 */
export const follow = (page, action) => Promise.all([page.waitForNavigation(), action()]);

/** @param {Page} page @param {string} selector */
export const texts = (page, selector) => page.$$eval(selector, (all) => all.map((it) => it.textContent.trim()));

/** @param {Page} page @param {string} selector */
export const isShown = (page, selector) => page.$eval(selector, (it) => it.checkVisibility());

/** @param {Page} page */
export const unfold = (page) => page.$$eval("details", (all) => all.forEach((it) => (it.open = true)));

/** @param {Page} page @param {string} title */
export function shoot(page, title) {
  mkdirSync(screenshots, { recursive: true });
  return page.screenshot({ path: `${fileURLToPath(screenshots)}${title}.png` });
}
