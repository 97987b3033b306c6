//! Words for the events of `hazards`.

mod causes;
mod evidence;
mod llvm;
mod phrases;
mod watches;

use super::{Explain, Scene, code, count, list, prose};
use crate::ir::{BlockId, InstrId, OpFlags};
use crate::rules::hazards::{Relief, cure};
use crate::sorting::Arrange;
use crate::trace::Step;
use crate::trace::hazards::{Detail, Event, Finding, Held, Omission, What};
use crate::view::{Evidence, Headline, Prose};
use phrases::{block_name, names};

impl Explain for Event {
    fn headline(&self, scene: &Scene) -> Headline {
        let rule = self.rule.rule();
        let name = rule.upstream.unwrap_or(rule.id);
        let here = || block_name(scene, scene.block);
        let (badge, sentence) = match &self.what {
            What::Inherited { held } => ("Inherited".into(), inherited(scene, held)),
            What::LoopRevisited { last, .. } => ("Loop: second visit".into(), loop_revisited(scene, *last)),
            What::HeaderCompared { same: true } => (
                "Loop: nothing new".into(),
                prose![
                    here(),
                    " ends with the same hazards armed as before, so the rest of the loop is not visited again."
                ],
            ),
            What::HeaderCompared { same: false } => (
                "Loop: goes on".into(),
                prose![
                    here(),
                    " ends with different hazards armed this time, so the rest of the loop is visited again too."
                ],
            ),
            What::Unsettled => (
                "Loop: another visit".into(),
                prose![
                    "A branch back to ",
                    here(),
                    " brings an armed hazard that this block has not been checked \
                    for yet."
                ],
            ),
            What::Armed { held, threat } => (format!("Armed: {name}"), watches::arming(scene, held, *threat)),
            What::Cleared { by, relief, held, spared, elsewhere } => (
                if matches!(relief, Relief::Expired | Relief::Outrun) { "Expired" } else { "Cleared" }.into(),
                watches::clearing(scene, *by, *relief, held, *spared, *elsewhere),
            ),
            What::Mitigated { trigger, fix, findings } => (
                format!("{}: {name}", if trigger == fix { "Tightened" } else { "Inserted" }),
                mitigated(scene, *trigger, *fix, findings),
            ),
            What::Resolved { jump, fix, findings } => {
                ("Inserted: unknown code".into(), resolved(scene, *jump, *fix, findings))
            }
            What::FarEnough { trigger, finding } => (
                "Far enough apart".into(),
                prose![causes::sentence(scene, *trigger, finding), " No `s_nop` is needed."],
            ),
            What::LeftOut { trigger, finding, reason } => left_out(scene, *trigger, finding, *reason),
            What::AlreadyFinished { load, user, wait } => {
                ("Already finished".into(), already_finished(scene, *load, *user, *wait))
            }
            What::Forced { before, .. } => (
                "Inserted: forced wait".into(),
                prose![
                    "“Force all waits” puts a wait for every counter in front of ",
                    scene.name(*before),
                    ", needed or not."
                ],
            ),
            What::PriorityRaised { fix, from: None } => (
                "Inserted: priority".into(),
                prose![
                    "On GFX11.5 this shader stage must run at priority 2 or more, so it starts with ",
                    scene.text(*fix),
                    "."
                ],
            ),
            What::PriorityRaised { fix, from: Some(from) } => (
                "Raised: priority".into(),
                prose![
                    scene.name(*fix),
                    format!(" asked for priority {from}. On GFX11.5 this shader stage needs 2 or more.")
                ],
            ),
            What::SteppedAside { export, ends_program, loops_on, .. } => {
                ("Inserted: export priority".into(), stepped_aside(scene, *export, *ends_program, *loops_on))
            }
        };
        Headline { badge, sentence }
    }

    fn evidence(&self, scene: &Scene, _earlier: &[Step<Self>]) -> Evidence {
        evidence::of(self, scene)
    }
}

fn stepped_aside(scene: &Scene, export: InstrId, ends_program: bool, loops_on: bool) -> Prose {
    let steps = match ends_program {
        true if loops_on => {
            "only drops to priority 0 and idles, because the compiler sees `s_endpgm` next in the listing."
        }
        true => "drops to priority 0 and idles for two cycles before the program ends.",
        false => "drops to priority 0, waits for its exports, idles for two cycles and returns to priority 2.",
    };
    prose![
        scene.name(export),
        " is the last of a run of exports, which hand results to the next stage. On GFX11.5 \
        the wave then ",
        steps
    ]
}

fn inherited(scene: &Scene, held: &[Held]) -> Prose {
    let mut ways: Vec<_> = held.iter().filter_map(|held| held.via).collect();
    ways.arrange();
    ways.dedup();
    prose![
        "The wave can reach ",
        block_name(scene, scene.block),
        " from ",
        list(ways.into_iter().map(|way| block_name(scene, way))),
        ", so what was armed there by ",
        names(scene, held.iter().filter_map(|held| held.by)),
        " still counts.",
    ]
}

fn loop_revisited(scene: &Scene, last: BlockId) -> Prose {
    let header = block_name(scene, scene.block);
    let start = match last == scene.block {
        true => prose![header, " is a loop, so its top also runs after its bottom. It is"],
        false => prose!["The loop from ", header, " to ", block_name(scene, last), " is over. Its first block is"],
    };
    prose![start, " visited again, with what one iteration leaves armed for the next."]
}

fn mitigated(scene: &Scene, trigger: InstrId, fix: InstrId, findings: &[Finding]) -> Prose {
    let mut sentence = Prose::default();
    if let Some(main) = findings.first() {
        sentence = prose![causes::sentence(scene, trigger, main), " "];
    }
    if let Some(field) = findings.first().filter(|_| trigger == fix).and_then(|main| main.rule.row().cure.field()) {
        let field = cure::bound_name(field);
        let bound = scene.program[fix].modifiers.number(field).unwrap_or(0);
        return prose![sentence, format!("So the load gets `{field}:{bound}`.")];
    }
    let also = match findings.len() {
        0 | 1 => String::new(),
        all => format!(", and settles {} too", count(all - 1, "other hazard")),
    };
    prose![sentence, "So ", scene.text(fix), " goes in front", also, "."]
}

fn left_out(scene: &Scene, trigger: InstrId, finding: &Finding, reason: Omission) -> (String, Prose) {
    let (badge, rest) = match reason {
        Omission::OwnWait { by, field } => {
            let (who, how) = if by == trigger { (prose!["it"], " by itself") } else { (prose![scene.name(by)], "") };
            (
                "Waits anyway",
                prose!["But ", who, format!(" waits for `{}`{how}, so nothing is inserted.", field.name())],
            )
        }
        Omission::BlindSpot => (
            "Overlooked",
            prose!["That calls for a wait, but in this shader the compiler does not look at registers from `s104` on."],
        ),
    };
    (badge.into(), prose![causes::sentence(scene, trigger, finding), " ", rest])
}

fn resolved(scene: &Scene, jump: Option<InstrId>, fix: InstrId, findings: &[Finding]) -> Prose {
    let opening = match jump {
        Some(call) if scene.program[call].is(OpFlags::CALL) => prose![scene.name(call), " calls unknown code, which"],
        Some(jump) => prose![scene.name(jump), " jumps to unknown code, which"],
        None => prose!["The code ends here without `s_endpgm`, so unknown code runs next. That"],
    };
    let pending = match findings {
        [Finding { detail: Detail::OutOfBudget, .. }] => {
            prose!["an earlier VALU, since none of the last 16 instructions waits for VALUs"]
        }
        _ => names(scene, findings.iter().filter_map(|finding| finding.culprit)),
    };
    prose![opening, " could complete a hazard with ", pending, ". So ", scene.text(fix), " settles it now."]
}

fn already_finished(scene: &Scene, load: InstrId, user: InstrId, wait: Option<InstrId>) -> Prose {
    let result = scene.program[load].writes().next().map_or_else(|| prose!["a register"], |reg| prose![code(reg)]);
    let reason = match wait {
        Some(wait) => prose![scene.name(wait), " has waited for all VALUs since."],
        None => prose!["the load's own `wait_vdst` field already waits for a VALU that far back."],
    };
    prose![
        scene.name(load),
        " overwrites ",
        result,
        ", which ",
        scene.name(user),
        " used. That is safe, because ",
        reason
    ]
}
