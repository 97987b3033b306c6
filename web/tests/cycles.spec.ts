import { expect, type Locator, type Page, test } from '@playwright/test';

import { decision, file, open, passTab, paste, picture, program, sentence, settled, stepUntil } from './support/page';

const LOG = '; gpu: navi31\n; options: listing=unscheduled\n' + file('core/tests/data/tiny-barrier.navi31.w32.unscheduled.log');

const timeline = (page: Page) => picture(page).getByRole('group', { name: 'Timeline' });
const listing = (page: Page) => program(page).getByRole('group', { name: 'Program at this step' });
const account = (page: Page) => picture(page).getByRole('group', { name: 'Cycles of one instruction' });

async function show(page: Page, text: string, pass: string, tab: string): Promise<void> {
  await open(page);
  await paste(page, text);
  await passTab(page, pass).click();
  await settled(page);
  await picture(page).getByRole('button', { name: tab, exact: true }).click();
}

async function box(element: Locator) {
  const found = await element.boundingBox();
  if (!found) throw new Error('not on screen');
  return found;
}

test('a long stall is folded, lies beside its wait and names its cause', async ({ page }) => {
  await show(page, LOG, 'Delays', 'Timeline');
  await page.keyboard.press('End');
  const stall = timeline(page).locator('.row', { hasText: '280 for vmcnt' });
  const wait = listing(page).locator('.row', { hasText: 'vmcnt(0)' });
  await expect(listing(page).getByText('s_delay_alu')).toBeVisible();
  await expect.poll(async () => (await box(stall)).y - (await box(wait)).y).toBe(0);
  expect((await box(stall.locator('.folded'))).width).toBeLessThan((await box(stall)).width / 4);

  const cause = /Stalls 280 cycles for vmcnt\(0\): buffer_load_dword.* is assumed to take 320 cycles/;
  await stall.hover();
  await expect(account(page)).toContainText(cause);
  await listing(page).locator('.row', { hasText: 'ds_write_b32' }).click();
  await expect(account(page)).toContainText(/Stalls 4 cycles until v3 arrives from v_mul_u32_u24/);
  await expect(account(page)).toContainText("ACO's estimate");
});

test('the timeline scrolls with the listing, and draws only the rows in view', async ({ page }) => {
  const chain = 'v1 = v_rcp_f32 v1\n'.repeat(1000);
  await show(page, `; gpu: navi21 wave: 32\n${chain}s_endpgm`, 'Waits', 'Timeline');
  await expect(timeline(page).locator('.row').first()).toBeVisible();
  await timeline(page).evaluate((port) => { port.scrollTo(0, 500 * 24); });
  const row = timeline(page).locator('.row', { has: page.getByText('5100', { exact: true }) });
  const line = listing(page).locator('.row', { has: page.getByText('512', { exact: true }) });
  await expect(row).toBeInViewport();
  expect((await box(row)).y).toBe((await box(line)).y);
  expect(await timeline(page).locator('.row').count()).toBeLessThan(60);
});

test('the statistics have a column for each pass', async ({ page }) => {
  await show(page, LOG, 'Waits', 'Statistics');
  const table = picture(page).getByRole('table', { name: 'Hardware code' });
  const titles = ['Hardware code', 'Given listing', 'Dual issue', 'ILP scheduler', 'Waits', 'Hazards', 'Delays and clauses'];
  await expect(table.getByRole('columnheader')).toHaveText(titles);
  const cells = (name: RegExp) => table.getByRole('row', { name }).getByRole('cell');
  await expect(cells(/^Instructions/)).toHaveText(['20', '15', '15', '18 +3', '19 +1', '20 +1']);
  await expect(cells(/^Latency/).last()).toHaveText(/^683/);
});

test('the ILP scheduler says why the others lost, and where a barrier comes from', async ({ page }) => {
  await show(page, LOG, 'ILP', 'Timeline');
  await stepUntil(page, /s_movk_i32/);
  await expect(decision(page).getByText(/v_lshlrev_b32.*The next load does not need it/)).toBeVisible();
  await expect(listing(page).getByText('inferred')).toHaveAttribute('title', /line 15, in the “After RA” dump/);
  await stepUntil(page, /p_barrier[^]*it is a fence/);
  await expect(sentence(page)).toContainText('everything before it has been placed');
});
