import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';

import { begin, course, lesson } from './support/lessons';
import { decision, editor, file, open, overview, pasteOnly, position } from './support/page';

test.use({ storageState: { cookies: [], origins: [] } });

const glossary = JSON.parse(file('static/glossary.json')) as { term: string; forms: string[]; lesson?: string; meaning: string }[];

test('a first visit says what this is, names its example, and has three ways in', async ({ page }) => {
  await open(page);
  const welcome = page.getByRole('region', { name: 'Welcome' });
  for (const word of ['AMD', 'GPU', 'shader']) await expect(welcome).toContainText(word);
  await expect(page.getByRole('navigation', { name: 'Breadcrumb' })).toContainText(/A barrier holds a store back.*What may cross/);
  expect((await new AxeBuilder({ page }).analyze()).violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);

  await welcome.getByRole('button', { name: 'Explain my log' }).click();
  await expect(page.getByRole('heading', { name: 'What to paste' })).toBeVisible();
  await expect(welcome).toBeHidden();
  await page.goBack();
  await welcome.getByRole('button', { name: 'Check my kernel' }).click();
  await expect(page.getByRole('heading', { name: 'Paste a kernel' })).toBeVisible();
  await expect(editor(page)).toBeVisible();
  await pasteOnly(page, file('static/lessons/code/exchange.s'));
  await expect(page.getByRole('region', { name: 'Check' })).toContainText('Missing lgkmcnt(0)');
  await page.evaluate(() => history.go(-2));
  await welcome.getByRole('button', { name: 'Learn, lesson by lesson' }).click();
  await expect(page.getByRole('dialog').getByRole('button', { name: '1. What a GPU runs' })).toBeVisible();
});

test('the welcome stays dismissed, and the tour can be left and found again', async ({ page }) => {
  await open(page);
  const tour = page.getByRole('region', { name: 'Tour' });
  await page.getByRole('button', { name: 'Take the tour' }).click();
  await page.keyboard.press('Enter');
  await expect(tour).toContainText('The program');
  await expect(page.locator('.pane.program')).toHaveCSS('outline-width', '3px');
  await page.keyboard.press('Escape');
  await expect(tour).toBeHidden();
  await page.getByRole('button', { name: 'Dismiss the welcome' }).click();
  await page.reload();
  await expect(position(page)).toBeVisible();
  await expect(page.getByRole('region', { name: 'Welcome' })).toBeHidden();
  await page.keyboard.press('?');
  await page.getByRole('button', { name: 'Take the tour of the panes' }).click();
  for (let stop = 1; stop < 5; stop++) await tour.getByRole('button', { name: 'Next' }).click();
  await tour.getByRole('button', { name: 'Done' }).click();
  await expect(tour).toBeHidden();
});

test.describe('a term', () => {
  test.use({ hasTouch: true });

  test('opens by hover, tap or key, in decisions, rules, lessons and findings', async ({ page }) => {
    await open(page);
    const card = page.getByRole('tooltip');
    await decision(page).locator('[data-term=barrier]').first().hover();
    await expect(card).toContainText('keeps memory accesses in order');
    await decision(page).getByRole('button', { name: /^Rule / }).first().click();
    await page.getByRole('dialog').locator('.term').first().focus();
    await expect(card).toBeInViewport({ ratio: 1 });
    await page.keyboard.press('Escape');
    await expect(card).toBeHidden();
    await expect(page.getByRole('dialog')).toBeVisible();
    await page.keyboard.press('Escape');

    await begin(page, 'Barriers and LDS in a kernel');
    await lesson(page).locator('[data-term=LDS]').tap();
    await expect(card).toContainText('Local data share');
    await page.keyboard.press('c');
    await page.getByRole('region', { name: 'Check' }).locator('[data-term=wave]').first().tap();
    await expect(card).toContainText('32 or 64');
    await page.keyboard.press('Shift+O');
    await overview(page).locator('[data-term=cycle]').first().tap();
    await expect(card).toContainText('One tick');
    await lesson(page).getByRole('heading', { level: 3 }).tap();
    await expect(card).toBeHidden();
  });
});

test('no lesson uses a term before the one that introduces it, unless it is linked', async ({ page }) => {
  const [lessons, faults] = [await course(page), [] as string[]];
  const words = (html: string) => html.replace(/<(pre|code)\b.*?<\/\1>|<[^>]*>/gs, '');
  for (const { term, forms, lesson: id } of glossary) {
    const use = new RegExp(`(?<![\\w-])(${forms.join('|')})(?![\\w-])`, 'i');
    const introduced = id ? lessons.findIndex((other) => other.id === id) : lessons.length;
    const bold = lessons[introduced]?.pages.flatMap(({ html }) => html.match(/<strong>.*?<\/strong>/g) ?? []);
    if (id && !bold?.some((html) => use.test(html))) faults.push(`${id} does not introduce ${term}`);
    for (const { title, html, choices } of lessons.slice(0, introduced).flatMap(({ pages }) => pages)) {
      // A reply is seen only after a choice, so a link in it does not serve the rest of the page.
      const always = [title, html, ...choices.map((choice) => choice.html)].join(' ');
      const views = [always, ...choices.map(({ reply }) => `${always} ${reply}`)];
      if (views.some((view) => use.test(words(view)) && !view.includes(`data-term="${term}"`))) faults.push(`${title}: ${term}`);
    }
  }
  expect(faults).toEqual([]);
});
