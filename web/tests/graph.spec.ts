import { readFile } from 'node:fs/promises';

import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page, test } from '@playwright/test';

import { open, openExample, passTab, paste, picture, program, sentence } from './support/page';

const frame = (page: Page) => picture(page).getByRole('group');
const node = (page: Page, name: string | RegExp) => frame(page).getByRole('img', { name });
const count = (page: Page) => picture(page).locator('.graph-count');

const mode = (page: Page, name: string) => picture(page).getByRole('button', { name, exact: true });
const names = (page: Page) => frame(page).locator('.node .name');

/** 1,200 instructions: a hazard at each end, and between them rounds of a load and arithmetic on it. */
async function openLongBlock(page: Page) {
  const hazard = (operation: string) => [`v30 = ${operation} v0`, 'v0 = v_mul_f32 v30, v30'];
  const round = ['v1 = buffer_load_dword s[0-3], v0, 0 offen', ...Array<string>(22).fill('v9 = v_add_f32 v9, 1.0'), ...Array<string>(37).fill('v0 = v_add_f32 v0, v1')];
  const rounds = Array.from({ length: 20 }, () => round).flat();
  await paste(page, ['; gpu: navi31 wave: 64', ...hazard('v_rcp_f32'), ...rounds, ...hazard('v_sqrt_f32'), 's_endpgm'].join('\n'));
  await passTab(page, 'Hazards').click();
  await page.keyboard.press('Home');
}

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

/** The letters of a node, which are 12 pixels at normal zoom, are not drawn much smaller. */
async function expectLegible(page: Page) {
  const name = names(page).first();
  expect((await box(name)).width / ((await name.textContent()) ?? '').length).toBeGreaterThan(12 * 0.6 * 0.75);
}

async function expectAllInView(page: Page) {
  for (const one of await frame(page).locator('.node').all()) expect(await isInside(one, frame(page))).toBe(true);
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
  await mode(page, 'Whole block').click();
  await expect(count(page)).toHaveText('BB0 · 14 instructions');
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

test('this decision shows only what bears on the step, all in view', async ({ page }) => {
  await expect(mode(page, 'This decision')).toHaveAttribute('aria-pressed', 'true');
  await expect(count(page)).toHaveText('BB0 · 8 of 14 instructions');
  await expect(frame(page).locator('.deciding-label')).toHaveText('release: shared');
  await expectAllInView(page);

  await openLongBlock(page);
  await page.keyboard.press('n');
  await expect(names(page)).toHaveText(['v_rcp v30', 's_waitcnt_depctr va_vdst(0)', 'v_mul v0']);
  await expect(frame(page).locator('.edge.wait:not(.deciding)')).toHaveCount(2);
  await page.getByRole('button', { name: 'Zoom in' }).click({ clickCount: 6 });
  await page.keyboard.press('n');
  await expect(names(page).first()).toHaveText('v_sqrt v30');
  await expectAllInView(page);
  await expectLegible(page);

  await node(page, /^v30 = v_sqrt_f32/).locator('.hidden-edges').first().click();
  await expect(names(page).first()).toHaveText(/v_add|v_mul/);
  await expect(node(page, /^v30 = v_sqrt_f32/)).toHaveAttribute('aria-current', 'true');
});

test('by scan or block, this decision draws the summary', async ({ page }) => {
  const stride = (name: string) => page.getByRole('group', { name: 'Step by' }).getByRole('button', { name });
  await stride('scan').click();
  await expect(node(page, /ends it above/)).toHaveClass(/culprit/);
  await expect(node(page, /hiding its latency/)).toHaveClass(/current/);
  await expect(frame(page).locator('.node.refused')).toHaveCount(0);

  await openLongBlock(page);
  await stride('block').click();
  await expect(node(page, /^s_waitcnt_depctr.*inserted/)).toHaveCount(2);
  await paste(page, '; gpu: navi21\nv1 = v_mov_b32 0\nv2 = v_mov_b32 v1\ns_endpgm');
  await passTab(page, 'ILP').click();
  await stride('block').click();
  await expect(picture(page).locator('.graph-caption')).toContainText('sums up the whole block');
  await expect(names(page).first()).toHaveText('v_mov v1');
});

test('a fold names each role that it holds', async ({ page }) => {
  await paste(page, ['; gpu: navi31 wave: 32', ...Array<string>(30).fill('v9 = v_add_f32 v9, 1.0'), 's_endpgm'].join('\n'));
  await passTab(page, 'ILP').click();
  await picture(page).getByRole('button', { name: 'Dependency graph' }).click();
  await mode(page, 'Whole block').click();
  for (const key of ['Home', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await expect(frame(page).locator('.fold.culprit .node-tag')).toHaveText(['inside: stalls it', 'inside: picked']);
});

test('the critical path has times, latencies, stalls and a bound, and survives a reload', async ({ page }) => {
  const side = Array<string>(22).fill('v9 = v_mov_b32 0');
  const lines = ['v1 = buffer_load_dword s[0-3], v0, 0 offen', ...side, 'v2 = v_rcp_f32 v1', 'v3 = v_mul_f32 v2, v2'];
  await paste(page, ['; gpu: navi21 wave: 32', 'BB0', 's0 = s_mov_b32 0', 'BB1', ...lines].join('\n'));
  await passTab(page, 'Waits').click();
  await program(page).getByText('v_rcp_f32').first().click();
  await picture(page).getByRole('button', { name: 'Dependency graph' }).click();
  await mode(page, 'Critical path').click();
  const caption = picture(page).locator('.graph-caption');
  await expect(caption).toContainText(/BB1 takes an estimated \d+ cycles, and its critical path 332\. Its lower bound is 332: no order with the same sequence of accesses is faster, and perhaps none is that fast/);
  await expect(frame(page).locator('.edge-label')).toHaveText(['320 cycles', '10 cycles']);
  await expect(frame(page).locator('.stall')).toHaveText(/^\d+ cycles with nothing to start$/);
  await expect(frame(page).locator('.cause')).toHaveText('for buffer_load v1');
  await expect(frame(page).locator('.tick').nth(1)).toHaveText('0');
  expect((await new AxeBuilder({ page }).include('.graph').analyze()).violations).toEqual([]);
  expect(await saved(page)).toContain('with nothing to start');

  await frame(page).locator('.band').click({ position: { x: 5, y: 5 } });
  await expect(node(page, /^s_waitcnt/)).toHaveAttribute('aria-current', 'true');
  await expect(async () => {
    await page.reload();
    await expect(caption).toContainText('BB1', { timeout: 3000 });
  }).toPass();
  await expect(mode(page, 'Critical path')).toHaveAttribute('aria-pressed', 'true');
});

test('on SSA the critical path says whose code it times', async ({ page }) => {
  await mode(page, 'Critical path').click();
  await expect(picture(page).locator('.graph-caption')).toContainText("Code in SSA form cannot be timed, so this is the compiler's hardware code");
  await node(page, /buffer_load_dword/).first().click();
  await expect(program(page).locator('.selected')).toContainText('buffer_load_dword');
});

for (const name of ['Critical path', 'Whole block']) {
  test(`${name}: a long block is folded and legible, and a step only lights it anew`, async ({ page }) => {
    await openLongBlock(page);
    await mode(page, name).click();
    await expect(count(page)).toHaveText(/^BB0 · 1,2\d\d instructions in \d{2,3} nodes$/);
    await expect(node(page, /v_rcp_f32/).first()).toHaveClass(/marked/);
    await expectLegible(page);
    const [first, pane] = [await box(frame(page).locator('svg > g')), await box(frame(page))];
    expect(first.width).toBeLessThanOrEqual(pane.width);

    await frame(page).locator('.edge').first().evaluate((edge) => {
      const drawn = edge.parentElement;
      if (drawn) new MutationObserver(() => { document.title = 'redrawn'; }).observe(drawn, { subtree: true, attributes: true, childList: true });
    });
    await page.keyboard.press('End');
    const last = frame(page).locator('.node.marked').last();
    await expect(last).toHaveAccessibleName(/v_mul_f32 v30/);
    await expect.poll(() => isInside(last, frame(page))).toBe(true);
    await expect(page).not.toHaveTitle('redrawn');

    await page.keyboard.press('Home');
    const [folded, fold] = [await names(page).count(), node(page, /^22 instructions, folded/).first()];
    await expect.poll(() => isInside(fold, frame(page))).toBe(true);
    await fold.click();
    await expect(names(page)).toHaveCount(folded + 21);
    await page.keyboard.press('<');
    await expect(names(page)).toHaveCount(folded);
  });
}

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
  await mode(page, 'Whole block').click();
  const member = node(page, /LOAD.*Group \d+/).first();
  await expect(member.locator('.ring')).toBeAttached();
  await expect(member.locator('.member text')).toHaveText(/^\d+$/);
});

test('the saved file stands alone, and markup in it stays text', async ({ page }) => {
  await mode(page, 'Whole block').click();
  await expect(count(page)).toHaveText('BB0 · 14 instructions');
  const plain = await saved(page);
  const markup = '<script>alert(1)</script>&"';
  await paste(page, `v0 = v_mov_b32 0\nv1 = v_add_f32 v0, v0 ${markup}\nv2 = v_mov_b32 v1`);
  await passTab(page, 'Waits').click();
  await mode(page, 'Whole block').click();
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
