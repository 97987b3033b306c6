//! Banners: what went wrong, what takes long, and what the user should know about this run.

use gloo::timers::callback::Interval;
use wavelens::view::{Agreement, Severity, Unfinished};
use yew::prelude::*;

use super::settings::ResetOptions;
use crate::engine::{Status, use_connection};
use crate::state::{Action, LESSON, Tab, use_bench, use_store};
use crate::widgets::{Sentence, sentence, words};

const TICK_MS: u32 = 500;
const RUNNING: &str = "Running the passes";

#[derive(PartialEq, Properties)]
pub struct NoticesProps {
    /// Whether the passes are running.
    pub is_waiting: bool,
}

fn notice(
    tone: &'static str,
    role: &'static str,
    body: Html,
    button: Option<(&'static str, Callback<MouseEvent>)>,
) -> Html {
    html! {
        <div class={classes!("notice", tone)} {role}>
            <p>{ body }</p>
            if let Some((label, onclick)) = button {
                <button class="small" {onclick}>{ label }</button>
            }
        </div>
    }
}

#[function_component]
pub fn Notices(&NoticesProps { is_waiting }: &NoticesProps) -> Html {
    let (store, bench) = (use_store(), use_bench());
    let mut notices = vec![html! { <WorkerNotice {is_waiting} /> }];
    if let Some(mishap) = &store.mishap {
        notices.push(notice("refused", "alert", mishap.into(), Some(("Dismiss", store.on(Action::Mishap(None))))));
    }
    if let Some(news) = &store.news {
        notices.push(notice("current", "status", news.into(), Some(("Dismiss", store.on(Action::News(None))))));
    }
    if let (Tab::Steps | Tab::Overview, Some(overview)) = (store.work.tab, &bench.overview) {
        if let Some(given_up) = bench.given_up().filter(|_| bench.unfinished(&store).is_none()) {
            notices.push(notice("culprit", "status", sentence(&given_up.reason).into(), None));
        }
        let count = |severity| overview.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
        if let Some(worst) = overview.diagnostics.iter().min_by_key(|diagnostic| diagnostic.severity) {
            let tone = if worst.severity == Severity::Error { "refused" } else { "culprit" };
            let others = overview.diagnostics.len() - 1;
            let more = match (others, count(Severity::Error).saturating_sub(1)) {
                (0, _) => String::new(),
                (_, 0) => format!(" (and {others} more)"),
                (_, errors) => format!(" (and {others} more; {} errors in all)", errors + 1),
            };
            let body = words(&format!("Line {}: {}{more}", worst.line, worst.message));
            notices.push(notice(tone, "status", body, Some(("Show", store.on(Action::ShowLine(worst.line))))));
        }
    }
    if let (Tab::Steps, Some(overview), Some(stage)) = (store.work.tab, &bench.overview, bench.stage()) {
        let failed = stage.checked.iter().chain([&stage.verdict]).filter(|verdict| verdict.result == Agreement::Fails);
        let notes = failed.filter(|_| !store.work.poses_question()).map(|verdict| ("culprit", &verdict.detail));
        // These are for whoever brought the text, and a lesson says what matters about its own.
        let is_lessons = store.work.detail(LESSON).is_some() && !store.work.is_own;
        let remarks = stage.notes.iter().chain(&overview.advice).filter(|_| !is_lessons);
        let notes = notes.chain(remarks.map(|note| ("context", note)));
        notices
            .extend(notes.map(|(tone, note)| notice(tone, "note", html! { <Sentence prose={note.clone()} /> }, None)));
    }
    html! { <div class="notices">{ for notices }</div> }
}

/// Stands in for a view while the text gives no run, or the pass on screen no result.
#[function_component]
pub fn Refusal() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let of_pass = bench.unfinished(&store).map(|Unfinished { gave_up, reason, .. }| match gave_up {
        true => reason.clone(),
        false => format!("this pass did not run, since it needs the result of an earlier one: {reason}"),
    });
    html! {
        <div class="empty">
            <p role="alert">{ of_pass.or(bench.refusal).map(|refusal| words(&sentence(&refusal))) }</p>
            <button class="primary" onclick={store.on(Action::ShowTab(Tab::Input))}>{ "Show the text" }</button>
            <ResetOptions />
        </div>
    }
}

#[function_component]
fn WorkerNotice(&NoticesProps { is_waiting }: &NoticesProps) -> Html {
    let status = use_context::<Status>().expect("the app provides the status");
    let client = use_connection().client;
    let ticks = use_state_eq(|| 0);
    use_effect_with((is_waiting, status.clone()), {
        let ticks = ticks.setter();
        move |&(is_waiting, _)| {
            ticks.set(0);
            let mut passed = 1..;
            let timer = is_waiting.then(|| Interval::new(TICK_MS, move || ticks.set(passed.next().unwrap_or(0))));
            move || drop(timer)
        }
    });
    let restart = Some((
        "Start again",
        Callback::from({
            let client = client.clone();
            move |_| client.restart()
        }),
    ));
    match status {
        Status::Failed(cause) => {
            let body = html! { <>{ "The worker that runs the passes failed. Your text is safe. " }<small>{ cause }</small></> };
            notice("refused", "alert", body, restart)
        }
        Status::Cancelled => notice("culprit", "status", "Cancelled. Your text is kept.".into(), restart),
        Status::Running if *ticks > 0 && is_waiting => {
            let words = format!(" {RUNNING}… {} s", *ticks * TICK_MS / 1000);
            let body = html! { <><progress aria-label={RUNNING} />{ words }</> };
            notice("current", "status", body, Some(("Cancel", Callback::from(move |_| client.stop(Status::Cancelled)))))
        }
        Status::Running => Html::default(),
    }
}
