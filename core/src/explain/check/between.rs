//! Words for what does or does not apply between two instructions.

use super::Checked;
use crate::check::code::{End, Ending, Field, Hold, Relation};
use crate::explain::{list, prose, rule_link};
use crate::ir::InstrId;
use crate::rules::hazards::{HazardRule, Kind, Staged};
use crate::rules::{Rule, WaitRule};
use crate::target::Generations;
use crate::view::{PairAnswer, Prose};

impl Checked<'_> {
    pub fn unconnected(&self, one: InstrId, other: InstrId) -> PairAnswer {
        let summary =
            prose!["No path leads between ", self.name(one), " and ", self.name(other), ", so nothing applies."];
        PairAnswer { summary, reasons: Vec::new() }
    }

    /// `elsewhere` has the rules that would apply to the pair on other generations.
    pub fn pair(&self, pair: [InstrId; 2], relations: &[Relation], elsewhere: &[(&Rule, Generations)]) -> PairAnswer {
        let names = prose![self.name(pair[0]), " and ", self.name(pair[1])];
        let gpu = self.target.gpu;
        let hardware = if gpu.cdna().is_some() { gpu.name.into() } else { gpu.generation.to_string() };
        let summary = match relations.first() {
            Some(Relation::Open(need)) if need.doubt.is_none() => prose!["Something is missing between ", names, "."],
            Some(Relation::Open(_)) => prose!["Something may be missing between ", names, "."],
            Some(Relation::Refuted(_) | Relation::Ended { .. } | Relation::InOrder(_)) => {
                prose!["A rule concerns ", names, ", and it is met."]
            }
            _ => prose![format!("No rule of {hardware} applies between "), names, "."],
        };
        let mut reasons: Vec<Prose> = relations.iter().filter_map(|relation| self.relation(relation, pair)).collect();
        if reasons.is_empty() {
            reasons.extend(self.unrelated(pair, relations));
        }
        let other = |&(rule, generations): &(&Rule, Generations)| {
            prose![format!("On {generations}, "), rule_link(rule), " would ask for something between them."]
        };
        reasons.extend(elsewhere.iter().map(other));
        PairAnswer { summary, reasons }
    }

    fn relation(&self, relation: &Relation, [first, second]: [InstrId; 2]) -> Option<Prose> {
        let rest = match relation {
            Relation::Open(need) => {
                let mut words = prose![self.story(need), " That needs ", self.hold(need.hold), "."];
                let more = [self.measure(need), self.route(&need.path), need.doubt.map(|doubt| self.doubt(doubt))];
                more.into_iter().flatten().for_each(|sentence| words.push(prose![" ", sentence]));
                words
            }
            Relation::Refuted(need) => prose![
                self.story(need),
                " But each path with nothing between them takes branches that contradict each other (",
                rule_link(WaitRule::PathRefute.rule()),
                ")."
            ],
            Relation::Ended { need, by, how } => {
                prose![self.story(need), " But ", self.name(*by), self.ending(*how), "."]
            }
            Relation::InOrder(WaitRule::OtherHalf) => {
                prose![self.name(second), " and ", self.name(first), " load different halves of one register."]
            }
            Relation::InOrder(_) => {
                prose![
                    self.name(second),
                    " overwrites a result of ",
                    self.name(first),
                    ", but the two finish in order."
                ]
            }
            Relation::Incomplete(_) => return None,
        };
        Some(prose![rule_link(relation.cause().rule()), ": ", rest])
    }

    fn ending(&self, how: Ending) -> Prose {
        let counter = |field| match field {
            Field::Counter(counter) => format!("`{}`", counter.name(self.target.generation())).into(),
            Field::Depctr(field) => format!("`{}`", field.name()).into(),
            _ => self.hold(Hold { field, amount: 1 }),
        };
        match how {
            Ending::Waited(field) => prose![" waits for ", counter(field), " in time"],
            Ending::Called => " calls code that is taken to wait for it".into(),
            Ending::Passed(End::Expired) => " puts enough distance between them".into(),
            Ending::Passed(End::Cleared) => " runs between them, which ends the hazard".into(),
            Ending::Passed(End::Overwritten) => " overwrites the register between them".into(),
            Ending::Passed(End::Implied(field)) => {
                prose![" waits for ", counter(Field::Depctr(field)), " by itself, as such instructions always do"]
            }
        }
    }

    fn unrelated(&self, [first, second]: [InstrId; 2], relations: &[Relation]) -> Vec<Prose> {
        let (earlier, later) = (&self.program[first], &self.program[second]);
        let feeds = earlier.writes().any(|written| later.reads().any(|read| read == written));
        let registers = if feeds {
            prose![self.name(second), " reads a result of the other, and no rule asks the code to wait for that one."]
        } else {
            prose![self.name(second), " reads no result of the other."]
        };
        // A VALU's mere use of a VGPR begins these, so naming them would say nothing.
        let is_telling = |rule: &HazardRule| {
            !matches!(rule.row().kind, Kind::Staged(Staged::PartialForwarding | Staged::LdsDirectAfterValu))
                && (earlier.is_mfma() || !matches!(rule.row().kind, Kind::Spaced))
        };
        let begun = relations.iter().filter_map(|relation| match relation {
            Relation::Incomplete(rule) if is_telling(rule) => Some(rule_link(rule.rule())),
            _ => None,
        });
        let begun = list(begun);
        let hazards = (!begun.is_empty()).then(|| {
            prose![
                self.name(first),
                " can begin the hazard ",
                begun,
                ", but the second instruction is not \
                one that completes it."
            ]
        });
        [registers].into_iter().chain(hazards).collect()
    }
}
