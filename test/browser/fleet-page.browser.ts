import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { renderFleetPage } from '../../reports/fleet/page.js';
import { HOSTILE, sampleFleet } from '../fleet/sample.js';
import { scratch } from '../support/command.js';
import { launchChromium } from './chromium.js';

const browser = await launchChromium();
afterAll(() => browser.close());

async function open(count, options = {}) {
  const folder = scratch();
  mkdirSync(join(folder, 'own'));
  writeFileSync(join(folder, 'own', 'driver-0003.html'), '<title>its own page</title>');
  writeFileSync(
    join(folder, 'fleet.html'),
    renderFleetPage(sampleFleet(count), ({ name }) => `own/${name}.html`),
  );
  const page = await browser.newPage({ offline: true, ...options });
  onTestFinished(() => page.close());
  const complaints = [];
  for (const event of ['console', 'pageerror', 'dialog']) page.on(event, (what) => complaints.push(String(what)));
  await page.goto(pathToFileURL(join(folder, 'fleet.html')).href);
  const shown = () => page.locator('#subjects tbody tr:not([hidden]) > th').allTextContents();
  return { page, shown, complaints };
}

it('filters and sorts 1,000 subjects', async () => {
  const { page, shown, complaints } = await open(1000);
  expect(await page.locator('#levels li').allTextContents()).toEqual(['CL3749', 'CL2250', 'error1']);
  expect(await shown()).toHaveLength(1000);
  await page.selectOption('[name=standing]', 'CL2');
  await page.selectOption('[name=column]', { label: 'TRY-005' });
  expect(await page.locator('output').textContent()).toBe('25 of 1000');
  await page.fill('[name=text]', 'DRIVER-00');
  expect(await shown()).toEqual(['driver-0005', 'driver-0045', 'driver-0085']);
  await page.selectOption('[name=column]', '');
  await page.click('thead :text-is("TRY-009")');
  expect((await shown()).slice(0, 4)).toEqual(['driver-0009', 'driver-0049', 'driver-0089', 'driver-0001']);
  await page.click('thead :text-is("TRY-009")');
  expect((await shown()).at(-1)).toBe('driver-0089');
  expect(complaints).toEqual([]);
});

it("shows an endpoint's text as text, and leads from a square to the subject's own page", async () => {
  const { page, complaints } = await open(5, { viewport: { width: 390, height: 800 } });
  expect(await page.locator('td.note').last().textContent()).toBe(HOSTILE);
  expect([await page.locator('img').count(), complaints]).toEqual([0, []]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await page.locator('tr:has-text("driver-0003") .f').last().click();
  await page.waitForURL(/own\/driver-0003\.html#TRY-003$/);
  expect(await page.title()).toBe('its own page');
});
