// A seeded random walk through two tabs. After each action, no text of the user's is lost and no control lies.
import { type BrowserContext, expect, type Page, test } from '@playwright/test';

import { copyLink, editor, open, passTab, paste, pasteHere, settled, storedTexts } from './support/page';

const SEEDS = (process.env.WALK_SEEDS ?? '1,2,3').split(',').map(Number);
const STEPS = 45;
const EXAMPLES = ['Hiding a load', 'Find the missing waits', 'A transcendental', 'Counting loads'];

/** The user, who remembers what they wrote. Each paste and each line typed has a word of its own, such as `mark7x`. */
class Walker {
  readonly log: string[] = [];
  /** Each mark that must still be stored, with the pasted mark of the text that it was typed into, if that had one. */
  private readonly marks = new Map<string, string | undefined>();
  private readonly links: string[] = [];
  private made = 0;
  page: Page;

  constructor(
    private seed: number,
    private readonly context: BrowserContext,
    private readonly tabs: [Page, Page],
  ) {
    this.page = tabs[0];
  }

  private below(bound: number): number {
    this.seed = (this.seed * 48271 + 11) % 2147483647;
    return Math.floor(this.seed / 7) % bound;
  }

  private any<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  private ownText(): string {
    const mark = `paste${++this.made}x`;
    this.marks.set(mark, mark);
    return `; gpu: navi31 wave: 32\n; ${mark}\nds_read_b32 v1, v0\n.L1:\nv_rcp_f32 v2, v1\ns_cbranch_scc0 .L1\nv_mov_b32 v3, v2\ns_endpgm\n`;
  }

  private async showEditor(): Promise<void> {
    if (!(await editor(this.page).isVisible())) await this.page.getByRole('button', { name: 'Edit or paste' }).click();
    await expect(editor(this.page)).toBeVisible();
  }

  /** Nothing waits afterwards, so what follows comes before the editor's own pause is over. */
  private async type(): Promise<string> {
    await this.showEditor();
    await editor(this.page).press('ControlOrMeta+Home');
    const mark = `typed${++this.made}x`;
    this.marks.set(mark, /paste\d+x/.exec(await editor(this.page).innerText())?.[0]);
    await this.page.keyboard.insertText(`; ${mark}\n`);
    return mark;
  }

  private async travel(by: number): Promise<void> {
    const canGo = await this.page.evaluate<boolean>(by < 0 ? 'navigation.canGoBack' : 'navigation.canGoForward');
    if (canGo) await (by < 0 ? this.page.goBack() : this.page.goForward());
  }

  private async chooseIn(name: string): Promise<void> {
    const list = this.page.getByRole('combobox', { name });
    if (!(await list.isVisible())) return;
    const values = await list.locator('option:enabled').evaluateAll((all) => all.map((option) => (option as HTMLOptionElement).value));
    if (values.length > 0) await list.selectOption(this.any(values));
  }

  private async clickAny(selector: string): Promise<void> {
    const count = await this.page.locator(selector).count();
    if (count > 0) await this.page.locator(selector).nth(this.below(count)).click();
  }

  private readonly actions: Record<string, () => Promise<unknown>> = {
    paste: () => paste(this.page, this.ownText()),
    type: () => this.type(),
    'type and go back': () => this.type().then(() => this.travel(-1)),
    'type and reload': () => this.type().then(() => this.page.reload()),
    'type in both tabs': async () => {
      await this.type();
      this.page = this.page === this.tabs[0] ? this.tabs[1] : this.tabs[0];
      await this.type();
    },
    'paste over everything on Check': async () => {
      if (!(await passTab(this.page, 'Check').isVisible())) return;
      await passTab(this.page, 'Check').click();
      await editor(this.page).press('ControlOrMeta+a');
      await pasteHere(this.page, this.ownText());
    },
    fix: async () => {
      if (!(await passTab(this.page, 'Check').isVisible())) return;
      await passTab(this.page, 'Check').click();
      await expect(this.page.getByRole('region', { name: 'Check', exact: true })).toHaveAttribute('aria-busy', 'false');
      await this.clickAny('[aria-label^="Fix line"]');
    },
    undo: async () => {
      if (!(await editor(this.page).isVisible())) return;
      await editor(this.page).press('ControlOrMeta+Home');
      const before = await editor(this.page).innerText();
      for (let count = 0; count < 2; count++) await this.page.keyboard.press('ControlOrMeta+z');
      const after = await editor(this.page).innerText();
      // Undoing may take back what was typed, and nothing else.
      for (const mark of before.match(/typed\d+x/g) ?? []) if (!after.includes(mark)) this.marks.delete(mark);
      expect(/paste\d+x/.exec(after)?.[0]).toBe(/paste\d+x/.exec(before)?.[0]);
    },
    example: async () => {
      await this.page.getByRole('button', { name: 'Examples' }).click();
      await this.page.locator('.gallery > section:not(:has(.shelf-item))').getByRole('button', { name: new RegExp(`^${this.any(EXAMPLES)}`) }).first().click();
    },
    'one of your texts': async () => {
      await this.page.getByRole('button', { name: 'Examples' }).click();
      await expect(this.page.locator('.gallery')).toBeVisible();
      await this.clickAny('.shelf-item .menu-item');
      await this.page.keyboard.press('Escape');
    },
    'copy a link': async () => this.links.push(await copyLink(this.page)),
    'follow a link': async () => this.links.length > 0 && this.page.goto(this.any(this.links)),
    'a pass': () => this.clickAny('.pipeline .stage'),
    step: async () => {
      await this.page.evaluate(() => (document.activeElement as HTMLElement).blur());
      await this.page.keyboard.press(this.any(['ArrowRight', 'End', 'n', 'f', ']', 'ArrowDown']));
    },
    'a list': async () => {
      await this.clickAny('.pipeline .stage:has(small)');
      await settled(this.page);
      await this.chooseIn(this.any(['Show', 'Block']));
    },
    'a menu': async () => {
      const [menu, name] = this.any([['switches', 'Force all waits'], ['switches', 'Barriers'], ['target', 'GPU'], ['target', 'Wave size']] as const);
      await this.page.locator(`#${menu}-button`).click();
      const list = this.page.locator(`#${menu}`).getByRole('combobox', { name });
      const values = await list.locator('option:enabled').evaluateAll((all) => all.map((option) => (option as HTMLOptionElement).value));
      await list.selectOption(this.any(values));
      await this.page.keyboard.press('Escape');
    },
    back: () => this.travel(-1),
    forward: () => this.travel(1),
    reload: () => this.page.reload(),
    'the other tab': () => (this.page = this.page === this.tabs[0] ? this.tabs[1] : this.tabs[0]).bringToFront(),
    'a new tab in its place': async () => {
      const [old, fresh] = [this.page, await this.context.newPage()];
      await old.close({ runBeforeUnload: true });
      await fresh.goto('./');
      this.page = this.tabs[this.tabs.indexOf(old)] = fresh;
    },
  };

  async act(): Promise<void> {
    const name = this.any(Object.keys(this.actions));
    this.log.push(name);
    await this.actions[name]?.();
    await expect(this.page.locator('.pipeline')).toBeVisible();
    await expect.poll(() => this.page.evaluate(() => history.state !== null)).toBe(true);
    await settled(this.page);
  }

  /** Each mark is stored, in a text that also has the paste that it was typed into, and no other. */
  async lostMarks(): Promise<string[]> {
    const texts = await storedTexts(this.page);
    const isKept = ([mark, home]: [string, string | undefined]) => texts.some((text) => text.includes(mark) && /paste\d+x/.exec(text)?.[0] === home);
    return [...this.marks].filter((entry) => !isKept(entry)).map(([mark]) => mark);
  }

  /** Every text with a mark can be reached from the menu. */
  async expectAllListed(): Promise<void> {
    await this.page.getByRole('button', { name: 'Examples' }).click();
    await expect(this.page.locator('.gallery')).toBeVisible();
    const [listed, found] = [await this.page.locator('.shelf-item').count(), new Set<string>()];
    await this.page.keyboard.press('Escape');
    // The last one is the one that was open longest ago, so this comes to each in turn.
    for (let count = 0; count < listed; count++) {
      await this.page.getByRole('button', { name: 'Examples' }).click();
      const entry = await this.page.evaluate<string>('navigation.currentEntry.key');
      await this.page.locator('.shelf-item .menu-item').last().click();
      await expect.poll(() => this.page.evaluate<string>('navigation.currentEntry.key')).not.toBe(entry);
      await this.showEditor();
      await editor(this.page).press('ControlOrMeta+Home');
      await expect(editor(this.page).locator('.cm-line').first()).toContainText(';');
      for (const mark of (await editor(this.page).innerText()).match(/(paste|typed)\d+x/g) ?? []) found.add(mark);
    }
    expect([...this.marks.keys()].filter((mark) => !found.has(mark))).toEqual([]);
  }
}

/** Holds each control against the place that the page has recorded, and against the rest of the screen. */
function lyingControls(): string[] {
  interface Place { tab: string; options: Record<string, string> }
  const { tab, options } = (JSON.parse(history.state as string) as { place: Place }).place;
  const text = (selector: string) => document.querySelector(selector)?.textContent ?? '';
  const lies: string[] = [];
  const hold = (control: string, shown: unknown, truth: unknown) => {
    if (shown !== truth) lies.push(`${control} shows ${String(shown)}, not ${String(truth)}`);
  };

  const current = text('.pipeline [aria-current]');
  hold('the current tab', ['Overview', 'Input', 'Check'].includes(current) ? current.toLowerCase() : 'steps', tab);
  const set = Number(options['force-waitdeps'] === 'on') + Number(options.barriers === 'stop');
  hold('Switches', text('#switches-button'), set > 0 ? `Switches${set} set` : 'Switches');
  if (options.gpu) hold('the target', text('#target-button').split(' ')[0], options.gpu);
  if (tab === 'check' && document.querySelector('.check-verdict')) {
    hold('the verdict', text('.check-verdict').includes(` on ${text('#target-button').split(' ')[0]} `), true);
    hold('the tick', text('.check-verdict .sign') === '✓' && document.querySelector('.cm-lintRange-error') !== null, false);
  }
  if (tab !== 'steps') return lies;

  hold('the workbench', document.querySelector('.listing .row') !== null, true);
  const slider = document.querySelector<HTMLInputElement>('.scrubber input');
  if (slider) hold('the slider', `Step ${slider.value} of ${slider.max}`, text('.position').replaceAll(',', ''));
  if (slider) hold('the decision', Number(document.querySelector('.headline')?.getAttribute('data-step')) + 1, Number(slider.value));
  const show = document.querySelector<HTMLSelectElement>('.transport select');
  if (slider) hold('Show', show?.value !== '', document.querySelector('.scrubber .dimmed') !== null);
  const block = document.querySelector<HTMLSelectElement>('#block-picker')?.selectedOptions[0]?.text.split(' · ')[0] ?? '';
  const titles = [...document.querySelectorAll('.listing .block-row')].map((row) => row.textContent.split(' · ')[0]);
  const [port, rows] = [document.querySelector('.listing'), document.querySelector('.listing .rows-sheet')];
  if (port && rows && rows.clientHeight <= port.clientHeight) hold('the block picker', titles.includes(block), true);
  return lies;
}

for (const seed of SEEDS) {
  test(`random walk ${seed}: no own text is lost, and every control shows the true state`, async ({ context, page }) => {
    test.slow();
    const errors: string[] = [];
    context.on('weberror', (error) => errors.push(String(error.error())));
    const other = await context.newPage();
    await open(page);
    await open(other);
    const walker = new Walker(seed * 7919, context, [page, other]);
    for (let step = 0; step < STEPS; step++) {
      await walker.act();
      const message = walker.log.join(', ');
      await expect.poll(() => walker.lostMarks(), { message }).toEqual([]);
      await expect.poll(() => walker.page.evaluate(lyingControls), { message }).toEqual([]);
    }
    await walker.expectAllListed();
    expect(errors).toEqual([]);
  });
}
