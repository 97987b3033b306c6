// Opens every lesson page, example and near miss as a user does, on a phone and on a laptop.
import { expect, type Page, test } from '@playwright/test';

import { begin, course, lesson, onwards } from './support/lessons';
import { file, open, openExample, passTab, picture, settled } from './support/page';

/** The banners and verdicts that say that something is wrong. */
const complaints = (page: Page) => page.locator('.notice:is(.refused, .culprit), .whereabouts .verdict.bad, main [role=alert]');

/** Those of the lines that no pane shows, as it is scrolled. The window itself may have to be scrolled, as on a phone. */
function outOfView(page: Page, lines: string[]): Promise<string[]> {
  return page.evaluate((wanted) => {
    const isShown = (element: Element) => {
      const [own, port] = [element, element.closest('.rows, .cm-scroller, .scrolls')].map((it) => it?.getBoundingClientRect());
      return !!own && !!port && own.height > 0 && own.top >= port.top - 1 && own.bottom <= port.bottom + 1;
    };
    const numbers = [...document.querySelectorAll('.row .line, .cm-lineNumbers .cm-gutterElement')].filter(isShown);
    return wanted.filter((line) => !numbers.some((number) => number.textContent === line));
  }, lines);
}

for (const viewport of [{ width: 390, height: 750 }, { width: 1280, height: 800 }]) {
  test.describe(`${viewport.width} wide`, () => {
    test.use({ viewport });

    test('the whole course can be finished, and each page shows what it names', async ({ page }) => {
      test.setTimeout(600_000);
      await open(page);
      const lessons = await course(page);
      await begin(page, 'What a GPU runs');
      for (const { title, html, choices, solution, picture: id } of lessons.flatMap(({ pages }) => pages)) {
        const heading = lesson(page).getByRole('heading', { name: title, exact: true, level: 3 });
        await expect(heading).toBeInViewport();
        await settled(page);
        await expect(lesson(page)).not.toContainText(/\]\(|\[[ x]\]|`|on the right|Press /);
        if (id) await expect(picture(page).getByRole('button', { name: /./, pressed: true }).first()).toBeVisible();
        const named = [...[html, ...choices.map((choice) => choice.html)].join().matchAll(/\b[Ll]ine (\d+)/g)].map(([, line = '']) => line);
        await expect.soft.poll(() => outOfView(page, named), { message: title, timeout: 5000 }).toEqual([]);
        // Only a page about a wrong result may have a banner that says so.
        await expect.soft(complaints(page), title).toHaveCount(title.endsWith('and wrong') ? 4 : 0, { timeout: 2000 });
        if (choices.length > 0) await lesson(page).locator('.choice').nth(choices.findIndex((choice) => choice.is_right)).click();
        if (solution) await lesson(page).getByRole('button', { name: 'Show a solution' }).click();
        await expect.soft(page.locator('.classroom > .fills'), title).toBeInViewport();
        if (viewport.width < 900) expect((await onwards(page).boundingBox())?.height).toBeGreaterThanOrEqual(44);
        await onwards(page).click();
      }
      await page.getByRole('button', { name: 'Lessons' }).click();
      await expect(page.getByRole('dialog')).toContainText(`${lessons.length} of ${lessons.length} done`);
    });

    test('each example shows its description and its rule, and no complaint', async ({ page }) => {
      test.slow();
      await open(page);
      for (const { title, about, rule } of JSON.parse(file('static/examples/index.json')) as { title: string; about: string; rule?: string }[]) {
        await openExample(page, title);
        const description = page.getByRole('navigation', { name: 'Breadcrumb' }).getByText(about);
        await expect(description).toBeInViewport();
        expect.soft(await description.evaluate((it) => it.scrollWidth <= it.clientWidth), title).toBe(true);
        if (rule) await expect(page.getByRole('button', { name: `Rule ${rule}`, exact: true })).toBeVisible();
        await expect.soft(complaints(page), title).toHaveCount(title.endsWith('LLVM misses') ? 2 : 0, { timeout: 2000 });
      }
    });

    test('each near miss says what differs, and does not fire its rule', async ({ page }) => {
      test.setTimeout(600_000);
      await open(page);
      for (const path of (await (await page.request.get('specimens.txt')).text()).trim().split('\n')) {
        const [rule = '', why = ''] = [/([\w-]+)\.txt$/.exec(path)?.[1], /^== miss(.*)$/m.exec(file(path))?.[1]];
        expect(why, rule).toMatch(/^: .{40,}\.$/);
        await page.keyboard.press('Shift+R');
        await page.getByRole('searchbox', { name: 'Search the rules' }).fill(rule);
        await page.locator('.rule-list button', { has: page.getByText(rule, { exact: true }) }).click();
        await expect(page.locator('.rule-page dd').first()).toContainText(`${rule} ·`);
        const opener = page.getByRole('button', { name: /the near miss$/ });
        const isChecked = (await opener.innerText()).startsWith('Check');
        await opener.click();
        await expect(page.locator('.notice', { hasText: why.slice(2).replaceAll('`', '') })).toBeVisible();
        await settled(page);
        const [result, expected] = isChecked
          ? [page.locator('.check-verdict'), why.includes('not safe') ? /(is|are) missing/ : /Nothing is missing|may be missing/]
          : [passTab(page, 'Hazards'), /\+0$/];
        await expect.soft(result, rule).toHaveText(expected, { timeout: 5000 });
        await expect.soft(complaints(page), rule).toHaveCount(0, { timeout: 2000 });
      }
    });
  });
}
