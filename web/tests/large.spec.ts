import { readFileSync } from 'node:fs';

import { expect, type Page, test } from '@playwright/test';

import { downloaded, edit, editor, file, open, passTab, pasteHere, pasteOnly, settled, storedTexts, yourTexts } from './support/page';

/** Six functions of 3,005 lines. Each lacks a wait in its third line, and has characters that UTF-8 and UTF-16 count differently. */
const kernel = (n: number) =>
  `.type f${n},@function\nf${n}:\nds_read_b32 v1, v0\nv_mov_b32 v${n + 10}, v1\n${`; é😀 ${'-'.repeat(60)}\n`.repeat(3000)}s_endpgm\n`;
const KERNELS = `; gpu: navi21\n${[1, 2, 3, 4, 5, 6].map(kernel).join('')}`;

const banner = (page: Page) => page.locator('.cm-editor').getByRole('note');
const problems = (page: Page) => page.getByRole('region', { name: 'What was read' });

async function choose(page: Page, shader: number): Promise<void> {
  await page.getByRole('combobox', { name: 'Shader' }).selectOption(String(shader - 1));
  await expect(banner(page)).toContainText(`only shader ${shader} of`);
}

async function editing(page: Page, text: string, shader: number): Promise<void> {
  await open(page);
  await pasteOnly(page, text);
  await edit(page);
  await choose(page, shader);
}

/** Types a line below the first that the editor holds, and waits until the worker has read it. */
async function addBadLine(page: Page, word: string): Promise<void> {
  await editor(page).press('ControlOrMeta+Home');
  await page.keyboard.press('End');
  await page.keyboard.insertText(`\n${word} v0`);
  await expect(problems(page)).toContainText(word);
}

const withLine = (text: string, n: number, word: string, end = '\n') => text.replace(`f${n}:${end}`, `f${n}:${end}${word} v0${end}`);

/** Compared here, since a failing `toBe` would print megabytes. */
async function expectText(page: Page, text: string): Promise<void> {
  const saved = readFileSync(await downloaded(page, 'The listing'), 'utf8');
  await page.keyboard.press('Escape');
  expect([saved.length, saved === text]).toEqual([text.length, true]);
}

test('the editor holds the chosen shader of a large log, with its NIR and its true line numbers', async ({ page }) => {
  const one = file('static/examples/matmul-tiled.log');
  await editing(page, one.repeat(1 + Math.ceil(1_000_000 / one.length)), 3);
  const lines = one.split('\n');
  const first = 2 * (lines.length - 1) + lines.findIndex((line) => line.startsWith('shader: ')) + 1;
  await expect(banner(page)).toContainText(`lines ${first.toLocaleString('en-US')} to`);
  await expect(page.locator('.cm-lineNumbers .cm-activeLineGutter')).toHaveText(String(first));
  await expect(page.locator('.cm-activeLine')).toContainText('shader: MESA_SHADER_COMPUTE');

  await editor(page).press('ControlOrMeta+Alt+g');
  await page.keyboard.type('5\n');
  await expect(page.locator('.cm-lineNumbers .cm-activeLineGutter')).toHaveText('5');
  await banner(page).getByRole('button', { name: 'Back to shader 3' }).click();
  await expect(banner(page)).toContainText('only shader 3 of');

  // The release is told by a line of the first shader, and its link leads there every time.
  for (let round = 0; round < 2; round++) {
    await problems(page).getByRole('button', { name: 'Line 9', exact: true }).click();
    await expect(page.locator('.cm-activeLine')).toContainText('subgroup_size');
    await banner(page).getByRole('button', { name: 'Back to shader 3' }).click();
  }

  await pasteOnly(page, one.repeat(2));
  await edit(page);
  await expect(banner(page)).toHaveCount(0);
});

for (const end of ['\n', '\r\n']) {
  test(`edits of two shaders are part of the whole text, with lines that end in ${JSON.stringify(end)}`, async ({ page }) => {
    const text = KERNELS.replaceAll('\n', end);
    await editing(page, text, 4);
    await addBadLine(page, 'v_first');
    await expect(page.locator('.cm-lintRange').first()).toContainText('v_first');
    await choose(page, 2);
    await addBadLine(page, 'v_second');
    await addBadLine(page, 'v_third');
    // Only the changes were written.
    expect((await storedTexts(page)).includes(text)).toBe(true);

    await choose(page, 4);
    await problems(page).getByRole('button', { name: /, line \d+$/ }).click();
    await expect(page.locator('.cm-activeLine')).toContainText('v_first');
    await editor(page).press('ControlOrMeta+z');
    await expect(problems(page)).toContainText('Every line of this shader was understood');
    await addBadLine(page, 'v_fourth');
    const edited = withLine(withLine(withLine(text, 2, 'v_second', end), 2, 'v_third', end), 4, 'v_fourth', end);
    await expectText(page, edited);

    await page.reload();
    await expect(banner(page)).toContainText('only shader 4 of 6');
    await expectText(page, edited);
    await addBadLine(page, 'v_fifth');
    // This edit is still waiting for a pause when the page goes.
    await page.keyboard.insertText(', v1');
    await page.reload();
    await expect(editor(page)).toContainText('v_fifth v0, v1');
    await expectText(page, withLine(edited, 4, 'v_fifth', end).replace('v_fifth v0', 'v_fifth v0, v1'));
    await expect(await yourTexts(page)).toHaveCount(1);
  });
}

test('a paste over all of the shader opens a new text, and Back returns to the edited one', async ({ page }) => {
  await editing(page, KERNELS, 3);
  await addBadLine(page, 'v_first');
  await editor(page).press('ControlOrMeta+a');
  await pasteHere(page, 'v_mov_b32 v77, 0\ns_endpgm\n');
  await expect(passTab(page, 'Overview')).toHaveAttribute('aria-current', 'page');
  await settled(page);
  await page.goBack();
  await expect(editor(page)).toContainText('v_first');
  await expectText(page, withLine(KERNELS, 3, 'v_first'));
});

test('a shader that is deleted can be pasted back, and a text that cannot be read can be mended', async ({ page }) => {
  await editing(page, KERNELS, 3);
  await editor(page).press('ControlOrMeta+a');
  await page.keyboard.press('Delete');
  await pasteHere(page, 'x'.repeat(70_000));
  await expect(problems(page).getByRole('alert')).toContainText('longer than the limit');
  await editor(page).press('ControlOrMeta+z');
  await editor(page).press('ControlOrMeta+z');
  await expect(problems(page)).toContainText('Every line of this shader was understood');
  await expectText(page, KERNELS);
});

for (const end of ['\n', '\r\n']) {
  test(`undo reaches a deleted shader and an edit that moved a bound, with lines that end in ${JSON.stringify(end)}`, async ({ page }) => {
    const text = KERNELS.replaceAll('\n', end);
    await editing(page, text, 3);
    await editor(page).press('ControlOrMeta+a');
    await page.keyboard.press('Delete');
    await expect(page.getByRole('combobox', { name: 'Shader' }).getByRole('option')).toHaveCount(5);
    await choose(page, 4);
    await editor(page).press('ControlOrMeta+Home');
    await page.keyboard.insertText('; a note\n');
    await choose(page, 1);
    await expect(problems(page)).toContainText('Problems in shader 1');
    await editor(page).press('ControlOrMeta+z');
    await editor(page).press('ControlOrMeta+z');
    await expect(page.getByRole('combobox', { name: 'Shader' }).getByRole('option')).toHaveCount(6);
    await expectText(page, text);
  });
}

test('what is typed after going to a line leaves that line whole', async ({ page }) => {
  await editing(page, KERNELS, 3);
  await editor(page).press('ControlOrMeta+Alt+g');
  await page.keyboard.type('3\n');
  await expect(page.locator('.cm-activeLine')).toHaveText('f1:');
  await page.keyboard.insertText('; here\n');
  await expectText(page, KERNELS.replace('f1:', '; here\nf1:'));
});

test('a fix lands in the whole text, and can be undone', async ({ page }) => {
  await editing(page, KERNELS, 5);
  await passTab(page, 'Check').click();
  await expect(page.locator('.cm-lintRange-error')).toContainText('v_mov_b32 v15, v1');
  await page.getByRole('button', { name: `Fix line ${1 + 4 * 3005 + 4}` }).click();
  await expect(editor(page)).toContainText('s_waitcnt');
  await expect(banner(page)).toContainText('only shader 5 of 6');
  await expectText(page, KERNELS.replace('v_mov_b32 v15', 's_waitcnt lgkmcnt(0)\nv_mov_b32 v15'));
  await editor(page).press('ControlOrMeta+z');
  await expect(page.locator('.cm-lintRange-error')).toContainText('v_mov_b32 v15, v1');
  await page.getByRole('button', { name: /^2\. f2/ }).click();
  await expect(page.locator('.cm-activeLine')).toContainText('v_mov_b32 v12, v1');
  await page.reload();
  await expect(editor(page)).toContainText('v_mov_b32 v12, v1');
  await expectText(page, KERNELS);
});

test('a fix in a macro above the shader is shown where it lands, and can be undone', async ({ page }) => {
  const macro = '.macro fetch\nds_read_b32 v2, v0\nv_mov_b32 v3, v2\n.endm\n';
  const text = KERNELS.replace('\n', `\n${macro}`).replace('ds_read_b32 v1, v0\nv_mov_b32 v15, v1', 'fetch');
  await editing(page, text, 5);
  await passTab(page, 'Check').click();
  await page.getByRole('button', { name: /^Fix line/ }).click();
  await expect(editor(page)).toContainText('s_waitcnt');
  await expectText(page, text.replace('v_mov_b32 v3', 's_waitcnt lgkmcnt(0)\nv_mov_b32 v3'));
  await editor(page).press('ControlOrMeta+z');
  await expectText(page, text);
});

test('two tabs keep both their edits, even once one has replaced the stored text of the other', async ({ page, context }) => {
  await editing(page, KERNELS, 2);
  await addBadLine(page, 'v_first');
  const other = await context.newPage();
  await other.goto('./');
  await expect(editor(other)).toContainText('v_first');
  await addBadLine(other, 'v_other');
  await expect(await yourTexts(other)).toHaveCount(1);

  await addBadLine(page, 'v_second');
  await expect.poll(async () => (await storedTexts(page)).filter((text) => text.includes('v_first')).length).toBe(2);
  for (const [tab, word] of [[page, 'v_second'], [other, 'v_other']] as const) {
    await tab.reload();
    await expect(editor(tab)).toContainText(word);
    await expectText(tab, withLine(withLine(KERNELS, 2, 'v_first'), 2, word));
  }
});

test('a large text that is opened twice is stored once', async ({ page }) => {
  await open(page);
  await pasteOnly(page, KERNELS);
  await pasteOnly(page, KERNELS);
  await expect.poll(async () => (await storedTexts(page)).filter((text) => text === KERNELS).length).toBe(1);
});
