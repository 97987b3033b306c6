//! The Input tab: the editor, and what was made of its text.

use std::rc::Rc;

use wavelens::view::{Diagnostic, Severity};
use yew::prelude::*;

use crate::chrome::{ResetOptions, TargetForm};
use crate::editor::{WorkEditor, is_large};
use crate::state::{Action, Tab, Work, use_bench, use_store};
use crate::widgets::words;

const MOST_LISTED: usize = 50;
const LINES_IN_VIEW: u32 = 15;

#[function_component]
pub fn InputView() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let diagnostics = bench.overview.as_ref().map(|overview| overview.diagnostics.clone()).unwrap_or_default();
    let shader = bench.shaders.as_ref().and_then(|shaders| shaders.get(store.work.shader as usize));
    // The answer may come when the user is typing already, so the cursor moves only if there is something to find.
    let has_several = bench.shaders.as_ref().is_some_and(|shaders| shaders.len() > 1);
    let start = shader.map(|shader| shader.line).filter(|&line| has_several || line > LINES_IN_VIEW);
    // Of a large text, the editor itself goes to the chosen shader.
    let start = start.filter(|_| !(has_several && is_large(&store.work.text)));
    let reveal = store.revealed_line.or(start);
    // A link may have led the editor to another shader.
    let number =
        bench.shaders.as_ref().filter(|_| has_several).map(|all| all.len().min(store.work.shader as usize + 1));
    let is_blank = store.work.text.is_blank();
    let clear = Action::Open(Work { tab: Tab::Input, ..Work::pasted("") }, None);
    let problem = |diagnostic: &Diagnostic| {
        let (class, label) = match diagnostic.severity {
            Severity::Error => ("bad", "Error"),
            Severity::Warning => ("warn", "Warning"),
            _ => ("plain", "Note"),
        };
        html! {
            <li>
                <button class={classes!("link", class)} onclick={store.on(Action::ShowLine(diagnostic.line))}>
                    { format!("{label}, line {}", diagnostic.line) }
                </button>
                { ": " }{ words(&diagnostic.message) }
            </li>
        }
    };
    html! {
        <div class="input-view">
            <section class="pane" aria-label="Text">
                <div class="pane-head">
                    <h2 class="clipped">{ &store.work.name }</h2>
                    <span class="spacer" />
                    <button class="small" onclick={store.on(clear)}>{ "New text" }</button>
                </div>
                <WorkEditor marks={Rc::new(diagnostics.clone())} {reveal} reveals={store.reveals} />
            </section>
            <section class="pane side scrolls" aria-label="What was read">
                if bench.overview.is_some() {
                    <button class="primary wide" onclick={store.on(Action::ShowTab(Tab::Steps))}>{ "Step through it" }</button>
                    <h3>{ "Problems" }{ number.map(|number| format!(" in shader {number}")) }</h3>
                    if diagnostics.is_empty() {
                        <p class="good">{ "✓ Every line of this shader was understood." }</p>
                    }
                    <ul class="problems">{ for diagnostics.iter().take(MOST_LISTED).map(problem) }</ul>
                    if diagnostics.len() > MOST_LISTED {
                        <p class="muted">{ format!("And {} more, marked in the text.", diagnostics.len() - MOST_LISTED) }</p>
                    }
                    <h3>{ "Target" }</h3>
                    <TargetForm />
                } else if let Some(refusal) = bench.refusal.as_ref().filter(|_| !is_blank) {
                    <p class="bad" role="alert">{ words(&crate::widgets::sentence(refusal)) }</p>
                    <ResetOptions />
                }
                <h3>{ "What to paste" }</h3>
                <p>{ "A RADV log, ACO IR, AMDGPU assembly or LLVM MIR, whole or a fragment. It stays in your browser. \
                      To get a log from any Vulkan application on RADV:" }</p>
                <pre>{ "MESA_SHADER_CACHE_DISABLE=true \\\nRADV_DEBUG=shaders,shaderstats \\\nACO_DEBUG=liveinfo,perfinfo \\\n./app 2> shaders.log" }</pre>
            </section>
        </div>
    }
}
