//! A rule's page, which the reference and every decision's link both show.

use wavelens::Pass;
use wavelens::view::RuleEntry;
use yew::prelude::*;

use super::PAGE;
use crate::ask::NextFiringButton;
use crate::engine::questions::Catalogue;
use crate::engine::use_answer;
use crate::examples;
use crate::state::{Action, Tab, Work, use_store};
use crate::widgets::{Dialog, use_file, words};

#[function_component]
pub fn RuleDialog() -> Html {
    let store = use_store();
    let catalogue = use_answer(store.rule.as_ref().map(|_| Catalogue)).value.unwrap_or_default();
    let Some(rule) = catalogue.iter().find(|rule| Some(&rule.id) == store.rule.as_ref()) else {
        return Html::default();
    };
    html! {
        <Dialog title={rule.title.clone()} on_close={store.on(Action::ShowRule(None))}>
            <RulePage rule={rule.clone()} />
        </Dialog>
    }
}

pub fn topic_title(rule: &RuleEntry) -> &'static str {
    rule.topic.parse().map_or("Cycle model", Pass::title)
}

#[derive(PartialEq, Properties)]
pub struct RulePageProps {
    pub rule: RuleEntry,
}

#[function_component]
pub fn RulePage(RulePageProps { rule }: &RulePageProps) -> Html {
    let store = use_store();
    let is_hazard = rule.topic == Pass::Hazards.name();
    let illustrated = use_file(is_hazard.then(|| "hazards.txt".into()));
    let has_specimens = illustrated.is_some_and(|ids| ids.lines().any(|id| id == rule.id));
    let example = examples::all().into_iter().find(|example| example.rule.as_ref() == Some(&rule.id));
    let open_example = example.map(|example| {
        let store = store.clone();
        move |_| examples::open(&example, &store)
    });
    let look_up = {
        let (store, id) = (store.clone(), rule.id.clone());
        move |_| {
            let actions = [Action::ShowRule(None), Action::Detail(PAGE, id.clone()), Action::ShowTab(Tab::Reference)];
            actions.into_iter().for_each(|action| store.dispatch(action));
        }
    };
    let (when, then) = if is_hazard && has_specimens { ("Trigger", "Mitigation") } else { ("When", "Then") };
    html! {
        <div class="rule-page">
            <dl>
                <dt>{ "Rule" }</dt><dd><code>{ &rule.id }</code>{ " · " }{ topic_title(rule) }</dd>
                if let Some(upstream) = &rule.upstream {
                    <dt>{ "Upstream" }</dt><dd><code>{ upstream }</code></dd>
                }
                <dt>{ "Generations" }</dt><dd>{ rule.generations.join(", ") }</dd>
            </dl>
            <h3>{ when }</h3><p>{ words(&rule.when) }</p>
            <h3>{ then }</h3><p>{ words(&rule.effect) }</p>
            <h3>{ "Why" }</h3><p>{ words(&rule.why) }</p>
            if rule.undocumented {
                <p class="reply toned culprit">
                    <b>{ "Not documented by AMD. " }</b>{ "The rule is the compiler's. This reason is only a way to picture it." }
                </p>
            }
            if rule.quirk {
                <p class="reply toned candidate">
                    <b>{ "A quirk. " }</b>{ "It looks accidental, but the compiler does it, so Wavelens does too." }
                </p>
            }
            <div class="actions">
                <NextFiringButton class="primary" rule={rule.id.clone()}>{ "Run to its next firing" }</NextFiringButton>
                if let Some(onclick) = open_example {
                    <button {onclick}>{ "See it in a real shader" }</button>
                }
                if store.rule.is_some() {
                    <button onclick={look_up}>{ "Open in the reference" }</button>
                }
            </div>
            if has_specimens {
                <div class="specimens">
                    <Specimen rule={rule.id.clone()} kind="hit" title="Example" />
                    <Specimen rule={rule.id.clone()} kind="miss" title="Near miss" />
                </div>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SpecimenProps {
    rule: String,
    kind: &'static str,
    title: &'static str,
}

/// One of the small programs of `static/examples/hazards`.
#[function_component]
fn Specimen(SpecimenProps { rule, kind, title }: &SpecimenProps) -> Html {
    let store = use_store();
    let Some(text) = use_file(Some(format!("static/examples/hazards/{rule}.{kind}.aco"))) else {
        return Html::default();
    };
    let is_heading = |line: &&str| ["After ", "ACO shader", "/*"].iter().any(|start| line.starts_with(start));
    let code =
        text.lines().filter(|line| !is_heading(line)).map(|line| line.replace('\t', "  ") + "\n").collect::<String>();
    let (name, rule) = (format!("{title}: {rule}"), rule.clone());
    let onclick = store.map(move |_| {
        let work = Work { is_own: false, pass: Some(Pass::Hazards), ..Work::new(&name, &*text) };
        Action::Open(work, Some(rule.clone()))
    });
    html! {
        <div>
            <h3>{ *title }</h3>
            <pre>{ code }</pre>
            <button class="small" {onclick}>{ format!("Step through the {}", title.to_ascii_lowercase()) }</button>
        </div>
    }
}
