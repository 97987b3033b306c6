import { expect, type Page, test } from '@playwright/test';

import { file, navigate, open, openExample, paste, passTab, sentence, settled, storedTexts } from './support/page';

test('two settings side by side, with a jump to the first decision that differs', async ({ page }) => {
  await open(page);
  await openExample(page, 'A pixel interlock ');
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await page.getByRole('combobox', { name: 'Setting' }).selectOption('pops-rules');
  const differences = page.getByRole('region', { name: 'Differences' });
  await expect(differences).toContainText(/\d+ instructions? differs?/);
  await expect(page.getByRole('region', { name: 'Both results' }).getByText('moved').first()).toBeVisible();

  await differences.getByRole('button', { name: /^B: Interlock rules = off/ }).click();
  await expect(sentence(page)).toContainText(/Moved.*s_wait_event/s);
  await expect(page.locator('#switches-button')).toContainText('1 set');
});

test('two GPUs, and totals over many files', async ({ page }) => {
  await open(page);
  await openExample(page, 'A transcendental');
  await page.keyboard.press('=');
  await page.getByRole('combobox', { name: 'Setting' }).selectOption('gpu');
  await expect(page.getByRole('region', { name: 'Both results' }).locator('.row', { hasText: 'only here' }).first()).toBeVisible();

  await page.getByRole('combobox', { name: 'Setting' }).selectOption('force-waitdeps');
  await page.getByLabel('Choose files').setInputFiles(['../static/examples/pbr-forward.log', '../static/examples/dpp.aco']);
  const totals = page.locator('.totals');
  await expect(totals).toContainText('Totals from 2 (66.67% of 3) affected shaders');
  await expect(totals.getByRole('row', { name: /^Instructions/ })).toContainText(/\+\d+\.\d\d%/);
  await expect(totals.locator('.entry')).toHaveCount(2);

  await navigate(page, totals.locator('.entry').first());
  await settled(page);
  await page.goBack();
  await expect(totals).toContainText('Totals from 2 (66.67% of 3) affected shaders in 2 files');
});

test('two GPUs are compared in the finished code, whichever pass was on screen', async ({ page }) => {
  await open(page);
  await openExample(page, 'Tiled matrix multiply');
  await page.keyboard.press('=');
  await page.getByRole('combobox', { name: 'Setting' }).selectOption('gpu');
  const differences = page.getByRole('region', { name: 'Differences' });
  await expect(differences).toContainText(/\d+ instructions differ/);
  await expect(differences.getByRole('row', { name: /^Instructions/ })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Both results' })).toContainText('Delays and clauses');
});

const compare = (page: Page) => page.getByRole('button', { name: 'Compare', exact: true }).click();

test("the menu shows the compiler's constants for the shader, and a step says which the user set", async ({ page }) => {
  await open(page);
  await paste(page, file('static/examples/pbr-forward.log'));
  await page.locator('#switches-button').click();
  const field = (name: string) => page.locator('#switches').getByRole('spinbutton', { name, exact: true });
  await expect(field('VMEM moves')).toHaveAttribute('placeholder', '176');
  await expect(field('Barrier window')).toBeDisabled();
  await field('Waves to plan for').fill('12');
  await page.keyboard.press('Enter');
  await expect(field('Factor N')).toHaveAttribute('placeholder', '4');
  await field('VMEM moves').fill('8');
  await page.keyboard.press('Enter');
  await expect(page.locator('#switches')).toContainText('in place of 192');
  await page.keyboard.press('Escape');
  await expect(sentence(page)).toContainText(/plan is for 12 waves.*You set “VMEM moves” to 8/s);
});

test('a pre-RA constant gives estimated cycles, for the shader and for the log', async ({ page }) => {
  await open(page);
  await paste(page, file('static/examples/pbr-forward.log'));
  await compare(page);
  await page.getByRole('combobox', { name: 'Setting' }).selectOption('vmem.moves');
  await page.getByRole('spinbutton', { name: 'B' }).fill('0');
  await page.keyboard.press('Enter');
  const cycles = page.getByRole('group', { name: 'Cycles' });
  await expect(cycles).toContainText(/Estimated cycles.*[\d,]+ → [\d,]+\+\d/s);
  await expect(cycles).toBeInViewport();
  const before = await cycles.innerText();
  await page.getByRole('button', { name: 'All of this text' }).click();
  await expect(page.locator('.totals').getByRole('row', { name: /^Latency, estimated/ })).toContainText(/\+\d+\.\d\d%/);

  // Going to B's step sets the switch, and A has to stay the compiler's own.
  await page.getByRole('button', { name: /^B: VMEM moves = 0/ }).click();
  await expect(page.locator('#switches-button')).toContainText('1 set');
  await compare(page);
  await expect(cycles).toHaveText(before, { useInnerText: true });
});

test("a switch that the text sets is not shown as the compiler's own", async ({ page }) => {
  await open(page);
  await paste(page, `; options: vmem.moves=1\n${file('static/examples/hide-load.aco')}`);
  await compare(page);
  await page.getByRole('combobox', { name: 'Setting' }).selectOption('vmem.moves');
  await expect(page.getByRole('region', { name: 'Both results' })).toContainText(/A: VMEM moves = 1.*B: VMEM moves = 1/s);
});

const kernels = (bodies: Record<string, string[]>) =>
  '; gpu: navi31 wave: 32\n.text\n' +
  Object.entries(bodies).map(([name, body]) => `.globl ${name}\n.type ${name},@function\n${name}:\n${body.join('\n')}\ns_endpgm\n`).join('');
const [MUL, LOAD] = ['v_mul_f32 v1, 2.0, v0', 'global_load_b32 v2, v0, s[0:1]'];
const REST = ['s_waitcnt vmcnt(0)', 'v_add_f32 v1, v1, v2', 'global_store_b32 v0, v1, s[0:1]'];
const BEFORE = kernels({ same: ['v_rcp_f32 v1, v0'], scale: [MUL, LOAD, ...REST], gone: ['s_mov_b32 s0, 1', 's_add_u32 s0, s0, s1'] });
const AFTER = kernels({ scale: [LOAD, MUL, ...REST], fresh: ['v_sqrt_f32 v3, v2', 'v_floor_f32 v3, v3'], same: ['v_rcp_f32 v1, v0'] });
const parting = (page: Page) => page.getByRole('group', { name: 'Where they part' });

async function twoTexts(page: Page, first: string): Promise<void> {
  await paste(page, first);
  await compare(page);
  await page.getByRole('button', { name: 'Two texts' }).click();
  await expect(page.getByRole('heading', { name: 'Paste or drop a second text here' })).toBeVisible();
}

test('a pasted second text is paired with the open one, and outlasts a swap, another tab and a reload', async ({ page }) => {
  await open(page);
  await twoTexts(page, BEFORE);
  await paste(page, AFTER);
  const differences = page.getByRole('region', { name: 'Differences' });
  await expect(differences).toContainText('Totals from 1 (50.00% of 2) affected shaders');
  await expect(page.getByRole('region', { name: 'Only in A' })).toContainText('gone');
  await expect(page.getByRole('region', { name: 'Only in B' })).toContainText('fresh');
  await expect(parting(page)).toContainText(/The orders first part here.*A, line \d+ v_mul_f32.*B, line \d+ global_load_b32/s);
  await expect(page.getByRole('region', { name: 'Both listings' }).getByText('moved')).toHaveCount(2);
  expect(await storedTexts(page)).toEqual(expect.arrayContaining([BEFORE, AFTER]));

  await page.getByRole('button', { name: 'Swap sides' }).click();
  const swapped = /A, line \d+ global_load_b32.*B, line \d+ v_mul_f32/s;
  await expect(parting(page)).toContainText(swapped);
  await expect(page.getByRole('region', { name: 'Only in A' })).toContainText('fresh');
  await navigate(page, passTab(page, 'Waits'));
  await navigate(page, page.getByRole('button', { name: 'Compare', exact: true }));
  await expect(parting(page)).toContainText(swapped);
  await page.reload();
  await expect(parting(page)).toContainText(swapped);

  await page.getByRole('region', { name: 'Only in B' }).getByRole('button').click();
  await expect(page.getByRole('region', { name: 'Both listings' })).toContainText('choose a partner above');
  await page.getByRole('combobox', { name: 'Its partner in the second text' }).selectOption({ label: '2: fresh' });
  await expect(page.getByRole('region', { name: 'Both listings' })).toContainText('paired as asked');
});

test('the second text can be opened, dropped or taken from your texts, and one without code is refused', async ({ page }) => {
  await open(page);
  await paste(page, AFTER);
  await twoTexts(page, BEFORE);
  await page.getByRole('combobox', { name: 'Second text from your texts' }).selectOption({ index: 1 });
  await expect(parting(page)).toContainText('The orders first part here');

  await page.getByLabel('Open a second file').setInputFiles({ name: 'letter.txt', mimeType: 'text/plain', buffer: Buffer.from('Dear reader,\n') });
  await expect(page.getByText(/^The second text cannot be compared/)).toBeVisible();

  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'renamed.s'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, BEFORE.replaceAll('v2', 'v9'));
  await expect(parting(page)).toContainText('The order is the same');
  await expect(page.locator('.compare-bar')).toContainText(/A Pasted text.*B renamed\.s/s);

  await page.getByRole('button', { name: 'Close the second text' }).click();
  await expect(page.getByRole('heading', { name: 'Paste or drop a second text here' })).toBeVisible();
});

test('the arrows go from one difference to the next in a long listing', async ({ page }) => {
  const long = (changed: number[]) => kernels({ long: Array.from({ length: 900 }, (_, at) => `v_add_f32 v${changed.includes(at) ? 2 : 1}, ${at + 100}.0, v0`) });
  await open(page);
  await twoTexts(page, long([]));
  await paste(page, long([300, 800]));
  const row = (constant: number) => page.locator('.row', { hasText: `${constant}.0` }).last();
  await expect(row(400)).toBeInViewport();
  await page.getByRole('button', { name: 'Next difference' }).click();
  await expect(parting(page)).toContainText('Difference 2 of 2');
  await expect(row(900)).toBeInViewport();
  await expect(row(900)).toContainText('changed');
});
