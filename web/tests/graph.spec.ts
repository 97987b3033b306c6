import { readFile } from 'node:fs/promises';

import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page, test } from '@playwright/test';

import { open, openExample, paste, picture, program, sentence } from './support/page';

const frame = (page: Page) => picture(page).getByRole('group');
const node = (page: Page, name: string | RegExp) => frame(page).getByRole('img', { name });
const count = (page: Page) => picture(page).locator('.graph-count');

async function box(locator: Locator) {
  await locator.evaluate(() => Promise.all(document.getAnimations().map((animation) => animation.finished)));
  const found = await locator.boundingBox();
  if (!found) throw new Error('it is not drawn');
  return found;
}

async function isInside(inner: Locator, outer: Locator) {
  const [a, b] = [await box(inner), await box(outer)];
  return a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;
}

async function saved(page: Page) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save as SVG' }).click();
  return readFile(await (await download).path(), 'utf8');
}

test.beforeEach(async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await open(page);
});

test('lights the edge that refuses a move, recolours in place, and selects on a click', async ({ page }) => {
  await expect(sentence(page)).toContainText('cannot move below');
  await expect(node(page, /^ds_write_b32/)).toHaveClass(/refused/);
  await expect(node(page, /^p_barrier.*blocks it/)).toHaveClass(/culprit/);
  await expect(frame(page).locator('.deciding-label')).toHaveText('release: shared');
  await expect(picture(page).getByRole('listitem')).toHaveText(['data', 'barrier']);
  await expect(frame(page).locator('.edge.data').first()).toHaveCSS('stroke-dasharray', 'none');
  await expect(frame(page).locator('.edge.barrier').first()).not.toHaveCSS('stroke-dasharray', 'none');
  expect((await new AxeBuilder({ page }).include('.graph').analyze()).violations).toEqual([]);

  const before = await box(node(page, /^ds_write_b32/).locator('.name'));
  await page.keyboard.press('Home');
  await expect(node(page, /^ds_write_b32/)).not.toHaveClass(/refused/);
  expect(await box(node(page, /^ds_write_b32/).locator('.name'))).toEqual(before);

  await node(page, /ds_read_b32/).click();
  await expect(node(page, /ds_read_b32/)).toHaveAttribute('aria-current', 'true');
  await expect(program(page).locator('.selected')).toContainText('ds_read_b32');
});

test('pans and zooms by mouse, keyboard and touch', async ({ page }) => {
  const label = node(page, /ds_read_b32/).locator('.name');
  const home = await box(label);
  const offset = async () => Math.round((await box(label)).y - home.y);
  const growth = async () => (await box(label)).width / home.width;
  const fit = async () => {
    await page.keyboard.press('0');
    await expect.poll(offset).toBe(0);
  };

  await page.mouse.move(home.x + 5, home.y + 5);
  await page.mouse.down();
  await page.mouse.move(home.x + 5, home.y - 55, { steps: 3 });
  await page.mouse.up();
  await expect.poll(offset).toBe(-60);
  await expect(frame(page).locator('[aria-current]'), 'a drag selects nothing').toHaveCount(0);
  await page.mouse.wheel(0, 30);
  await expect.poll(offset).toBe(-90);
  await fit();

  await page.keyboard.press('m');
  await page.keyboard.press('Shift+ArrowDown');
  await expect.poll(offset).toBe(-90);
  await page.keyboard.press('+');
  await expect.poll(growth).toBeGreaterThan(1.2);
  await fit();

  const touch = await page.context().newCDPSession(page);
  const fingers = (apart: number) => [-apart, apart].map((aside, id) => ({ id, x: home.x + aside, y: home.y }));
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(30) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(60) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect.poll(growth).toBeCloseTo(2, 0);
});

test('a big block shows a neighbourhood, which follows the decision and can be widened', async ({ page }) => {
  const chain = Array.from({ length: 150 }, (_, n) => `v${(n + 1) % 20} = v_add_f32 v${n % 20}, 1.0`);
  const hazard = (operation: string) => [`v30 = ${operation} v0`, 'v0 = v_mul_f32 v30, v30'];
  const lines = ['; gpu: navi31 wave: 64', ...hazard('v_rcp_f32'), ...chain, ...hazard('v_sqrt_f32'), 's_endpgm'];
  await paste(page, lines.join('\n'));
  await page.getByRole('button', { name: /^Hazards/ }).click();
  await page.keyboard.press('Home');
  await expect(count(page)).toHaveText('BB0 · 48 of 155');
  await expect(node(page, /v_rcp_f32/)).toHaveClass(/marked/);
  await expect(node(page, /Edges not shown/).first()).toBeAttached();

  await page.keyboard.press('End');
  await expect(node(page, /v_sqrt_f32/)).toHaveClass(/marked/);
  await expect.poll(() => isInside(node(page, /v_sqrt_f32/), frame(page))).toBe(true);

  await page.keyboard.press('>');
  await expect(count(page)).toHaveText('BB0 · 120 of 155');
  await page.getByRole('button', { name: 'Widen' }).click();
  await expect(count(page)).toHaveText('BB0 · 155 instructions');
  await page.keyboard.press('Home');
  await expect.poll(() => isInside(node(page, /v_rcp_f32/), frame(page))).toBe(true);
  expect(await isInside(node(page, /v_sqrt_f32/), frame(page))).toBe(false);
});

test('a pass’s own diagram has a tab while the step has one', async ({ page }) => {
  const tab = picture(page).getByRole('button', { name: 'Diagram' });
  await expect(tab).toHaveCount(0);
  await openExample(page, 'Ordered loads');
  await page.keyboard.press('End');
  await tab.click();
  await expect(node(page, /LOAD|Block/).first()).toBeVisible();

  await openExample(page, 'Filling the gaps');
  await picture(page).getByRole('button', { name: 'Window', exact: true }).click();
  await expect(tab).toHaveCount(0);
  const rows = picture(page).locator('.window-row');
  await expect(rows).toHaveCount(16);
  await expect(rows.filter({ hasText: /v_sqrt_f32.*Picked/ })).toHaveClass(/changed/);
  await page.keyboard.press('End');
  await expect(rows).toHaveCount(1);
});

test('groups are outlined and numbered', async ({ page }) => {
  await openExample(page, 'Ordered loads');
  await expect(program(page)).toContainText('LOAD');
  await page.keyboard.press('End');
  await picture(page).getByRole('button', { name: 'Dependency graph' }).click();
  const member = node(page, /LOAD.*Group \d+/).first();
  await expect(member.locator('.ring')).toBeAttached();
  await expect(member.locator('.member text')).toHaveText(/^\d+$/);
});

test('the saved file stands alone, and markup in it stays text', async ({ page }) => {
  await expect(node(page, /^p_barrier/)).toBeVisible();
  const plain = await saved(page);
  const markup = '<script>alert(1)</script>&"';
  await paste(page, `v0 = v_mov_b32 0\nv1 = v_add_f32 v0, v0 ${markup}\nv2 = v_mov_b32 v1`);
  await expect(node(page, markup)).toBeVisible();
  const marked = await saved(page);

  const view = async (svg: string) => {
    await page.route('**/saved.svg', (route) => route.fulfill({ body: svg, contentType: 'image/svg+xml' }));
    await page.goto('./saved.svg');
    await expect(page.locator('parsererror, script')).toHaveCount(0);
  };
  await view(marked);
  expect((await page.locator('title').allTextContents()).join()).toContain(markup);
  await view(plain);
  await expect(page.locator('.node')).toHaveCount(14);
  await expect(page.locator('.edge.deciding')).toHaveCSS('stroke', /^rgb\(/);
  await expect(page.locator('.key')).toHaveText(['data', 'barrier']);
  expect(plain).not.toMatch(/var\(|url\(|href/);
});
