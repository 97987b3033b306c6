// Every control shows the state that the page is in, and every step and selection belongs to one run.
import { expect, type Page, test } from '@playwright/test';

import { choose, copyLink, decision, file, open, openExample, passTab, paste, picture, position, program, sentence, settled } from './support/page';

const selected = (page: Page) => program(page).locator('.row.selected');
const row = (page: Page, text: string) => program(page).locator('.row', { hasText: text });
const blockPicker = (page: Page) => page.getByRole('combobox', { name: 'Block' });
const LOOPS = `; gpu: navi21\n${[1, 2, 3].map((n) => `.L${n}:\nds_read_b32 v1, v0\n${'v_mov_b32 v2, v1\n'.repeat(60)}s_cbranch_scc0 .L${n}\n`).join('')}s_endpgm\n`;

test.beforeEach(({ page }) => open(page));

test('a pass that was asked for stays in the run, and in its links, until it is taken out', async ({ page }) => {
  // Without the "After RA" dump, the ILP scheduler is not among the usual passes.
  const log = file('static/examples/matmul-tiled.log');
  await paste(page, `; gpu: navi31\n${log.slice(log.lastIndexOf('After lowering'))}`);
  await passTab(page, 'ILP').click();
  await expect(passTab(page, 'ILP')).toContainText('moved');
  await expect(passTab(page, 'ILP')).toBeFocused();
  await passTab(page, 'Waits').click();
  await expect(position(page)).toHaveText(/^Step 1 of/);
  await page.keyboard.press('n');
  const wait = program(page).locator('.row.changed').first();
  const instruction = await wait.locator('code').innerText();
  await wait.click();
  await expect(selected(page)).toContainText(instruction);
  await expect(passTab(page, 'ILP')).toContainText('moved');

  await page.goto(await copyLink(page));
  await page.reload();
  await expect(selected(page)).toContainText(instruction);
  await page.getByRole('button', { name: 'Take “ILP scheduler” out of the run' }).click();
  await expect(passTab(page, 'ILP')).toContainText('not run');
  await expect(selected(page)).toHaveCount(0);
});

test('a switch keeps a pasted instruction selected, and lets go of one that a pass made', async ({ page }) => {
  await paste(page, '; gpu: navi31 wave: 32\nv_rcp_f32 v1, v0\nv_mul_f32 v2, v1, v3\ns_endpgm\n');
  await passTab(page, 'Delays').click();
  await row(page, 's_waitcnt_depctr').click();
  await expect(selected(page)).toHaveCount(1);
  await choose(page, 'Force all waits', 'on');
  await expect(row(page, 's_waitcnt_depctr')).toHaveCount(3);
  await expect(selected(page)).toHaveCount(0);

  await row(page, 'v_mul_f32').click();
  await expect(selected(page)).toHaveCount(1);
  await choose(page, 'Force all waits', 'off');
  await expect(row(page, 's_waitcnt_depctr')).toHaveCount(1);
  await expect(selected(page)).toContainText('v_mul_f32');
  await expect(page.locator('#switches-button')).toHaveText('Switches');
});

test('the block picker names the block on screen, and obeys every choice', async ({ page }) => {
  await paste(page, LOOPS);
  for (const round of [1, 2]) {
    await blockPicker(page).focus();
    await blockPicker(page).selectOption('2');
    await expect(row(page, '.L3').first(), `round ${round}`).toBeInViewport();
    await expect(blockPicker(page)).toHaveValue('2');
    const step = await position(page).innerText();
    await page.keyboard.press('ArrowRight');
    await expect(position(page)).not.toHaveText(step);
    await page.keyboard.press('ArrowLeft');
    await expect(position(page)).toHaveText(step);
    await program(page).locator('.rows').evaluate((rows) => rows.scrollTo(0, 0));
    await expect(blockPicker(page)).toHaveValue('0');
  }
});

test('Show follows the filter, whoever changes it', async ({ page }) => {
  const show = page.getByRole('combobox', { name: 'Show' });
  await show.selectOption({ index: 1 });
  await passTab(page, 'Waits').click();
  await expect(show).toHaveValue('');
  await page.keyboard.press('f');
  await expect(show.locator('option:checked')).toContainText('Changes');
});

test('search reaches every hit by key, says where it is, and finds lines and what a pass adds', async ({ page }) => {
  await paste(page, LOOPS);
  await page.keyboard.press('/');
  const search = page.getByRole('searchbox', { name: 'Search' });
  await search.fill('v_mov');
  await expect(decision(page)).toContainText('Instructions after this pass: 180');
  await page.keyboard.press('Shift+Enter');
  await expect(decision(page).locator('.hit[aria-current]')).toContainText('.L3 · line 189');
  await expect(selected(page)).toContainText('189');
  await page.keyboard.press('Enter');
  await expect(selected(page).locator('.line')).toHaveText('4');

  await search.fill('66');
  await page.keyboard.press('Enter');
  await expect(selected(page)).toContainText(/^66ds_read_b32/);
  await search.fill('s_waitcnt');
  await decision(page).getByRole('button', { name: /\.L3 · added at step/ }).click();
  await expect(selected(page)).toContainText('s_waitcnt');
  await search.press('Escape');
  await expect(sentence(page)).toBeVisible();
  await expect(selected(page)).toHaveCount(1);
});

test('a line of another dump is found, and the hit says so', async ({ page }) => {
  await openExample(page, 'Tiled matrix multiply');
  await passTab(page, 'Waits').click();
  await page.keyboard.press('/');
  await page.getByRole('searchbox', { name: 'Search' }).fill('500');
  await expect(decision(page).locator('.hit').first()).toContainText(/also line 500, in another dump · only in “Pre-RA scheduler”/);
});

test('Enter finds what was typed before the page could draw it', async ({ page }) => {
  await paste(page, LOOPS);
  await page.keyboard.press('/');
  await page.getByRole('searchbox', { name: 'Search' }).evaluate((field: HTMLInputElement) => {
    field.value = '66';
    field.dispatchEvent(new InputEvent('input', { bubbles: true }));
    field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
  });
  await expect(selected(page)).toContainText(/^66ds_read_b32/);
});

test('a tab that is chosen while an example runs stays chosen', async ({ page }) => {
  await page.getByRole('main').evaluate((main) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'c', bubbles: true }));
    }).observe(main, { attributeFilter: ['aria-busy'] });
  });
  await openExample(page, 'Tiled matrix multiply');
  await expect(page.getByRole('region', { name: 'Check' })).toContainText('Nothing is missing');
});

test('a move is tried past a delay, and back', async ({ page }) => {
  await paste(page, '; gpu: navi31 wave: 32\nv_mov_b32 v1, v0\nv_mov_b32 v9, 0\nv_add_f32 v2, v1, v1\ns_endpgm\n');
  await passTab(page, 'Delays').click();
  await page.keyboard.press('End');
  await expect(row(page, 's_delay_alu')).toHaveCount(1);
  await row(page, 'v_add_f32').click();
  await page.keyboard.press('u');
  await expect(decision(page)).toContainText(/Up by 2.*Estimated cycles/s);
  await page.keyboard.press('d');
  await expect(decision(page)).not.toContainText('Up by');
});

test('before and after draws as moved the instruction that the step moves', async ({ page }) => {
  await page.keyboard.press('Home');
  await page.keyboard.press('b');
  for (let change = 0; change < 2; change++) {
    const before = await sentence(page).getAttribute('data-step');
    await page.keyboard.press('n');
    await expect(sentence(page)).not.toHaveAttribute('data-step', before ?? '');
    const line = (await sentence(page).locator('.instr small').first().textContent())?.replace(/\D/g, '') ?? '';
    await expect(program(page).locator('.row', { has: page.locator('.line', { hasText: new RegExp(`^${line}$`) }) })).toContainText(['moved', 'moved']);
  }
});

test('a GPU without wave32 gives wave64, and the choice returns with a GPU that has it', async ({ page }) => {
  await paste(page, 'v_mov_b32 v1, v0\ns_endpgm\n');
  await choose(page, 'Wave size', '32', 'target');
  await choose(page, 'GPU', 'vega10', 'target');
  await expect(page.locator('#target-button')).toHaveText('vega10 · wave64 · Mesa 26.2');
  await expect(program(page)).toContainText('v_mov_b32');
  await choose(page, 'GPU', 'navi21', 'target');
  await expect(page.locator('#target-button')).toHaveText('navi21 · wave32 · Mesa 26.2');
});

test('Escape closes a menu and leaves the selection', async ({ page }) => {
  await row(page, 'v_sub_u32').click();
  await page.getByRole('button', { name: 'Examples' }).click();
  await page.keyboard.press('Escape');
  await expect(page.locator('#examples')).toBeHidden();
  await expect(selected(page)).toHaveCount(1);
});

for (const width of [1000, 1280]) {
  test(`nothing is cut or wraps at ${width} pixels`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    for (const example of ['Tiled matrix multiply', 'Forward shading']) {
      await openExample(page, example);
      await passTab(page, 'ILP').click();
      await settled(page);
      await picture(page).getByRole('button', { name: 'Window', exact: true }).click();
      await expect(picture(page).locator('.window-row').first()).toBeVisible();
      const cut = await page.locator('header, .pipeline, .pane-head, .side, .window').evaluateAll((all) =>
        all.filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.textContent),
      );
      expect(cut).toEqual([]);
      expect((await page.getByRole('banner').boundingBox())?.height).toBeLessThan(50);
    }
  });
}
