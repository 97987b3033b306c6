//! Sums up what a pass did in one visit to a block.

use std::cmp::Reverse;

use crate::explain::{Scene, code, count, list, prose, rule_link};
use crate::ir::InstrId;
use crate::plural::thousands;
use crate::rules::Rule;
use crate::sorting::Arrange;
use crate::trace::{Gist, Outcome, Touch};
use crate::view::{Evidence, Headline, Panel, PanelBody, Role};

const MOST_RULES: usize = 5;

/// `is_again` if the pass has been in the block before.
pub fn sum_up(gists: &[Gist], touched: &[(InstrId, Touch)], is_again: bool, scene: &Scene) -> (Headline, Evidence) {
    let deed = |&(id, touch): &(InstrId, Touch)| match touch {
        Touch::Inserted => "inserted",
        Touch::Removed => "took out",
        Touch::Rewritten if scene.program[id].dual.is_some() => "paired",
        Touch::Rewritten => "rewrote",
        Touch::Moved => "moved",
    };
    let mut evidence = Evidence::default();
    for touch in touched.iter().filter(|(_, touch)| *touch != Touch::Removed) {
        evidence.mark(touch.0, Role::Changed, deed(touch).replace("rewrote", "rewritten"));
    }
    let total = |wanted| touched.iter().filter(|touch| deed(touch) == wanted).count();
    let pairs = total("paired");
    let mut deeds = Vec::new();
    for verb in ["moved", "inserted", "rewrote", "took out"] {
        // One half of each pair leaves the program to join the other.
        let number = total(verb).saturating_sub(if verb == "took out" { pairs } else { 0 });
        deeds.extend((number > 0).then(|| format!("{verb} {}", tally(number, "instruction"))));
    }
    deeds.extend((pairs > 0).then(|| format!("made {}", tally(pairs, "pair"))));

    let name = scene.program[scene.block].name();
    let opening = if is_again { "Back in " } else { "In " };
    let made = format!(", the pass made {}", tally(gists.len(), "decision"));
    let result = if deeds.is_empty() { prose![" and changed nothing"] } else { prose![". In all it ", list(deeds)] };
    for (title, outcome) in [("Rules that changed it", Outcome::Changed), ("Rules that refused", Outcome::Refused)] {
        let line = |(rule, steps): &(&Rule, Vec<usize>)| {
            prose![format!("{} × {}: ", thousands(steps.len() as u64), rule.title), rule_link(rule)]
        };
        let rules = by_rule(gists, outcome);
        let lines = rules.iter().take(MOST_RULES).map(line).collect();
        let further = rules.len().saturating_sub(MOST_RULES);
        let mut caption = if further > 0 { format!("And {}. ", count(further, "other rule")) } else { String::new() };
        if outcome == Outcome::Changed && rules.iter().map(|(_, steps)| steps.len()).sum::<usize>() > touched.len() {
            caption.push_str("These count decisions, and several can concern one instruction.");
        }
        evidence
            .panels
            .extend((!rules.is_empty()).then(|| Panel::new(title, PanelBody::Lines(lines)).captioned(caption)));
    }
    (Headline { badge: "Whole block".into(), sentence: prose![opening, code(name), made, result, "."] }, evidence)
}

/// In a long block these run into the thousands.
fn tally(number: usize, noun: &str) -> String {
    count(thousands(number as u64), noun)
}

/// Each rule that decided with this outcome, and the places in `gists` where it did. The busiest comes first.
pub fn by_rule(gists: &[Gist], outcome: Outcome) -> Vec<(&'static Rule, Vec<usize>)> {
    let mut rules: Vec<(&'static Rule, Vec<usize>)> = Vec::new();
    for (step, gist) in gists.iter().enumerate().filter(|(_, gist)| gist.outcome == outcome) {
        match rules.iter_mut().find(|(rule, _)| rule.id == gist.rule.id) {
            Some((_, steps)) => steps.push(step),
            None => rules.push((gist.rule, vec![step])),
        }
    }
    rules.arrange_by_key(|(_, steps)| Reverse(steps.len()));
    rules
}
