import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { renderBadge } from '../../reports/badge.js';
import { renderHtml } from '../../reports/html.js';
import { renderJunit } from '../../reports/junit.js';
import { cappedRun, hostileRun, table } from '../reports/sample-run.js';
import { launchChromium } from './chromium.js';

const folder = mkdtempSync(join(tmpdir(), 'mhs-run-page-'));
const file = join(folder, 'report.html');
const browser = await launchChromium();

afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const pageOf = ({ report, outcomes }) => renderHtml(report, { table, outcomes });

async function open(html, options = {}) {
  writeFileSync(file, html);
  const page = await browser.newPage({ offline: true, ...options });
  onTestFinished(() => page.close());
  const seen = { requests: [], complaints: [] };
  page.on('request', (request) => seen.requests.push(request.url()));
  page.on('console', (message) => seen.complaints.push(message.text()));
  await page.goto(pathToFileURL(file).href);
  return { page, seen };
}

const shownTests = (page) => page.locator('.test:visible > summary code').allTextContents();
const choose = (page, name) => page.getByRole('radio', { name }).check();
const unfold = (page) => page.$$eval('details', (all) => all.map((details) => details.setAttribute('open', '')));

it('loads nothing but itself, and its policy admits its style', async () => {
  const { page, seen } = await open(pageOf(cappedRun()));
  expect(await page.$eval('.ladder', (ladder) => getComputedStyle(ladder).display)).toBe('grid');
  expect(seen).toEqual({ requests: [pathToFileURL(file).href], complaints: [] });
});

it('filters by verdict, level and kind together', async () => {
  const { page } = await open(pageOf(cappedRun()));
  expect(await shownTests(page)).toHaveLength(8);
  await choose(page, /^pass/);
  expect(await shownTests(page)).toEqual(['ADPT-005', 'PROTO-013', 'OP-013', 'SAFE-014', 'EVID-010']);
  await choose(page, /^optional/);
  expect(await shownTests(page)).toEqual(['OP-013']);
  await choose(page, /^CL0/);
  expect(await shownTests(page)).toEqual([]);
  await choose(page, /^All/);
  expect(await shownTests(page)).toEqual(['CAP-016']);
});

it('leads from a cap to its test, even one that a filter hides', async () => {
  const { page } = await open(pageOf(cappedRun()));
  await choose(page, /^fail/);
  await page.getByRole('link', { name: 'SAFE-011' }).click();
  expect(await shownTests(page)).toEqual(['OP-003', 'SAFE-011']);
});

it('unfolds a request and its reply', async () => {
  const { page } = await open(pageOf(cappedRun()));
  const reply = page.getByText('"state_revision_after": 5');
  expect(await reply.isVisible()).toBe(false);
  await page.locator('.exchange summary').first().click();
  expect(await reply.isVisible()).toBe(true);
});

it.each([
  ['light', { paper: 'bright', ink: 'dark' }],
  ['dark', { paper: 'dark', ink: 'bright' }],
])('follows the %s scheme', async (colorScheme, expected) => {
  const { page } = await open(pageOf(cappedRun()), { colorScheme });
  const shade = (colour) => (Number(colour.match(/\d+/)[0]) > 128 ? 'bright' : 'dark');
  const [paper, ink] = await page.$eval('body', (body) => {
    const { backgroundColor, color } = getComputedStyle(body);
    return [backgroundColor, color];
  });
  expect({ paper: shade(paper), ink: shade(ink) }).toEqual(expected);
});

it.each([cappedRun, hostileRun])('needs no sideways scrolling on a phone (%#)', async (run) => {
  const { page } = await open(pageOf(run()), { viewport: { width: 320, height: 640 } });
  await unfold(page);
  for (const box of ['html', '.list']) {
    expect(await page.$eval(box, (element) => element.scrollWidth - element.clientWidth)).toBe(0);
  }
});

it("shows an endpoint's markup as text, even with no policy to stop it", async () => {
  const { page } = await open(pageOf(hostileRun()), { bypassCSP: true });
  await unfold(page);
  expect(await page.locator('script, img').count()).toBe(0);
  expect(await page.evaluate(() => 'hacked' in window)).toBe(false);
  expect(await page.locator('.subject').innerText()).toContain('<script>window.hacked=1</script>');
});

it('has a policy that would stop a script', async () => {
  const { page } = await open(pageOf(cappedRun()).replace('<main>', '<main><script>window.hacked=1</script>'));
  expect(await page.evaluate(() => 'hacked' in window)).toBe(false);
});

it('writes JUnit and a badge that an XML parser reads', async () => {
  const { report, outcomes } = hostileRun();
  const { page } = await open('');
  const count = (xml, selector) =>
    page.evaluate(
      ([text, wanted]) => new DOMParser().parseFromString(text, 'text/xml').querySelectorAll(wanted).length,
      [xml, selector],
    );
  expect(await count(renderJunit(report, outcomes), 'testcase')).toBe(8);
  for (const xml of [renderJunit(report, outcomes), renderBadge(report)]) {
    expect(await count(xml, 'parsererror, script, img')).toBe(0);
  }
});
