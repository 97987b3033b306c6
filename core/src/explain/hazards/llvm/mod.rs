//! Words for the events of `hazards` when it follows LLVM.

mod rdna;
mod spacing;

use super::causes;
use super::evidence::{distance, immediate, mark_finding, with_rule};
use crate::explain::{Explain, Scene, code, count, prose};
use crate::ir::InstrId;
use crate::trace::Step;
use crate::trace::llvm_hazards::{Event, What};
use crate::view::{Evidence, Headline, Panel, PanelBody, Prose, Role};

impl Explain for Event {
    fn headline(&self, scene: &Scene) -> Headline {
        let (verb, sentence) = match &self.what {
            What::Padded { fixes, spacings, .. } => ("Inserted", spacing::padded(scene, fixes, spacings)),
            What::FarEnough { spacing } => ("Far enough", spacing::far_enough(scene, spacing)),
            What::Overlooked { spacing } => ("Overlooked", spacing::overlooked(scene, spacing)),
            What::Mitigated { trigger, fix, finding } if trigger == fix => (
                "Tightened",
                prose![causes::sentence(scene, *trigger, finding), " So the load waits for `vm_vsrc` itself."],
            ),
            What::Mitigated { trigger, fix, finding } => (
                "Inserted",
                prose![causes::sentence(scene, *trigger, finding), " So ", scene.text(*fix), " goes in front."],
            ),
            What::BoundSet { load, from, to, finding } => {
                (if to < from { "Tightened" } else { "Loosened" }, rdna::bound_set(scene, *load, [*from, *to], finding))
            }
            &What::MaskAwaited { write, regs, mask_read, fix, ref absorbed } => {
                let also = match absorbed.len() {
                    0 => String::new(),
                    all => format!(", and takes the place of {}", count(all, "earlier wait")),
                };
                let (write, regs, reader) = (scene.name(write), scene.registers(regs), scene.name(mask_read));
                let cause =
                    prose![write, " overwrites ", regs, ", which ", reader, " may still need as its lane mask."];
                ("Inserted", prose![cause, " So ", scene.text(fix), " goes right behind the write", also, "."])
            }
            What::ScalarsAwaited { trigger, fix, is_merged, leaves, findings } => {
                let causes = findings.first().map(|main| rdna::lost_write(scene, *trigger, *leaves, main));
                let (verb, cure) = match is_merged {
                    true => ("Extended", prose![" So the wait in front of it becomes ", scene.text(*fix), "."]),
                    false => ("Inserted", prose![" So ", scene.text(*fix), " goes in front."]),
                };
                (verb, prose![causes.unwrap_or_default(), cure])
            }
            &What::PrioritySet { fix, cause } => {
                let does = if scene.program[cause].is_export() { " exports" } else { " calls code that may export" };
                let need = ". On GFX11.5 such a program must run at priority 2 or more, so it starts with ";
                ("Inserted", prose![scene.name(cause), does, need, scene.text(fix), "."])
            }
            &What::PriorityRaised { fix, from } => {
                let why = format!(
                    " asked for priority {from}. On GFX11.5, code that may export needs 2 or more, so LLVM adds 2."
                );
                ("Raised", prose![scene.name(fix), why])
            }
            &What::SteppedAside { export, ends_program, .. } => {
                ("Inserted", super::stepped_aside(scene, export, ends_program, false))
            }
            &What::ShiftRewritten { shift, amount, stand_in, ref fixes } => {
                let (amount, stand_in) = (code(amount), code(stand_in));
                let cause = prose![
                    scene.name(shift),
                    " took the number of bits to shift by from ",
                    amount,
                    ", which may be \
                        the wave's last VGPR."
                ];
                let how = if fixes.len() == 1 { "copied to " } else { "swapped, for the time of the shift, into " };
                ("Rewritten", prose![cause, " gfx90a misreads it there, so the amount is ", how, stand_in, "."])
            }
        };
        Headline { badge: format!("{verb}: {}", self.rule.rule().id), sentence }
    }

    fn evidence(&self, scene: &Scene, _earlier: &[Step<Self>]) -> Evidence {
        let mut evidence = Evidence::default();
        let changed = |evidence: &mut Evidence, fixes: &[InstrId], label| {
            fixes.iter().for_each(|&fix| evidence.mark(fix, Role::Changed, label));
            evidence.panels.extend(fixes.first().and_then(|&fix| immediate(scene, fix)));
        };
        let others = |lines: Vec<Prose>| (!lines.is_empty()).then(|| Panel::new("Also found", PanelBody::Lines(lines)));
        match &self.what {
            What::Padded { fixes, spacings, .. } => {
                changed(&mut evidence, fixes, "inserted");
                spacing::back_up(&mut evidence, scene, spacings, Role::Refused);
                let lines = spacings.iter().skip(1).map(|other| spacing::in_full(scene, other));
                evidence.panels.extend(others(lines.collect()));
            }
            What::FarEnough { spacing } | What::Overlooked { spacing } => {
                spacing::back_up(&mut evidence, scene, std::slice::from_ref(spacing), Role::Current);
            }
            What::Mitigated { trigger, fix, finding } => {
                evidence.panels.extend(distance(finding));
                changed(&mut evidence, &[*fix], if fix == trigger { "tightened" } else { "inserted" });
                evidence.mark(*trigger, Role::Refused, "triggers it");
                mark_finding(&mut evidence, scene, *trigger, finding);
                evidence.detail = rdna::way_out(scene, finding);
            }
            What::BoundSet { load, from, to, finding } => {
                changed(&mut evidence, &[*load], if to < from { "tightened" } else { "loosened" });
                mark_finding(&mut evidence, scene, *load, finding);
                finding.partner.iter().for_each(|&partner| evidence.mark(partner, Role::Culprit, "transcendental"));
                evidence.detail = rdna::way_out(scene, finding);
                if to > from {
                    evidence.warning =
                        prose!["LLVM sets the field to what its own search finds, whatever it held before."];
                }
            }
            &What::MaskAwaited { write, regs, mask_read, fix, .. } => {
                changed(&mut evidence, &[fix], "inserted");
                evidence.mark(write, Role::Refused, "overwrites it");
                evidence.mark(mask_read, Role::Culprit, "read the mask");
                evidence.link(mask_read, write, crate::text::print::registers(scene.program, regs));
                evidence.detail = prose![
                    "LLVM waits here whether or not anything reads the new value, and however long ago the mask was read. \
                     Only an earlier write of the same registers would have ended its search."
                ];
            }
            What::ScalarsAwaited { trigger, fix, is_merged, leaves, findings } => {
                changed(&mut evidence, &[*fix], if *is_merged { "extended" } else { "inserted" });
                evidence.mark(*trigger, Role::Refused, if *leaves { "leaves" } else { "triggers it" });
                findings.iter().for_each(|finding| mark_finding(&mut evidence, scene, *trigger, finding));
                let lines =
                    findings.iter().skip(1).map(|it| with_rule(rdna::lost_write(scene, *trigger, *leaves, it), it));
                evidence.panels.extend(others(lines.collect()));
                evidence.detail = findings.first().map(|main| rdna::way_out(scene, main)).unwrap_or_default();
            }
            &What::PrioritySet { fix, cause } => {
                changed(&mut evidence, &[fix], "inserted");
                evidence.mark(cause, Role::Culprit, "needs it");
            }
            What::PriorityRaised { fix, .. } => changed(&mut evidence, &[*fix], "raised"),
            What::SteppedAside { export, fixes, .. } => {
                changed(&mut evidence, fixes, "inserted");
                evidence.mark(*export, Role::Refused, "triggers it");
            }
            What::ShiftRewritten { shift, fixes, .. } => {
                changed(&mut evidence, &[*shift], "rewritten");
                changed(&mut evidence, fixes, "inserted");
                if fixes.len() > 1 {
                    evidence.detail = prose![
                        "The wait comes first because an unfinished load may still write the register that is \
                            borrowed for the swap."
                    ];
                }
            }
        }
        evidence
    }
}
