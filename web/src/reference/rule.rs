//! A rule's page, which the reference and every decision's link both show.

use std::rc::Rc;

use wavelens::Pass;
use wavelens::view::{LLVM, RuleEntry, release_name};
use yew::prelude::*;

use super::PAGE;
use crate::ask::{NextFiring, NextFiringButton};
use crate::engine::use_answer;
use crate::examples;
use crate::state::{Action, Tab, Work, use_bench, use_store};
use crate::widgets::{Dialog, explained, use_contents, use_file};

/// The rules of the release on screen, or what to show until their texts have arrived.
#[hook]
pub fn use_catalogue(is_wanted: bool) -> Result<Rc<Vec<RuleEntry>>, Html> {
    let compiler = use_bench().fact("compiler").map(|fact| fact.value.clone());
    use_contents("rules.md", is_wanted, compiler, |texts, compiler| {
        let rules = wavelens::catalogue_with(texts, compiler.as_deref());
        rules.iter().all(|rule| !rule.when.is_empty()).then_some(rules)
    })
}

#[function_component]
pub fn RuleDialog() -> Html {
    let store = use_store();
    let catalogue = use_catalogue(store.rule.is_some());
    let Some(id) = &store.rule else { return Html::default() };
    let (title, contents) = match catalogue.map(|rules| rules.iter().find(|rule| rule.id == *id).cloned()) {
        Ok(Some(rule)) => (rule.title.clone(), html! { <RulePage {rule} /> }),
        Ok(None) => return Html::default(),
        Err(stand_in) => (id.clone(), stand_in),
    };
    html! { <Dialog {title} on_close={store.on(Action::ShowRule(None))}>{ contents }</Dialog> }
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
    let firing = use_answer(Some(NextFiring { rule: rule.id.clone(), from: None }));
    let is_hazard = rule.topic == Pass::Hazards.name();
    let illustrated = use_file((is_hazard || rule.topic == Pass::Waits.name()).then(|| "specimens.txt".into()));
    let ending = format!("/{}.txt", rule.id);
    let path = illustrated.and_then(|paths| paths.lines().find(|path| path.ends_with(&ending)).map(String::from));
    let has_specimens = path.is_some();
    let specimens = use_file(path);
    let running = use_bench().fact("compiler").map(|fact| fact.value.clone());
    // Under LLVM, the other passes are those of the release that the rule is described for.
    let is_borrowed = |id: &str| id == LLVM && !is_hazard && !rule.compilers.is_empty();
    let lacking = running.filter(|id| rule.compiler.is_some() && !rule.compilers.contains(id) && !is_borrowed(id));
    let compiler = rule.compiler.clone().filter(|_| !rule.compilers.is_empty());
    // What an example says holds for ACO's form of a rule, from which LLVM's can differ.
    let acos = || rule.compilers.iter().rfind(|id| *id != LLVM).cloned();
    let stepper = compiler.clone().filter(|_| is_hazard).map(|id| if id == LLVM { acos().unwrap_or(id) } else { id });
    let specimen = |kind: &str, title: &'static str| {
        let (heading, text) = first_case(specimens.as_deref()?, kind)?;
        let why = heading.strip_prefix("miss: ").map(String::from);
        Some(html! { <Specimen rule={rule.id.clone()} {text} {title} {why} compiler={stepper.clone()} /> })
    };
    let example = examples::all().iter().find(|example| example.rule.as_ref() == Some(&rule.id));
    let open_example = example.map(|example| {
        let store = store.clone();
        move |_| examples::open(example, &store)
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
                <dt>{ if rule.chips.is_empty() { "Generations" } else { "Chips" } }</dt><dd>{ rule.hardware() }</dd>
                <dt>{ "Compilers" }</dt><dd>{ rule.owners() }</dd>
            </dl>
            if let (Some(lacking), Some(described)) = (&lacking, &compiler) {
                <p class="reply toned context">
                    { format!("{} does not have this rule. This is how it reads in {}.", release_name(lacking), release_name(described)) }
                </p>
            } else if let Some(described) = compiler.as_ref().filter(|_| !rule.changes.is_empty()) {
                <p class="caption">{ format!("This is how it reads in {}.", release_name(described)) }</p>
            }
            <h3>{ when }</h3><p>{ explained(&rule.when) }</p>
            <h3>{ then }</h3><p>{ explained(&rule.effect) }</p>
            <h3>{ "Why" }</h3><p>{ explained(&rule.why) }</p>
            { for rule.changes.iter().map(|change| html! {
                <><h3>{ format!("Changed in {}", release_name(&change.compiler)) }</h3><p>{ explained(&change.what) }</p></>
            }) }
            if rule.undocumented {
                <p class="reply toned culprit">
                    <b>{ "AMD does not document why. " }</b>{ "Its guides may state the rule, but this reason is only a way to picture it." }
                </p>
            }
            if rule.quirk {
                <p class="reply toned candidate">
                    <b>{ "A quirk. " }</b>{ "It looks accidental, but the compiler does it, so Wavelens does too." }
                </p>
            }
            <div class="actions">
                if lacking.is_none() && firing.fresh().is_some_and(|found| found.is_none()) {
                    <span class="muted">{ "No step in the open code is decided by this rule alone." }</span>
                } else if lacking.is_none() {
                    <NextFiringButton class="primary" rule={rule.id.clone()}>{ "Run to its next firing" }</NextFiringButton>
                }
                if let Some(onclick) = open_example {
                    <button {onclick}>{ "See it in a real shader" }</button>
                }
                if store.rule.is_some() {
                    <button onclick={look_up}>{ "Open in the reference" }</button>
                }
            </div>
            if has_specimens {
                <div class="specimens">
                    { for specimen("hit", "Example") }
                    { for specimen("miss", "Near miss") }
                </div>
            }
        </div>
    }
}

/// The heading of the first `hit` or `miss` in a file of examples, and its text without marks or the lines that cure it.
fn first_case<'a>(file: &'a str, kind: &str) -> Option<(&'a str, String)> {
    let (heading, case) = file.split("== ").find(|case| case.starts_with(kind))?.split_once('\n')?;
    let lines = case.lines().filter(|line| !line.starts_with('+'));
    Some((heading, lines.flat_map(|line| [line.trim_start_matches(['-', '~']), "\n"]).collect()))
}

#[derive(PartialEq, Properties)]
struct SpecimenProps {
    rule: String,
    text: String,
    title: &'static str,
    /// For a near miss: what differs from the example, and what comes of that.
    why: Option<String>,
    /// A release whose pass has the rule. Without one there is no step to show, and the text opens in the Check tab.
    compiler: Option<String>,
}

/// A small program that shows a rule.
#[function_component]
fn Specimen(SpecimenProps { rule, text, title, why, compiler }: &SpecimenProps) -> Html {
    let store = use_store();
    let is_heading = |line: &&str| ["After ", "ACO shader", "/*"].iter().any(|start| line.starts_with(start));
    let code =
        text.lines().filter(|line| !is_heading(line)).map(|line| line.replace('\t', "  ") + "\n").collect::<String>();
    let verb = if compiler.is_some() { "Step through" } else { "Check" };
    let (name, rule, text, compiler) = (format!("{title}: {rule}"), rule.clone(), text.clone(), compiler.clone());
    let news = Action::News(why.as_ref().map(|why| format!("Unlike the example: {}", why.replace('`', ""))));
    let onclick = store.map(move |_| {
        let work = Work { is_own: false, ..Work::new(&name, &*text) };
        let opening = match compiler.clone() {
            None => Action::Open(Work { tab: Tab::Check, ..work }, None),
            Some(id) => {
                let options = [("compiler".into(), id)].into();
                Action::Open(Work { pass: Some(Pass::Hazards), options, ..work }, Some(rule.clone()))
            }
        };
        Action::All(vec![opening, news.clone()])
    });
    html! {
        <div>
            <h3>{ *title }</h3>
            <pre>{ code }</pre>
            if let Some(why) = why { <p class="why">{ explained(why) }</p> }
            <button class="small" {onclick}>{ format!("{verb} the {}", title.to_ascii_lowercase()) }</button>
        </div>
    }
}
