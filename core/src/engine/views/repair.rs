//! Turns a finding's fix into an edit of the text, and tries it before it is offered.
//!
//! The edited text is read and checked from scratch. So whatever made the line what it was, be it a label, a prefix or a
//! repeat, the edit is offered only if the finding is gone, no new one has come, and all else reads as before.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::engine::run::{Document, Options, Subject};
use crate::explain::check::repair::Refusal;
use crate::ir::{Instr, Program};
use crate::text::edit::PastedLine;
use crate::view::{Finding, FindingKind, Fix, FixAction, Prose, Repair};

impl Document {
    /// The edit that makes the fix of a finding in `shader`, or else why it is left to the user.
    #[doc(hidden)]
    pub fn repair(&self, shader: usize, options: &Options, finding: &Finding) -> Result<Repair, Prose> {
        let fix = finding.fix.as_ref().ok_or(Refusal::NoFix)?;
        if let Some(side_effect) = &fix.side_effect {
            return Err(side_effect.clone().capitalised());
        }
        let before = self.subject(shader, options).map_err(|_| Refusal::NoFix)?;
        let repair = self.edit(shader, &before, fix)?;
        let text = repair.apply(self.version_of(shader).0.as_pasted());
        let edited = Document::read_owned(text).ok().filter(|edited| edited.shader_count() == self.shader_count());
        // A new wait may suggest another GPU, but the fix is for this one.
        let mut options = options.clone();
        let gpu = before.target.generic.map_or(before.target.gpu.name, |generic| generic.name);
        let pins = [("gpu", gpu.into()), ("wave", before.target.wave.lanes().to_string())];
        pins.iter().try_for_each(|(key, value)| options.set(key, value)).map_err(|_| Refusal::NoFix)?;
        let after = edited.and_then(|edited| edited.subject(shader, &options).ok()).ok_or(Refusal::ChangesOtherCode)?;
        let added =
            repair.replacement.split_terminator(['\n', '\r']).filter(|line| !line.is_empty()).count() as u32 - 1;
        Shift { fix, added }.verify(&before, &after, finding)?;
        Ok(repair)
    }

    fn edit(&self, shader: usize, subject: &Subject, fix: &Fix) -> Result<Repair, Refusal> {
        let (paste, mut others) = self.version_of(shader);
        if paste.is_diff {
            return Err(Refusal::Diff);
        }
        if others.any(|other| !other.line(fix.line as usize - 1).text.is_empty()) {
            return Err(Refusal::SharedLine);
        }
        let dialect = subject.listing().ok_or(Refusal::NoFix)?.dialect;
        let line = PastedLine::new(paste, fix.line, dialect).ok_or(Refusal::ChangesOtherCode)?;
        let replacement = match fix.action {
            FixAction::Replace if fix.code.len() == 1 => line.replaced(&fix.code),
            _ if line.is_in_backticks() => return Err(Refusal::Wrapped),
            FixAction::InsertBefore => line.with_before(&fix.code),
            FixAction::InsertAfter => line.with_after(&fix.code),
            FixAction::Replace => line.replaced(&fix.code),
        };
        Ok(Repair { line: fix.line, replacement })
    }
}

/// How a fix moves the lines of the text.
struct Shift<'a> {
    fix: &'a Fix,
    added: u32,
}

impl Shift<'_> {
    /// Where an old line is now.
    fn moved(&self, line: u32) -> u32 {
        let is_pushed = line > self.fix.line || (line == self.fix.line && self.fix.action == FixAction::InsertBefore);
        line + if is_pushed { self.added } else { 0 }
    }

    fn new_lines(&self) -> Range<u32> {
        let (line, added) = (self.fix.line, self.added);
        match self.fix.action {
            FixAction::InsertBefore => line..line + added,
            FixAction::InsertAfter => line + 1..line + 1 + added,
            FixAction::Replace => line..line + 1 + added,
        }
    }

    fn verify(&self, before: &Subject, after: &Subject, finding: &Finding) -> Result<(), Refusal> {
        let (old, new) = (Judged::of(before)?, Judged::of(after)?);
        let is_replaced = |line| self.fix.action == FixAction::Replace && line == self.fix.line;
        let kept = outline(old.program, is_replaced)
            .map(|(block, instr)| (block, instr, instr.line.map(|line| self.moved(line))));
        let mut now = outline(new.program, |line| self.new_lines().contains(&line));
        let is_same = |(block, instr, line): (usize, &Instr, Option<u32>)| {
            now.next()
                .is_some_and(|(other_block, other)| (block, line) == (other_block, other.line) && instr.same_as(other))
        };
        let edges =
            |program: &Program| program.blocks.iter().map(|block| block.linear_preds.clone()).collect::<Vec<_>>();
        let is_intact = { kept }.all(is_same) && now.next().is_none() && edges(old.program) == edges(new.program);
        if !is_intact || new.unjudged > old.unjudged {
            return Err(Refusal::ChangesOtherCode);
        }

        let stays = |other: &Finding| {
            let says_the_same = finding.kind == FindingKind::Stronger || other.title == finding.title;
            let uses = finding.origin.uses.iter().map(|step| (self.moved(step.line), step.round));
            (other.kind, other.line) == (finding.kind, self.moved(finding.line))
                && uses.eq(other.origin.uses.iter().map(|step| (step.line, step.round)))
                && says_the_same
        };
        if new.findings.iter().any(stays) {
            return Err(Refusal::FindingStays);
        }
        let known: FxHashSet<_> = old.gaps().map(|gap| (gap.kind, self.moved(gap.line), &gap.rule)).collect();
        let was_there = |gap: &Finding| known.contains(&(gap.kind, gap.line, &gap.rule));
        if new.gaps().all(was_there) { Ok(()) } else { Err(Refusal::NewFinding) }
    }
}

/// The instructions that are not on the lines `left_out`, each with its block.
fn outline(program: &Program, left_out: impl Fn(u32) -> bool) -> impl Iterator<Item = (usize, &Instr)> {
    let all =
        program.block_ids().flat_map(|block| program.instrs_of(block).map(move |(_, instr)| (block.index(), instr)));
    all.filter(move |(_, instr)| !instr.line.is_some_and(&left_out))
}

struct Judged<'a> {
    program: &'a Program,
    findings: Vec<Finding>,
    /// How many lines were left out.
    unjudged: usize,
}

impl<'a> Judged<'a> {
    fn of(subject: &'a Subject) -> Result<Self, Refusal> {
        let (checked, found) = subject.check_listing().map_err(|_| Refusal::ChangesOtherCode)?;
        let unjudged = subject.omissions(checked.program, &found).iter().map(|omission| omission.lines.len()).sum();
        Ok(Self { program: checked.program, findings: checked.findings(&found), unjudged })
    }

    fn gaps(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.kind <= FindingKind::Differs)
    }
}
