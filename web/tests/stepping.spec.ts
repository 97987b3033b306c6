import { expect, type Locator, type Page, test } from '@playwright/test';

import { decision, file, open, passTab, paste, picture, position, program, sentence, stepUntil } from './support/page';

test.beforeEach(({ page }) => open(page));

const stride = (page: Page, name: string) => page.getByRole('group', { name: 'Step by' }).getByRole('button', { name });
const row = (page: Page, text: string) => program(page).locator('.row', { hasText: text });
const fold = (page: Page) => program(page).locator('.fold-row');
const box = async (element: Locator) => (await element.boundingBox()) ?? { x: NaN, y: NaN, width: NaN };
const width = async (pane: Locator) => Math.round((await box(pane)).width);

/** Goes to the wait for a load that is 60 instructions further up. */
async function distantWait(page: Page): Promise<void> {
  const between = Array.from({ length: 60 }, (_, n) => `v_mov_b32 v${10 + n}, 0`).join('\n');
  await paste(page, `; gpu: navi21\nglobal_load_dword v1, v0, s[0:1]\n${between}\nv_mul_f32 v3, v1, v1\ns_endpgm`);
  await passTab(page, 'Waits').click();
  await stepUntil(page, /Waits for/);
}

test('by scan, each step sums one up, and the choice survives a reload', async ({ page }) => {
  await stride(page, 'scan').click();
  await expect(sentence(page)).toContainText(/Whole scan.*The scan for .* Above, it ended/s);
  await page.keyboard.press('Home');
  await expect(page.getByText(/^scan 1 of \d+$/)).toBeVisible();
  await page.getByRole('button', { name: 'Next step' }).click();
  await expect(page.getByText(/^scan 2 of \d+$/)).toBeVisible();
  await expect(decision(page)).toContainText('How it ended');

  await page.reload();
  await expect(stride(page, 'scan')).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByText(/^scan 2 of \d+$/)).toBeVisible();
  await page.keyboard.press('ArrowLeft');
  await expect(page.getByText(/^scan 1 of \d+$/)).toBeVisible();
  await page.getByRole('button', { name: 'Play' }).click();
  await expect(page.getByText(/^scan [2-9] of \d+$/)).toBeVisible();
  await page.keyboard.press('Home');
  await page.getByRole('button', { name: 'Pause' }).click();

  await decision(page).getByRole('button', { name: /^Step through its \d+ decisions/ }).click();
  await expect(stride(page, 'decision')).toHaveAttribute('aria-pressed', 'true');
  await expect(sentence(page)).toContainText('scan: above');
});

test('z chooses the next stride, and a pass without scans does not offer them', async ({ page }) => {
  await page.keyboard.press('z');
  await page.keyboard.press('Home');
  await expect(position(page)).toHaveText(/^Step 4 of/);
  await page.keyboard.press('ArrowRight');
  await expect(sentence(page).locator('.badge.changed')).toBeVisible();
  await expect(position(page)).not.toHaveText(/^Step [45] of/);

  await page.keyboard.press('z');
  await expect(stride(page, 'scan')).toHaveAttribute('aria-pressed', 'true');
  await passTab(page, 'Waits').click();
  await expect(stride(page, 'scan')).toHaveCount(0);
  await expect(stride(page, 'decision')).toHaveAttribute('aria-pressed', 'true');
});

test('by block, each step says what the pass did there', async ({ page }) => {
  await paste(page, file('static/examples/matmul-tiled.log'));
  await passTab(page, 'Waits').click();
  await stride(page, 'block').click();
  await expect(sentence(page)).toContainText(/In BB4, the pass made \d+ decisions?\. In all it inserted \d+ instr/);
  await expect(program(page).locator('.row.changed').first()).toContainText(/s_wait.*inserted/);
  await page.keyboard.press('ArrowRight');
  await expect(sentence(page)).toContainText(/Whole block.*in BB(?!4,)\d+, the pass made/is);
});

test('a fold brings a load and its wait together, says what it holds, and opens in place', async ({ page }) => {
  await distantWait(page);
  await expect(row(page, 'global_load_dword')).toBeInViewport();
  await expect(row(page, 'v_mul_f32')).toBeInViewport();
  await expect(fold(page)).toHaveText('56 VALU instructions');
  const [arc, load] = [await box(program(page).locator('.arcs path')), await box(row(page, 'global_load_dword'))];
  expect(Math.abs(arc.y - load.y - 12)).toBeLessThan(4);

  const { y } = await box(fold(page));
  await fold(page).click();
  await expect(fold(page)).toHaveCount(0);
  expect((await box(row(page, 'v12,'))).y).toBe(y);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowRight');
  await expect(fold(page)).toHaveCount(1);
});

test('in a long scan, like rows are one row', async ({ page }) => {
  await paste(page, file('static/examples/matmul-tiled.log'));
  await stride(page, 'scan').click();
  await stepUntil(page, /moved \d\d+ instructions/);
  await expect(fold(page).filter({ hasText: /\d+ × moved/ }).first()).toBeInViewport();
  await expect(row(page, 'hiding its latency')).toBeInViewport();
});

test('the timeline folds with the listing, row for row', async ({ page }) => {
  await distantWait(page);
  await page.getByRole('button', { name: 'Timeline' }).click();
  const bar = picture(page).locator('.fold-row');
  await expect(bar).toContainText(/\d+ cycles, 0 stalled/);
  expect((await box(bar)).y).toBe((await box(fold(page))).y);
  expect((await box(picture(page).locator('.row.changed'))).y).toBe((await box(row(page, 's_waitcnt'))).y);
  await bar.click();
  await expect(fold(page)).toHaveCount(0);
});

test('the selection walks into a fold, and a drag crosses one', async ({ page }) => {
  await distantWait(page);
  await row(page, 'v11,').click();
  await expect(program(page).locator('.selected')).toContainText('v11,');
  await page.keyboard.press('ArrowDown');
  await expect(program(page).locator('.selected')).toContainText('v12,');
  await expect(fold(page)).toContainText('55 VALU instructions');

  await row(page, 'v12,').dragTo(row(page, 'v68,'));
  await expect(decision(page)).toContainText('Down by 56');
  expect(Math.abs((await box(program(page).locator('.landing'))).y - (await box(row(page, 'v69,'))).y)).toBeLessThan(3);
});

test('another pass shows its step together with the selection', async ({ page }) => {
  await distantWait(page);
  await row(page, 'v_mul_f32').click();
  await passTab(page, 'Delays').click();
  await passTab(page, 'Waits').click();
  await expect(position(page)).toHaveText(/^Step 1 of/);
  await expect(program(page).locator('.row.toned', { hasText: 'global_load_dword' })).toBeInViewport();
  await expect(program(page).locator('.selected')).toBeInViewport();
});

test('panes are resized by dragging and by key, and stay so', async ({ page }) => {
  const [before, step] = [await width(program(page)), await position(page).innerText()];
  const divider = page.getByRole('separator', { name: 'Width of the program' });
  const { x, y } = await box(divider);
  await page.mouse.move(x + 3, y + 200);
  await page.mouse.down();
  await page.mouse.move(x + 103, y + 200, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => Math.abs((await width(program(page))) - before - 100)).toBeLessThan(4);

  const side = await width(decision(page));
  await page.getByRole('separator', { name: 'Width of the decision' }).press('ArrowLeft');
  await expect.poll(() => width(decision(page))).toBeGreaterThan(side + 10);
  await expect(position(page)).toHaveText(step);

  const chosen = await width(program(page));
  await page.reload();
  await expect.poll(async () => Math.abs((await width(program(page))) - chosen)).toBeLessThan(2);
  await divider.press('Enter');
  await expect.poll(() => width(program(page))).toBe(before);
});

test('a divider dragged to the edge leaves each pane room for its tabs', async ({ page }) => {
  const { x, y } = await box(page.getByRole('separator', { name: 'Width of the program' }));
  await page.mouse.move(x + 3, y + 200);
  await page.mouse.down();
  for (const edge of [1279, 0]) {
    await page.mouse.move(edge, y + 200, { steps: 3 });
    await expect.poll(async () => Math.abs((await width((edge ? picture : program)(page))) - 310)).toBeLessThan(3);
    const overflows = await page.locator('.workbench :is(.pane-head, .graph-bar)').evaluateAll((bars) => bars.map((bar) => bar.scrollWidth - bar.clientWidth));
    expect(Math.max(...overflows)).toBe(0);
  }
});

test('the gutter grows with the line numbers, and the arcs stay clear of them', async ({ page }) => {
  await paste(page, `; gpu: navi21${'\n'.repeat(100_000)}global_load_dword v1, v0, s[0:1]\nv_mul_f32 v3, v1, v1\ns_endpgm`);
  await passTab(page, 'Waits').click();
  await stepUntil(page, /Waits for/);
  const digits = await row(page, 'global_load_dword').locator('.line').evaluate((line) => {
    const range = document.createRange();
    range.selectNodeContents(line);
    const { left, right } = range.getBoundingClientRect();
    return { left, right };
  });
  expect(digits.left).toBeGreaterThan(4);
  expect((await box(program(page).locator('.arcs path'))).x).toBeGreaterThan(digits.right);
});

test('each pane can have the whole width, and stepping goes on', async ({ page }) => {
  const whole = page.viewportSize()?.width;
  for (const [name, pane] of [['program', program], ['picture', picture], ['decision', decision]] as const) {
    await page.getByRole('button', { name: `Maximise the ${name}` }).click();
    await expect.poll(() => width(pane(page))).toBe(whole);
    const step = await position(page).innerText();
    await page.keyboard.press('ArrowRight');
    await expect(position(page)).not.toHaveText(step);
    await page.keyboard.press('Escape');
    for (const other of [program, picture, decision]) await expect(other(page)).toBeVisible();
  }
  await page.keyboard.press('P');
  await expect(decision(page)).toBeHidden();
  await page.keyboard.press('/');
  await expect(page.getByRole('searchbox', { name: 'Search' })).toBeFocused();
});

test('both halves of a pair are in view, and a row that is cut off is shown whole under the pointer', async ({ page }) => {
  const long = 'image_sample_d v[0:3], [v10, v11, v12, v13, v14, v15], s[16:23], s[32:35] dmask:0xf dim:SQ_RSRC_IMG_2D glc slc';
  await paste(page, `; gpu: navi31 wave: 32\nv_dual_fmac_f32 v100, v101, v102 :: v_dual_mul_f32 v111, v112, v113\n${long}\ns_endpgm`);
  await passTab(page, 'Waits').click();
  const isCut = (text: string) => row(page, text).locator('code, .halves > span').evaluateAll((parts) => parts.some((part) => part.scrollWidth > part.clientWidth));
  expect([await isCut('v_dual_mul_f32'), await isCut('image_sample_d')]).toEqual([false, true]);

  await row(page, 'image_sample_d').locator('code').hover();
  await expect(page.locator('#peek')).toContainText('slc');
  await expect(page.locator('#peek')).toBeInViewport({ ratio: 1 });
  await sentence(page).hover();
  await expect(page.locator('#peek')).toHaveCount(0);
});

test('a row names its source line where that changes', async ({ page }) => {
  const code = ['.loc 1 114 0', 'v_mov_b32 v1, 0', 'v_mov_b32 v2, 0', '.loc 1 120 0', 'v_mov_b32 v3, 0', 's_endpgm'];
  await paste(page, ['; gpu: navi21', '.file 1 "shaders/light.comp"', ...code].join('\n'));
  await passTab(page, 'Waits').click();
  await expect(row(page, 'light.comp')).toHaveText([/v1, 0light\.comp:114$/, /v3, 0light\.comp:120$/]);
  await expect(row(page, 'v2, 0').locator('code')).toHaveAttribute('title', /From light\.comp:114/);
});
