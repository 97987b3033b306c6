//! The tabs of the passes, and under them the breadcrumb and the verdicts on the pass that is on screen.

use wavelens::Pass;
use wavelens::view::{Agreement, Verdict};
use yew::prelude::*;

use super::breadcrumb::Breadcrumb;
use crate::check::questions::MissingAtAGlance;
use crate::engine::use_answer;
use crate::state::{Action, Tab, use_bench, use_store};
use crate::widgets::{Menu, Sentence};

#[function_component]
pub fn PipelineTabs() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let tab = |title: &str, note: &str, is_current: bool, action: Action| {
        html! {
            <button class="stage" aria-current={is_current.then_some("page")} onclick={store.on(action)}>
                { title }
                if !note.is_empty() { { " " }<small>{ note }</small> }
            </button>
        }
    };
    // A fault that no pass mends, such as one at a barrier, would show nowhere else among the steps.
    let is_stepping = store.work.tab == Tab::Steps && bench.frame.is_some();
    let is_wanted = is_stepping && bench.overview.as_ref().is_some_and(|overview| overview.is_assembly);
    let missing = use_answer(is_wanted.then_some(MissingAtAGlance)).fresh().map_or(0, |missing| **missing);
    let stage = bench.stage().filter(|_| store.work.tab == Tab::Steps);
    let shown = stage.map(|stage| stage.pass).or(bench.unfinished(&store).map(|unfinished| unfinished.pass));
    let asides = bench.overview.as_ref().map_or(&[][..], |overview| &overview.asides);
    let owner = |pass: Pass| asides.iter().find(|(aside, _)| *aside == pass).map(|(_, compiler)| compiler.as_str());
    let pass_tab = |pass: Pass| {
        let overview = bench.overview.as_ref()?;
        let ran = overview.stages.iter().find(|stage| stage.pass == pass);
        let unfinished = overview.unfinished.iter().find(|unfinished| unfinished.pass == pass);
        let (note, action) = match ran {
            Some(ran) => (&*ran.changes, Action::ShowPass(pass)),
            None if unfinished.is_some_and(|it| it.gave_up) => ("gave up", Action::ShowPass(pass)),
            None if unfinished.is_some() => ("no result", Action::ShowPass(pass)),
            None if !overview.offered.contains(&pass) => return None,
            None => {
                (owner(pass).unwrap_or("not run"), Action::All(vec![Action::AddPass(pass), Action::ShowPass(pass)]))
            }
        };
        let leave_out = format!("Take “{}” out of the run", pass.title());
        // The same shape whether it ran or not, so that the focus stays on the tab that was clicked.
        Some(html! {
            <>
                { tab(pass.title(), note, shown == Some(pass), action) }
                if ran.is_some_and(|ran| ran.is_optional) || unfinished.is_some_and(|it| it.is_optional) {
                    <button class="leave-out" aria-label={leave_out.clone()} title={leave_out} onclick={store.on(Action::RemovePass(pass))}>{ "✕" }</button>
                }
            </>
        })
    };
    let chain = Pass::ALL.iter().filter(|&&pass| owner(pass).is_none()).filter_map(|&pass| pass_tab(pass));
    html! {
        <>
            <nav class="pipeline" aria-label="Pipeline">
                { tab("Overview", "", store.work.tab == Tab::Overview, Action::ShowTab(Tab::Overview)) }
                <span class="divider" />
                { tab("Input", "", store.work.tab == Tab::Input, Action::ShowTab(Tab::Input)) }
                { for chain.map(|tab| html! { <><span class="arrow" aria-hidden="true">{ "›" }</span>{ tab }</> }) }
                <span class="divider" />
                { for asides.iter().filter_map(|&(pass, _)| pass_tab(pass)) }
                if store.work.tab == Tab::Check || bench.overview.as_ref().is_some_and(|overview| overview.has_listing) {
                    <button class="stage" aria-current={(store.work.tab == Tab::Check).then_some("page")} onclick={store.on(Action::ShowTab(Tab::Check))}>
                        { "Check" }
                        if missing > 0 { { " " }<small><b class="bad">{ format!("{missing} missing") }</b></small> }
                    </button>
                }
            </nav>
            <section class="whereabouts" aria-label="Place and verdicts">
                <Breadcrumb />
                if let Some(stage) = stage.filter(|_| !store.work.poses_question()) {
                    { for stage.checked.iter().map(|checked| verdict("checked", checked)) }
                    { verdict("verdict", &stage.verdict) }
                }
            </section>
        </>
    }
}

fn verdict(id: &'static str, verdict: &Verdict) -> Html {
    let (class, sign) = match verdict.result {
        Agreement::Holds => ("good", "✓ "),
        Agreement::Fails => ("bad", "✕ "),
        Agreement::Unknown => ("muted", ""),
    };
    html! {
        <Menu {id} class={classes!("verdict", class)} label={html! { <>{ sign }{ &verdict.label }</> }}>
            <p class="verdict-detail"><Sentence prose={verdict.detail.clone()} /></p>
        </Menu>
    }
}
