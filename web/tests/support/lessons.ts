// What the tests do with the course.
import { expect, type Page } from '@playwright/test';

export interface LessonPage {
  title: string;
  html: string;
  tab: string;
  choices: { html: string; reply: string; is_right: boolean }[];
  solution?: string;
  picture?: string;
}

export const lesson = (page: Page) => page.getByRole('region', { name: 'Lesson' });
export const onwards = (page: Page) => page.locator('#lesson-next');

export async function course(page: Page): Promise<{ id: string; title: string; pages: LessonPage[] }[]> {
  return (await page.request.get('course.json')).json() as ReturnType<typeof course>;
}

export async function begin(page: Page, title: string): Promise<void> {
  await page.getByRole('button', { name: 'Lessons' }).click();
  await page.getByRole('dialog').getByRole('button', { name: title }).click();
  await expect(lesson(page).getByRole('heading', { name: title, level: 2 })).toBeVisible();
}

export async function rewrite(page: Page, text: string): Promise<void> {
  await page.getByRole('region', { name: 'Text' }).getByRole('textbox').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}
