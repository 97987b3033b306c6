// The line above the editor that says which part of a large text it holds.
import type { Extension } from '@codemirror/state';
import { showPanel } from '@codemirror/view';

import type { Part } from './part';

const number = (value: number) => value.toLocaleString('en-US');

/** A link to a line may have led away from the `chosen` shader, and `goBack` returns to it. */
export function banner({ shader, shaders, linesAbove }: Part, chosen: number, goBack: () => void): Extension {
  return showPanel.of((view) => {
    const dom = Object.assign(document.createElement('div'), { className: 'cm-part' });
    const words = dom.appendChild(document.createElement('span'));
    dom.setAttribute('role', 'note');
    if (shader !== chosen) {
      dom.append(' ', Object.assign(document.createElement('button'), { className: 'link', textContent: `Back to shader ${chosen + 1}`, onclick: goBack }));
    }
    const write = () => {
      const lines = `lines ${number(linesAbove + 1)} to ${number(linesAbove + view.state.doc.lines)}`;
      words.textContent = `This text is large, so only shader ${shader + 1} of ${shaders} is shown here: ${lines}. Edits go into the whole text.`;
    };
    write();
    return { dom, top: true, update: ({ docChanged }) => docChanged && write() };
  });
}
