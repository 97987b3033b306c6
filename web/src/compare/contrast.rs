//! One shader under both settings: the results side by side, the figures, and the first decision that differs.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavelens::view::{ChangedRule, Contrast, Fork, Position, RuleChange, WHAT_IF, release_name};
use wavelens::{Error, Pass};
use yew::prelude::*;

use super::figures::{FOLLOWING_ROWS, cycles, empty, figures};
use super::sides::{SHOWN, Sides};
use crate::engine::{Desk, Question, use_answer};
use crate::state::{Action, Store, use_store};
use crate::widgets::{Reveal, Select, choice, inert, words};
use crate::workbench::SideBySideView;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ContrastOf {
    sides: Sides,
    /// The pass whose results the user chose to see.
    shown: Option<Pass>,
    row: Option<u32>,
}

impl Question for ContrastOf {
    /// With the row that was asked for. `None` if the pass cannot run on this text.
    type Answer = Option<(Option<u32>, Contrast)>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let Self { sides, shown, row } = self;
        let [before, after] = desk.pair(sides.titles.join(" "), |desk| sides.run(desk, desk.shader()?, true))?;
        let shown = shown.filter(|pass| before.passes().contains(pass) && after.passes().contains(pass));
        Ok(before.contrast(after, sides.pass.or(shown), row).map(|contrast| (row, contrast)))
    }
}

#[derive(PartialEq, Properties)]
pub struct ContrastProps {
    pub sides: Sides,
    /// Shown below the figures.
    pub children: Html,
}

#[function_component]
pub fn ContrastView(ContrastProps { sides, children }: &ContrastProps) -> Html {
    let store = use_store();
    let chosen: Option<Pass> = store.work.detail(SHOWN).and_then(|name| name.parse().ok());
    let subject = (sides.clone(), store.work.shader, chosen);
    let scrolled = use_state(|| None);
    let row = scrolled.as_ref().filter(|(of, _)| *of == subject).map(|&(_, row)| row);
    let reply = use_answer(Some(ContrastOf { sides: sides.clone(), shown: chosen, row }));
    let (programs, findings) = match (reply.value.as_ref(), &reply.error) {
        (Some(answer), _) if let Some((row, contrast)) = &**answer => {
            let (centre, occasion) = (contrast.programs.centre, Rc::as_ptr(answer).addr());
            let company = centre..(centre + FOLLOWING_ROWS).min(contrast.programs.total);
            let reveal = row.is_none().then_some(Reveal { row: centre, company, occasion });
            let programs = html! {
                <SideBySideView titles={sides.titles.clone().map(AttrValue::from)} pairs={Rc::new(contrast.programs.clone())} {reveal}
                    on_need={move |row| scrolled.set(Some((subject.clone(), row)))} />
            };
            (programs, findings(contrast, sides, &store))
        }
        (Some(_), _) => {
            (empty("The pass of this switch does not run on this text, so it changes nothing"), Html::default())
        }
        (None, Some(cause)) => (empty(cause), Html::default()),
        (None, None) => (empty("Running both"), Html::default()),
    };
    let contrast = reply.value.as_deref().and_then(Option::as_ref).map(|(_, contrast)| contrast);
    let shown = contrast.map(|contrast| contrast.pass).or(sides.pass);
    let others = contrast.filter(|contrast| sides.pass.is_none() && contrast.differing.len() > 1).map(|contrast| {
        let passes = Pass::ALL.iter().filter(|&pass| contrast.differing.contains(pass) || *pass == contrast.pass);
        html! {
            <Select label="The pass whose results are shown" value={contrast.pass.name()} on_choose={store.map(|name| Action::Detail(SHOWN, name))}>
                { for passes.map(|pass| choice(pass.name(), pass.title())) }
            </Select>
        }
    });
    html! {
        <div class="workbench split" aria-busy={(!reply.is_fresh).to_string()}>
            <section class="pane program" aria-label="Both results">
                <div class="pane-head"><h2>{ shown.map(|pass| format!("After the pass “{}”", pass.title())) }</h2><span class="spacer" />{ others }</div>
                { programs }
            </section>
            <section class="pane" aria-label="Differences">
                <div class="pane-head"><h2>{ "Differences" }</h2></div>
                <div class="side scrolls summary" tabindex="0" role="group" aria-label="Figures">{ findings }{ children.clone() }</div>
            </section>
        </div>
    }
}

fn findings(contrast: &Contrast, sides: &Sides, store: &Store) -> Html {
    let decision = |fork: &Fork, side: usize| {
        let position = Position { pass: fork.pass, step: fork.steps[side] };
        let set = Action::Set { key: sides.key.clone(), value: sides.values[side].clone() };
        let run = [sides.pin(), set].into_iter().chain(sides.pass.map(Action::AddPass));
        html! {
            <button class="entry current" onclick={store.on(Action::All(run.chain([Action::GoTo(position)]).collect()))}>
                <small><b>{ &sides.titles[side] }</b>{ format!(" · go to step {} of {}", position.step + 1, position.pass.title()) }</small>
                <span>{ fork.headlines[side].as_ref().map_or("The pass is over by then.".into(), |headline| {
                    html! { <>{ &headline.badge }{ ". " }{ inert(&headline.sentence) }</> }
                }) }</span>
            </button>
        }
    };
    let notes = |warns: bool| {
        let notes = contrast.change.notes.iter().filter(move |note| note.starts_with(WHAT_IF) == warns);
        notes.map(move |note| html! { <p class={if warns { "warn" } else { "caption" }}>{ words(note) }</p> })
    };
    html! {
        <>
            <h3>{ "This shader" }</h3>
            { for notes(true) }
            { cycles(&contrast.change) }
            <p>{ match contrast.change.instructions_changed {
                0 if sides.values[0] == sides.values[1] => "A and B are the same. Give one of them another value.".into(),
                0 => "Both give the same code.".into(),
                _ => contrast.change.summary() + ".",
            } }</p>
            { figures(&contrast.change.figures, contrast.change.estimated.is_some()) }
            { for notes(false) }
            <h3>{ "The first decision that differs" }</h3>
            { contrast.first_difference.as_ref().map_or_else(
                || html! { <p class="muted">{ if sides.key == "compiler" { "No decision changes the code." } else { "Every decision is the same." } }</p> },
                |fork| html! { <>{ decision(fork, 0) }{ decision(fork, 1) }{ fork.changed.as_ref().map(|rule| changed_rule(rule, store)) }</> },
            ) }
        </>
    }
}

fn changed_rule(rule: &ChangedRule, store: &Store) -> Html {
    let change =
        |change: &RuleChange| html! { <p><b>{ release_name(&change.compiler) }{ ": " }</b>{ words(&change.what) }</p> };
    html! {
        <>
            <h3>{ rule.heading() }</h3>
            <p><button class="link" onclick={store.on(Action::ShowRule(Some(rule.id.clone())))}>{ &rule.title }</button>{ " " }<code>{ &rule.id }</code></p>
            { for rule.changes.iter().map(change) }
        </>
    }
}
