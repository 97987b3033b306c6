// Times run from the user's action until the page has changed and been laid out.
import type { Page } from '@playwright/test';

type Deed = { paste: string } | { key: string } | { jump: number };

/** Does each deed, and times it until the decision on screen is another. */
export function time(page: Page, deeds: Deed[]): Promise<number[]> {
  return page.evaluate(async (all) => {
    const shown = () => {
      // A paste opens in the Overview. Once that has its findings, the way goes on to the steps.
      [...document.querySelectorAll<HTMLElement>('.verdict-line button')].at(-1)?.click();
      const headline = document.querySelector('.headline');
      return headline?.textContent && `${headline.getAttribute('data-step')} ${headline.textContent}`;
    };
    const times = [];
    for (const deed of all) {
      await new Promise((resolve) => setTimeout(resolve, 60));
      const [before, start] = [shown(), performance.now()];
      if ('paste' in deed) {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', deed.paste);
        document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      } else if ('key' in deed) {
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: deed.key, bubbles: true }));
      } else {
        const slider = document.querySelector('.scrubber input') as HTMLInputElement;
        slider.value = String(Math.ceil(deed.jump * Number(slider.max)));
        slider.dispatchEvent(new InputEvent('input', { bubbles: true }));
      }
      await new Promise<void>((resolve) => {
        const observer = new MutationObserver(() => {
          const now = shown();
          if (!now || now === before) return;
          observer.disconnect();
          resolve();
        });
        observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
      });
      document.body.getBoundingClientRect();
      times.push(performance.now() - start);
    }
    return times;
  }, deeds);
}

export const percentile = (times: number[], share: number) => times.sort((a, b) => a - b)[Math.floor(times.length * share)];

export const steps = (count: number): Deed[] => Array.from({ length: count }, () => ({ key: 'ArrowRight' }));

/** Spread evenly over the trace. */
export const jumps = (count: number): Deed[] => Array.from({ length: count }, (_, n) => ({ jump: ((n + 1) * 0.618034) % 1 }));
