// The two schedulers of hardware code, on a log made with `RADV_DEBUG=shaders` and nothing else.
import { expect, type Page, test } from '@playwright/test';

import { choose, decision, file, open, passTab, paste, picture, position, program, sentence, settled, stepUntil } from './support/page';

// Without the comments that name its GPU and its release, as the driver prints it.
const PLAIN = file('static/examples/dual-issue.log').replace(/^; .*\n/gm, '');

const section = (page: Page, name: string) => picture(page).getByRole('region', { name, exact: true });
const inWindow = (page: Page, text: string) => picture(page).locator('.window-row', { has: page.locator('.instruction', { hasText: text }) });
const answer = (page: Page) => decision(page).locator('.pairing').first();

async function visit(page: Page, pass: string, step: RegExp): Promise<void> {
  await passTab(page, pass).click();
  await settled(page);
  await stepUntil(page, step);
}

test.beforeEach(async ({ page }) => {
  await open(page);
  await paste(page, PLAIN);
});

test('a plain log shows a real pick, and says why two instructions are not a pair', async ({ page }) => {
  await expect(passTab(page, 'ILP')).toContainText('8 moved');
  await visit(page, 'ILP', /moves up past/);
  await expect(page.getByText(/an order that gives this listing/)).toBeVisible();
  await expect(page.getByText(/Matches Mesa 26/)).toBeVisible();
  await expect(picture(page).locator('.window-row')).toHaveCount(16);
  await expect(section(page, 'Ready').locator('.window-row.changed')).toContainText('Picked');
  await expect(section(page, 'Blocked').locator('.window-row').filter({ hasText: /Reads \S+ from .*\d+ cycles/ }).first()).toBeVisible();

  await expect(passTab(page, 'Dual issue')).toContainText('11 pairs');
  await visit(page, 'Dual issue', /pairs with/);
  await inWindow(page, 'v_max_f32').click();
  await decision(page).getByRole('button', { name: 'Why not paired with…' }).click();
  await expect(decision(page)).toContainText('Now select another instruction');
  await page.keyboard.press('ArrowDown');
  await expect(decision(page).locator('.pairing')).toHaveCount(1);
  await expect(answer(page)).toContainText('No pair: result parity');
  await expect(answer(page)).toContainText(/v30 and v12 are both even/);

  await choose(page, 'Memory latencies', 'legacy');
  await expect(answer(page)).toContainText('No pair: result parity');
  await inWindow(page, 'image_store').click();
  await expect(answer(page)).toContainText('No pair: opcode');
  await decision(page).getByRole('button', { name: 'Done', exact: true }).click();
  await expect(answer(page)).toHaveCount(0);
});

test('a story leads from the final listing to the step that made a pair, and a reload returns there', async ({ page }) => {
  await passTab(page, 'Delays').click();
  await settled(page);
  await page.keyboard.press('/');
  await page.getByRole('searchbox').fill('v_dual_mov_b32 v0');
  await decision(page).getByRole('button', { name: /v_dual_mov_b32 v0/ }).click();
  await decision(page).getByRole('button', { name: 'Selection', exact: true }).click();
  await decision(page).getByRole('button', { name: /pairs with/ }).click();
  await expect(passTab(page, 'Dual issue')).toHaveAttribute('aria-current', 'page');
  await expect(program(page).locator('.row.changed')).toContainText('v_dual_mov_b32 v0');

  const step = await position(page).innerText();
  await expect(async () => {
    await page.reload();
    await expect(position(page)).toHaveText(step);
  }).toPass();
  await expect(inWindow(page, 'v_mov_b32 v1, v13')).toContainText('pairs');
});

test('the old latencies change the order of an ordinary log', async ({ page }) => {
  await paste(page, file('static/examples/pbr-forward.log'));
  const moved = await passTab(page, 'ILP').innerText();
  expect(moved).toMatch(/\d+ moved/);
  await choose(page, 'Memory latencies', 'legacy');
  await expect(passTab(page, 'ILP')).not.toHaveText(moved, { useInnerText: true });
  await expect(passTab(page, 'ILP')).toContainText('moved');
});

test('a block with no confirmed order is marked, and gets no tick', async ({ page }) => {
  await paste(page, PLAIN.replace('\tv_dual_', '\ts_waitcnt_vscnt null, 0x3\n\tv_dual_'));
  await passTab(page, 'ILP').click();
  await expect(page.getByText(/None was found for BB0/)).toBeVisible();
  await expect(sentence(page)).toContainText(/BB0/);
  await expect(page.getByText(/Matches Mesa|Order checked/)).toHaveCount(0);
  await expect(passTab(page, 'Dual issue')).toContainText('not recovered');
});
