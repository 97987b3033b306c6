//! The Check tab: the editor with its findings marked, beside the verdict and the list of findings.

mod findings;
mod generations;
pub mod questions;
mod verdict;

use std::rc::Rc;

use findings::FindingList;
use generations::Generations;
use questions::{Between, Findings};
use verdict::{WholeText, use_verdicts};
use wavelens::view::{Prose, Repair, Span};
use yew::prelude::*;

use crate::chrome::ResetOptions;
use crate::editor::WorkEditor;
use crate::engine::use_answer;
use crate::keeping;
use crate::state::{Action, LESSON, Same, Work, use_bench, use_store};
use crate::widgets::{Sentence, sentence, words};

/// The work's detail that holds the first and the last line of the question about two instructions, as `3-7`.
const PAIR: &str = "check.lines";

/// Of other shaders than the chosen one, the editor marks no more than this.
const MOST_OTHER_MARKS: usize = 2_000;

fn pair_in(work: &Work) -> Option<(u32, u32)> {
    let (first, last) = work.detail(PAIR)?.split_once('-')?;
    first.parse().ok().zip(last.parse().ok())
}

/// The view of each work starts afresh, so that none shows another's findings even for a moment.
#[function_component]
pub fn CheckView() -> Html {
    let store = use_store();
    html! { <CheckOfWork key={store.work.id.clone()} /> }
}

#[function_component]
fn CheckOfWork() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let reply = use_answer(Some(Findings));
    let (revealed, cursor) = (use_state_eq(|| None), use_state_eq(|| None));
    let shaders = bench.shaders.as_deref().map_or(&[][..], Vec::as_slice);
    let index = (store.work.shader as usize).min(shaders.len().saturating_sub(1));
    let (shader, pair) = (shaders.get(index), pair_in(&store.work));
    let verdicts = use_verdicts(shaders.len() > 1);
    // Only another shader moves the editor, so that typing does not. In a log, the checked code lies far below the start.
    // A lesson's code is short, and on a phone the move would take the window past the lesson's text.
    let shown = use_mut_ref(|| (pair.is_some() || store.work.detail(LESSON).is_some()).then_some(store.work.shader));
    let first_line = reply
        .fresh()
        .zip(shader)
        .map(|(answer, shader)| answer.report.findings.first().map_or(shader.line, |first| first.line));
    use_effect_with((store.work.shader, first_line), {
        let (revealed, cursor, store) = (revealed.setter(), cursor.setter(), store.clone());
        move |&(shader, line)| {
            if line.is_some() && shown.replace(Some(shader)) != Some(shader) {
                revealed.set(line);
                cursor.set(None);
                store.dispatch(Action::Detail(PAIR, String::new()));
            }
        }
    });
    let show_line = use_callback(revealed.setter(), |line: u32, revealed| revealed.set(Some(line)));
    let on_select = {
        let (revealed, cursor) = (revealed.setter(), cursor.setter());
        store.map(move |(first, last): (u32, u32)| {
            revealed.set(None);
            cursor.set((first == last).then_some(first));
            Action::Detail(PAIR, if first == last { String::new() } else { format!("{first}-{last}") })
        })
    };
    // A repair counts lines, so it suits only the text that it was made for.
    let on_fix = reply.is_fresh.then(|| {
        let (store, show_line, cursor) = (store.clone(), show_line.clone(), cursor.setter());
        Callback::from(move |repair: Repair| {
            keeping::edit(&store.work, repair.apply(&store.work.text.read()).as_str().into(), &store);
            store.dispatch(Action::Detail(PAIR, String::new()));
            cursor.set(None);
            show_line.emit(repair.line);
        })
    });
    let own_marks = reply.value.as_ref().map(|answer| Rc::clone(&answer.marks)).unwrap_or_default();
    let marks = use_memo((own_marks, Same(Rc::clone(&verdicts)), index), |(own, verdicts, shown)| {
        let others = verdicts.0.iter().enumerate().filter(|(index, _)| index != shown);
        // What is said of the text's comments is said of every shader.
        let others = others.flat_map(|(_, judged)| judged.marks.iter()).take(MOST_OTHER_MARKS);
        own.iter().chain(others.filter(|mark| !own.contains(mark))).cloned().collect::<Vec<_>>()
    });
    let tallies: Vec<_> = verdicts.iter().map(|judged| judged.tally).collect();
    let overruled_gpu = reply.value.as_ref().and_then(|answer| answer.report.overruled_gpu.clone());
    let has_several = shaders.len() > 1;
    let is_busy = !reply.is_fresh || (has_several && tallies.len() < shaders.len());
    html! {
        <div class="check-view">
            <section class="pane" aria-label="Text">
                <div class="pane-head">
                    <h2 class="clipped">{ &store.work.name }</h2>
                    <span class="spacer" />
                    <span class="muted clipped">{ "Select from one instruction to another to ask what applies between them" }</span>
                </div>
                <WorkEditor {marks} reveal={*revealed} selected={pair} {on_select} />
                <Pair lines={pair} show_line={&show_line} />
            </section>
            <section class="pane side scrolls" aria-label="Check" aria-busy={is_busy.to_string()}>
                if let Some(shader) = shader.filter(|_| has_several) {
                    <WholeText {tallies} {overruled_gpu} />
                    <h2 class="function-name clipped">{ format!("{}. {}", index + 1, shader.title) }</h2>
                }
                if let Some(answer) = &reply.value {
                    if has_several {
                        <p>{ answer.report.tally.headline() + "." }</p>
                        { verdict::basis(&answer.report, &show_line) }
                    } else {
                        { verdict::of_one(&answer.report, &show_line) }
                    }
                    <Generations current={[answer.report.generation.clone(), answer.report.gpu.clone()]} is_guess={!answer.report.candidates.is_empty()}
                        only={shader.filter(|_| has_several).map(|shader| shader.title.clone())} />
                    <FindingList examined={Same(Rc::clone(answer))} cursor={*cursor} show_line={&show_line} {on_fix} />
                    <h3>{ "What this rests on" }</h3>
                    <ul class="caveats">
                        { for answer.report.caveats.iter().map(|caveat| html! { <li>{ linked(caveat, &show_line) }</li> }) }
                        <li>{ "The rules are those in the Reference, which come from Mesa’s ACO, LLVM and AMD’s guides. Each is followed along every path." }</li>
                    </ul>
                } else if store.work.text.is_blank() {
                    <h3>{ "Paste a kernel or a shader" }</h3>
                    <p>{ "Wavelens follows every path through its assembly, and tells you which waits are missing. The text stays in your browser." }</p>
                    <p>{ words("It takes the output of `hipcc -S`, `llc` or `llvm-objdump -d`, Triton's `.amdgcn` files, and code written by hand. \
                        If the text does not name its GPU, start it with a line such as `; gpu: gfx942`.") }</p>
                } else if let Some(error) = &reply.error {
                    <p class="bad" role="alert">{ words(&sentence(error)) }</p>
                    <ResetOptions />
                } else {
                    <p class="muted">{ "Checking…" }</p>
                }
            </section>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct PairProps {
    lines: Option<(u32, u32)>,
    show_line: Callback<u32>,
}

#[function_component]
fn Pair(PairProps { lines, show_line }: &PairProps) -> Html {
    let reply = use_answer(lines.map(Between));
    let Some(answer) = &reply.value else { return Html::default() };
    html! {
        <section class="pair scrolls" aria-label="Between the selected instructions" aria-live="polite"
            aria-busy={(!reply.is_fresh).to_string()} tabindex="0">
            <h2>{ linked(&answer.summary, show_line) }</h2>
            { for answer.reasons.iter().map(|reason| html! { <p>{ linked(reason, show_line) }</p> }) }
        </section>
    }
}

/// A sentence whose instructions lead to their lines in the editor.
fn linked(prose: &Prose, show_line: &Callback<u32>) -> Html {
    let part = |span: &Span| match span {
        &Span::Instr { ref text, line: Some(line), .. } => html! {
            <button class="instr" title={format!("Show line {line}")} onclick={show_line.reform(move |_| line)}>
                { text }<small><span class="visually-hidden">{ " on line " }</span>{ line }</small>
            </button>
        },
        other => html! { <Sentence prose={Prose::from(other.clone())} /> },
    };
    prose.0.iter().map(part).collect()
}
