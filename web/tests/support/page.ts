// What the tests do to the page, as a user would.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, type Locator, type Page } from '@playwright/test';

/** A file of the project, by its path from the root. */
export function file(path: string): string {
  return readFileSync(join(import.meta.dirname, '../../..', path), 'utf8');
}

export const position = (page: Page) => page.getByText(/^Step \d+ of \d+$/);
export const decision = (page: Page) => page.getByRole('region', { name: 'Decision' });
export const sentence = (page: Page) => decision(page).getByRole('status');
export const program = (page: Page) => page.getByRole('region', { name: 'Program' });
export const picture = (page: Page) => page.getByRole('region', { name: 'Picture' });
export const passTab = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Pipeline' }).getByRole('button', { name: new RegExp(`^${name}`) });

export async function open(page: Page): Promise<void> {
  await page.goto('./');
  await expect(sentence(page)).not.toBeEmpty();
}

/** Waits until the passes have run. */
export async function settled(page: Page): Promise<void> {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await expect(page.getByRole('main')).toHaveAttribute('aria-busy', 'false');
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  await settled(page);
}

/** Clicks what opens another page, and waits for its entry in the history, which comes after it is drawn. */
export async function navigate(page: Page, button: Locator): Promise<void> {
  const entry = () => page.evaluate<string>('navigation.currentEntry.key');
  const before = await entry();
  await button.click();
  await expect.poll(entry).not.toBe(before);
}

export async function openExample(page: Page, title: string): Promise<void> {
  await page.getByRole('button', { name: 'Examples' }).click();
  await navigate(page, page.getByRole('button', { name: new RegExp(`^${title}`) }).first());
  await settled(page);
}

/** Sets a switch or, with the menu `target`, a fact, by the labels that the form shows. */
export async function choose(page: Page, label: string, value: string, menu = 'switches'): Promise<void> {
  await page.locator(`#${menu}-button`).click();
  await page.locator(`#${menu}`).getByRole('combobox', { name: label }).selectOption(value);
  await page.keyboard.press('Escape');
  await settled(page);
}

/** Presses `key` until the decision's sentence matches. */
export async function stepUntil(page: Page, wanted: RegExp, key = 'ArrowRight'): Promise<void> {
  await page.getByRole('slider', { name: 'Step' }).focus();
  while (!wanted.test(await sentence(page).innerText())) {
    const before = await sentence(page).getAttribute('data-step');
    await page.keyboard.press(key);
    await expect(sentence(page), `a step that matches ${String(wanted)}`).not.toHaveAttribute('data-step', before ?? '');
  }
}
