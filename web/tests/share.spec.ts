import { readFileSync } from 'node:fs';

import { expect, type Page, test } from '@playwright/test';

import { choose, copyLink, downloaded, editor, file, open, openExample, overview, passTab, paste, pasteOnly, position, program, sentence, share } from './support/page';

const OWN = '; gpu: navi31 wave: 32\nv7 = v_rcp_f32 v0\nv8 = v_mul_f32 v7, v42\ns_endpgm\n';

async function expectFrozenWork(page: Page) {
  await expect(passTab(page, 'Hazards')).toHaveAttribute('aria-current', 'page');
  await expect(position(page)).toHaveText(/^Step 2 of/);
  await expect(page.locator('#target-button')).toHaveText(/^navi31 · wave32 · Mesa 2/);
  await expect(page.locator('#switches-button')).toContainText('1 set');
  await expect(program(page).locator('.selected')).toContainText('v2 = v_mul_f32 v1, v3');
}

test('a link restores the text, the switches, the pass, the step and the selection', async ({ browser, page }) => {
  await open(page);
  await paste(page, OWN);
  await choose(page, 'Force all waits', 'on');
  await passTab(page, 'Hazards').click();
  await page.keyboard.press('ArrowRight');
  await expect(position(page)).toHaveText(/^Step 2 of/);
  await program(page).getByText('v_mul_f32').click();
  const link = await copyLink(page);

  const other = await browser.newPage();
  await other.goto(link);
  await expect(position(other)).toHaveText(await position(page).innerText());
  await expect(program(other).locator('.selected')).toContainText('v8 = v_mul_f32 v7, v42');
  await expect(other.locator('#switches-button')).toContainText('1 set');
  await other.close();
});

test('a link and a file of version 1 open whole', async ({ page }) => {
  await page.goto(`./#${file('core/tests/data/saved/v1.link').trim()}`);
  await expectFrozenWork(page);
  await openExample(page, 'Hiding a load');
  await expect(passTab(page, 'Pre-RA')).toHaveAttribute('aria-current', 'page');
  await page.getByLabel('Open file').setInputFiles('../core/tests/data/saved/v1.json');
  await expectFrozenWork(page);
});

test('a damaged link is named as such, and the page still opens', async ({ page }) => {
  await page.goto(`./#${file('core/tests/data/saved/v1.link').slice(0, 120)}`);
  await expect(page.getByRole('alert')).toContainText('This link is damaged');
  await expect(sentence(page)).not.toBeEmpty();
});

test('a text too long for a link goes into a file, which opens again', async ({ page }) => {
  await open(page);
  let seed = 1;
  const noise = () => (seed = (seed * 48271) % 2147483647).toString(36);
  await paste(page, OWN + Array.from({ length: 3000 }, () => `; ${Array.from({ length: 8 }, noise).join('')}\n`).join(''));
  await share(page, 'Copy a link');
  await expect(page.getByText('too long for a link')).toBeVisible();
  const saved = await downloaded(page, 'Save as a file');
  await page.keyboard.press('Escape');

  await openExample(page, 'Hiding a load');
  await expect(program(page)).not.toContainText('v42');
  await page.getByLabel('Open file').setInputFiles(saved);
  await expect(program(page)).toContainText('v8 = v_mul_f32 v7, v42');
});

/** Three real shaders, the last of them with source lines, after too many others for a link. */
function longLog(): string {
  const log = (name: string) => file(`core/tests/data/logs/mesa-26.2.${name}.log`).replace(/^;.*\n/gm, '');
  return log('many-registers.navi33').repeat(150) + log('source-lines.navi31');
}

async function chooseLastShader(page: Page) {
  await open(page);
  await paste(page, longLog());
  await page.getByRole('combobox', { name: 'Shader' }).first().selectOption({ index: 150 });
  await passTab(page, 'Pre-RA').click();
  await expect(program(page)).toContainText('v_fma_mix_f32');
  await page.keyboard.press('ArrowRight');
  await expect(position(page)).toHaveText(/^Step 2 of/);
}

test('one shader of a long log goes into a link and a file, and the whole log only into a file', async ({ browser, page }) => {
  await chooseLastShader(page);
  const target = await page.locator('#target-button').innerText();
  const link = await copyLink(page);
  expect(link.length).toBeLessThan(8000);
  const other = await browser.newPage();
  await other.goto(link);
  await expect(position(other)).toHaveText(await position(page).innerText());
  await expect(sentence(other)).toContainText('s_load_dwordx4');
  await expect(other.locator('#target-button')).toHaveText(target, { useInnerText: true });
  await other.close();

  const saved = async (item: string) => (JSON.parse(readFileSync(await downloaded(page, item), 'utf8')) as { text: string }).text;
  expect((await saved('Save as a file')).match(/^disasm:/gm)).toHaveLength(1);
  expect(await saved('Save the whole text')).toBe(longLog());
  await share(page, 'Link to the whole text');
  await expect(page.getByText('This text is too long for a link')).toBeVisible();
});

test('a decision is copied as Markdown, with its rows and its link', async ({ context, page }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await chooseLastShader(page);
  await share(page, 'Copy as Markdown');
  await expect(page.getByText('✓ Copied.')).toBeVisible();
  const markdown = await page.evaluate(() => navigator.clipboard.readText());
  expect(markdown).toMatch(/^### Pre-RA.*, step 2 of \d+, in BB0: /);
  expect(markdown).toContain('`tiny-hide-load.comp` · compute shader');
  expect(markdown).toMatch(/```text\n[^`]*s_load_dwordx4.*tiny-hide-load\.comp:10\n/);
  expect(markdown).toContain('shader 151 of 151');
  await page.goto(/\(<(.*)>\)/.exec(markdown)?.[1] ?? '');
  await expect(page.getByRole('combobox', { name: 'Shader' })).toHaveCount(0);
  await expect(position(page)).toHaveText(/^Step 2 of/);
});

test('a finding of the Overview, and the Overview itself, open there with only their shader', async ({ browser, page }) => {
  await open(page);
  await pasteOnly(page, file('static/examples/pbr-forward.log') + file('static/examples/matmul-tiled.log'));
  await expect(page.getByRole('region', { name: 'Shaders' })).toContainText('3 match');
  await page.getByRole('region', { name: 'Shaders' }).locator('tbody tr').first().click();
  const findings = (where: Page) => overview(where).locator('.standout');
  await expect(findings(page).first()).toContainText(/waits 310 cycles.*a barrier was in the way/);
  const shares = await findings(page).locator('> b').allInnerTexts();
  await findings(page).nth(1).getByRole('button', { name: 'Share this finding' }).click();
  await page.getByRole('button', { name: /^Copy as Markdown/ }).click();
  const markdown = await page.getByRole('textbox', { name: 'Markdown' }).inputValue();
  expect(markdown).toContain(`### ${shares[1] ?? ''} of the estimated cycles`);
  expect(markdown).toContain('```text\n');
  await page.keyboard.press('Escape');

  for (const link of [await copyLink(page), /\(<(.*)>\)/.exec(markdown)?.[1] ?? '']) {
    const other = await browser.newPage();
    await other.goto(link);
    await expect(findings(other).locator('> b')).toHaveText(shares);
    await expect(overview(other).locator('.standout.marked')).toHaveCount(markdown.includes(link) ? 1 : 0);
    await expect(other.getByRole('region', { name: 'Shaders' })).toHaveCount(0);
    await other.close();
  }
});

test('a finding of Check is shared with only its function, and opens there', async ({ browser, page }) => {
  const kernel = (name: string, load: number) =>
    `.type ${name},@function\n${name}:\nglobal_load_b32 v1, v0, s[0:1]\nv_mov_b32 v2, v1\nglobal_load_b32 v${load}, v0, s[0:1]\nv_mov_b32 v3, v${load}\ns_endpgm\n`;
  await open(page);
  await paste(page, `; gpu: navi31\n${kernel('first', 41)}${kernel('second', 42)}`);
  await page.getByRole('combobox', { name: 'Shader' }).first().selectOption({ index: 1 });
  await passTab(page, 'Check').click();
  const opened = (where: Page) => where.getByRole('list', { name: 'Findings' }).locator('.open');
  await expect(opened(page)).toContainText('line 12');
  await page.getByRole('button', { name: /^missing line 14/ }).click();
  await expect(opened(page)).toContainText('line 14');
  await page.getByRole('button', { name: 'Share this finding' }).click();
  await page.getByRole('button', { name: /^Copy as Markdown/ }).click();
  const markdown = await page.getByRole('textbox', { name: 'Markdown' }).inputValue();
  expect(markdown).toContain('13  global_load_b32 v42, v0, s[0:1]\n14  v_mov_b32 v3, v42\n');

  const other = await browser.newPage();
  await other.goto(/\(<(.*)>\)/.exec(markdown)?.[1] ?? '');
  await expect(opened(other)).toContainText('line 7');
  await expect(editor(other)).toContainText('v42');
  await expect(editor(other)).not.toContainText('v41');
  await other.close();
});

test('the listing and the trace can be exported', async ({ page }) => {
  await open(page);
  await paste(page, OWN);
  await passTab(page, 'Hazards').click();
  await page.keyboard.press('End');
  await expect(program(page)).toContainText('s_waitcnt_depctr');
  expect(readFileSync(await downloaded(page, 'The listing'), 'utf8')).toContain('s_waitcnt_depctr va_vdst(0)\n\tv8 =');
  await passTab(page, 'Waits').dispatchEvent('click');
  await expect(program(page)).not.toContainText('s_waitcnt_depctr');
  expect(readFileSync(await downloaded(page, 'The listing'), 'utf8')).toMatch(/^; Unfinished/);
  expect(readFileSync(await downloaded(page, 'The finished code'), 'utf8')).toContain('s_waitcnt_depctr');
  const trace = readFileSync(await downloaded(page, 'The trace'), 'utf8');
  expect(JSON.parse(trace)).toMatchObject({ version: 1 });
  expect(trace).toContain('"rule":"valu-trans-use"');
});

test('work survives a reload, an example and a link, and the back button returns to it', async ({ page }) => {
  await open(page);
  await paste(page, OWN);
  await passTab(page, 'Hazards').click();
  await page.keyboard.press('End');
  await expect(program(page)).toContainText('s_waitcnt_depctr');
  const step = await position(page).innerText();

  await page.reload();
  await expect(program(page)).toContainText('v42');
  await expect(position(page)).toHaveText(step);

  await openExample(page, 'Hiding a load');
  await expect(program(page)).not.toContainText('v42');
  await page.goBack();
  await expect(program(page)).toContainText('v42');
  await expect(position(page)).toHaveText(step);
  await page.goForward();
  await expect(program(page)).toContainText('buffer_load_dword');

  await page.goto(`./#${file('core/tests/data/saved/v1.link').trim()}`);
  await expectFrozenWork(page);
  await page.getByRole('button', { name: 'Examples' }).click();
  await page.getByRole('button', { name: /^Pasted text/ }).click();
  await expect(program(page)).toContainText('v42');
});

test('a link that is pasted opens, with its selection in view', async ({ page }) => {
  await open(page);
  await paste(page, `; gpu: navi21\n${'v_mov_b32 v1, v2\n'.repeat(300)}v_mov_b32 v77, 0\ns_endpgm\n`);
  await page.keyboard.press('/');
  await page.getByRole('searchbox').fill('v77');
  await page.keyboard.press('Enter');
  await expect(program(page).locator('.selected')).toBeInViewport();
  const link = await copyLink(page);
  await openExample(page, 'Hiding a load');
  await paste(page, `${link}\n`);
  await expect(program(page).locator('.selected')).toContainText('v77');
  await expect(program(page).locator('.selected')).toBeInViewport();
});
