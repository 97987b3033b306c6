//! Words for the events of `wqm-switch`, and for its checker's verdict.

use super::{Explain, Scene, code, count, list, prose, rule_link};
use crate::check::lanes::Fault;
use crate::ir::{InstrId, Program, Reg};
use crate::rules::{IlpRule, WqmRule};
use crate::text::print;
use crate::trace::Step;
use crate::trace::wqm_switch::{Event, Form, Missed, Obstacle};
use crate::view::{Agreement, Evidence, Group, Headline, Panel, PanelBody, Prose, Role, Span, Verdict};

impl Explain for Event {
    fn headline(&self, scene: &Scene) -> Headline {
        let members = match self.members.len() - 1 {
            0 => prose![scene.name(self.members[0])],
            more => prose![scene.name(self.members[0]), format!(" and the {} after it", count(more, "instruction"))],
        };
        let mut sentence = prose![members, " must run without helper lanes, so "];
        let badge = match self.form {
            Form::Plain { .. } => {
                let [exact, whole_quad] = [self.masks.exact, self.masks.whole_quad].map(|mask| scene.registers(mask));
                sentence.push(prose!["`exec` is set from ", exact, " before, and from ", whole_quad, " after."]);
                "Helper lanes off"
            }
            Form::Folded { and, copy } => {
                let makers = list(copy.into_iter().chain([and]).map(|id| scene.name(id)));
                let fate = if copy.is_some() { ", which are deleted." } else { ", which is deleted." };
                sentence.push(prose![
                    "`exec` is switched before and after. The switches also do the work of ",
                    makers,
                    fate
                ]);
                "Switched and folded"
            }
        };
        Headline { badge: badge.into(), sentence }
    }

    fn evidence(&self, scene: &Scene, _: &[Step<Self>]) -> Evidence {
        let detail = "Pixels are shaded in squares of 2×2, called quads, so that a shader can take differences \
            between neighbours (derivatives). Lanes whose pixel lies outside the triangle run too, as helpers. They \
            must not write to memory, and need to load only what a derivative depends on.";
        let mut evidence = Evidence { detail: detail.into(), ..Evidence::default() };
        evidence.mark(self.before, Role::Changed, "helpers off");
        evidence.mark(self.after, Role::Changed, "helpers on");
        self.members.iter().for_each(|&member| evidence.mark(member, Role::Current, "real pixels only"));
        evidence.groups.push(Group { number: 1, strong: true, members: self.members.clone() });
        let masks = vec![
            prose![scene.registers(self.masks.exact), " is the exact mask: the lanes that are real pixels."],
            prose![scene.registers(self.masks.whole_quad), " is the whole-quad mask: those and their helpers."],
        ];
        evidence.panels.push(Panel::new("Masks", PanelBody::Lines(masks)));

        let (title, lines) = match self.form {
            Form::Plain { missed: None } => return evidence,
            Form::Plain { missed: Some(missed) } => {
                evidence.mark(missed.and, Role::Refused, "not folded");
                evidence.mark(missed.by, Role::Culprit, "in the way");
                ("Why it is not folded", vec![not_folded(scene, missed)])
            }
            Form::Folded { and, copy } => {
                if scene.program[and].recovered {
                    let inferred =
                        "The listing has the folded form, so what it replaces comes from the “After RA” dump (";
                    evidence.detail.push(prose![" ", inferred, rule_link(IlpRule::UndoWqm.rule()), ")."]);
                }
                let copy = copy.map(|copy| prose![scene.text(copy), ": the first switch saves `exec` there anyway."]);
                let and = prose![scene.text(and), ": the first switch puts that in `exec`, and the second saves it."];
                ("Deleted", copy.into_iter().chain([and]).collect())
            }
        };
        evidence.panels.push(Panel::new(title, PanelBody::Lines(lines)).captioned(rule_link(WqmRule::Fold.rule())));
        evidence
    }
}

fn not_folded(scene: &Scene, Missed { and, by, obstacle }: Missed) -> Prose {
    let why = match obstacle {
        Obstacle::Reads(reg) => prose![" reads ", register(reg), " in between."],
        Obstacle::Writes(reg) => prose![" writes ", register(reg), " in between."],
        Obstacle::Group => prose![" comes in between, and has its own switches of `exec`."],
        Obstacle::Hides => prose![" comes later, and the pass looks no further back."],
    };
    prose![scene.name(and), " makes the exact mask, but ", scene.name(by), why]
}

fn register(reg: Reg) -> Span {
    if reg.is_exec() { code("exec") } else { code(reg) }
}

pub fn verdict(checked: Result<(), Fault>, output: &Program) -> Verdict {
    let name = |id: InstrId| Span::Instr { id, text: print::mnemonic(output, &output[id]), line: output[id].line };
    let (instr, detail) = match checked {
        Ok(()) => {
            let detail = "A checker that shares no logic with the pass traced the scalar registers through each block. \
                The marked instructions run with their exact mask, and all others see the lanes and values that they saw before.";
            return Verdict::new(Agreement::Holds, "Lanes checked", detail);
        }
        Err(Fault::Sees(id, reg)) => (Some(id), prose![name(id), " finds a wrong value in ", register(reg), "."]),
        Err(Fault::Leaves(block, reg)) => {
            (None, prose![code(output[block].name()), " ends with a wrong value in ", register(reg), "."])
        }
        Err(Fault::Lost(id)) => (None, prose![name(id), " is missing from its place."]),
    };
    Verdict { instr, ..Verdict::new(Agreement::Fails, "Wrong lanes", detail) }
}
