//! Finding things in a session: instructions, rules, and what refused the most.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::engine::run::{Session, Stage};
use crate::ir::{BlockId, Instr, InstrId, Program};
use crate::pass::Pass;
use crate::rules::{self, Rule};
use crate::sorting::Arrange;
use crate::text::{aco, asm, print};
use crate::trace::Gist;
use crate::view::{Firings, Highlights, InstrMatch, Matches, Outcome, Position, Selection};

const MOST_HIGHLIGHTS: usize = 8;

impl Session {
    /// The first step at or after `from` that the rule with this id decides. At the end it starts over.
    #[doc(hidden)]
    pub fn next_firing(&self, rule: &str, from: Option<Position>) -> Option<Position> {
        let is_ahead = |at: Position| from.is_none_or(|from| (at.pass, at.step) >= (from.pass, from.step));
        self.first_step(|at, gist| gist.cites(rule) && is_ahead(at))
            .or_else(|| self.first_step(|_, gist| gist.cites(rule)))
    }

    #[doc(hidden)]
    pub fn block_of(&self, Selection { pass, instr }: Selection) -> Option<BlockId> {
        self.stage(pass)?.output.locate(instr).map(|(block, _)| block)
    }

    /// The step at which a pass puts in a wait or mitigation for the instruction on `line`. One of `rule` is preferred.
    #[doc(hidden)]
    pub fn step_that_mends(&self, line: u32, rule: &str) -> Option<Position> {
        let mends = |at: Position, gist: &Gist| {
            let program = self.stage(at.pass).map(|stage| &stage.output);
            let is_there = |id: InstrId| program.is_some_and(|program| program[id].lines().any(|it| it == line));
            let instrs = [gist.subject, gist.anchor];
            matches!(at.pass, Pass::Waits | Pass::Hazards)
                && gist.outcome == Outcome::Changed
                && instrs.into_iter().flatten().any(is_there)
        };
        self.first_step(|at, gist| gist.rule.id == rule && mends(at, gist)).or_else(|| self.first_step(mends))
    }

    /// The step at which a rule decides for the `occurrence`th time, from 1, or the one before it in the same pass.
    #[doc(hidden)]
    pub fn nth_firing(&self, rule: &str, occurrence: u32, stops_short: bool) -> Option<Position> {
        let mut seen = 0;
        let at = self.first_step(|_, gist| {
            seen += u32::from(gist.rule.id == rule);
            seen == occurrence
        })?;
        Some(Position { step: at.step.checked_sub(stops_short.into())?, ..at })
    }

    /// The step that best shows a rule at work: the first at which it changes or refuses something, or else any first.
    #[doc(hidden)]
    pub fn showcase(&self, rule: &str) -> Option<Position> {
        let acting = self
            .first_step(|_, gist| gist.rule.id == rule && matches!(gist.outcome, Outcome::Changed | Outcome::Refused));
        acting.or_else(|| self.next_firing(rule, None))
    }

    /// `query` is a line's number, a register, a temporary, or a part of an instruction as shown or of a rule's id, title
    /// or upstream name. Of the instructions that match, those of `wanted_hits` are listed.
    #[doc(hidden)]
    pub fn search(&self, pass: Pass, query: &str, wanted_hits: Range<usize>) -> Matches {
        let query = query.trim().to_lowercase();
        let Some(stage) = self.stage(pass).filter(|_| !query.is_empty()) else { return Matches::default() };
        let (program, wanted) = (&stage.output, aco::whole_register(&query).or_else(|| asm::whole_register(&query)));
        let is_temp = |temp| query.strip_prefix('%') == Some(program.temp_name(temp));
        let is_match = |instr: &Instr| match wanted {
            Some(wanted) => instr.definition_regs().chain(instr.operand_regs()).any(|range| range.overlaps(wanted)),
            None if query.starts_with('%') => instr.temps_defined().chain(instr.temps_read()).any(is_temp),
            None => print::compact(program, instr).to_lowercase().contains(&query),
        };
        // A line's instruction comes first, in this pass if it can be found here.
        let line = query.trim_start_matches("line").trim_start().parse().ok();
        let on_line = line.and_then(|line| self.selection_at(line)).and_then(|found| {
            let here = self.follow(found, pass).filter(|&id| program.locate(id).is_some());
            here.map(|id| (stage, id)).or(self.stage(found.pass).map(|home| (home, found.instr)))
        });
        let is_first = |id| on_line.is_some_and(|(home, first)| (home.pass, first) == (pass, id));
        let others =
            program.instrs().filter(|&(id, instr)| is_match(instr) && !is_first(id)).map(|(id, _)| (stage, id));
        let hits: Vec<(&Stage, InstrId)> = on_line.into_iter().chain(others).collect();

        let counts = self.firings(|_| true);
        let names = |rule: &&Rule| {
            [rule.id, rule.title, rule.upstream.unwrap_or_default()]
                .iter()
                .any(|name| name.to_lowercase().contains(&query))
        };
        let mut rules: Vec<_> =
            rules::all().filter(names).map(|rule| firings(rule, counts.get(rule.id).copied().unwrap_or(0))).collect();
        rules.arrange_by_key(|rule| Reverse(rule.count));
        rules.truncate(MOST_HIGHLIGHTS);
        let listed = hits.iter().take(wanted_hits.end).skip(wanted_hits.start);
        let instrs = listed.map(|&(stage, id)| instr_match(stage, id)).collect();
        Matches {
            rules,
            instrs,
            line: on_line.and(line),
            first: wanted_hits.start as u32,
            instr_count: hits.len() as u32,
        }
    }

    #[doc(hidden)]
    pub fn highlights(&self) -> Highlights {
        // Every scan ends somewhere; a stop counts as a refusal only where an instruction is in the way.
        let counts = self.firings(|gist| {
            gist.outcome == Outcome::Refused || (gist.outcome == Outcome::Stopped && gist.culprit.is_some())
        });
        let mut refusals: Vec<_> =
            counts.into_iter().filter_map(|(id, count)| Some(firings(rules::find(id)?, count))).collect();
        refusals.arrange_by_key(|rule| Reverse(rule.count));
        refusals.truncate(MOST_HIGHLIGHTS);
        Highlights { refusals }
    }

    fn first_step(&self, mut is_wanted: impl FnMut(Position, &Gist) -> bool) -> Option<Position> {
        self.stages.iter().find_map(|stage| {
            let steps = stage.gists().zip(0..).map(|(gist, step)| (Position { pass: stage.pass, step }, gist));
            steps.into_iter().find(|(at, gist)| is_wanted(*at, gist)).map(|(at, _)| at)
        })
    }

    /// A step counts for its own rule if `counts` says so, and always for the rules that objected in it.
    fn firings(&self, counts: impl Fn(&Gist) -> bool) -> BTreeMap<&'static str, u32> {
        let mut firings = BTreeMap::new();
        for gist in self.stages.iter().flat_map(Stage::gists) {
            for rule in gist.objections().chain(counts(&gist).then_some(gist.rule)) {
                *firings.entry(rule.id).or_default() += 1;
            }
        }
        firings
    }
}

fn firings(rule: &Rule, count: u32) -> Firings {
    Firings { rule: rule.id.into(), title: rule.title.into(), count }
}

fn instr_match(stage: &Stage, instr: InstrId) -> InstrMatch {
    let program: &Program = &stage.output;
    InstrMatch {
        selection: Selection { pass: stage.pass, instr },
        line: program[instr].line,
        text: print::compact(program, &program[instr]),
        block: program.locate(instr).map(|(block, _)| program[block].name()).unwrap_or_default(),
        added_at: stage.narrative.changes().step_inserting(instr).map(|step| step as u32),
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::{Document, Options};
    use crate::pass::Pass;

    #[test]
    fn registers_are_found_in_either_spelling_and_opcodes_as_shown() {
        let text = "; gpu: navi31\ns_load_b128 s[4:7], s[0:1], 0\nv_mov_b32 v3, s6\nv_mov_b32 v30, vcc_lo";
        let session = Document::read(text).unwrap().run(0, &[Pass::Ilp], &Options::default()).unwrap();
        let count = |query| session.search(Pass::Ilp, query, 0..9).instr_count;
        assert_eq!(
            ["s[5-6]", "S[5:6]", "s5", "v3", "vcc", "v_mov", "b128", "v9999"].map(count),
            [2, 2, 1, 1, 1, 2, 1, 0]
        );
    }
}
