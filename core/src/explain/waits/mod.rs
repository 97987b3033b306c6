//! Words for the events of `waits`.

mod barrier;
mod deallocation;
mod debts;
mod names;
mod queue;
mod wait;

use self::names::{block_name, citing, count_code, held, kind_name};
use super::{Explain, Scene, code, count, list, prose};
use crate::analysis::memory_events::MemoryEvent;
use crate::ir::Format;
use crate::rules::WaitRule;
use crate::trace::Step;
use crate::trace::waits::{Change, Event, InOrderRule, Issue, Unfinished};
use crate::view::{Cell, Evidence, Headline, Panel, PanelBody, Prose, Role};

impl Explain for Event {
    fn headline(&self, scene: &Scene) -> Headline {
        let here = || block_name(scene, scene.block);
        let (badge, sentence) = match self {
            Self::Waited(wait) => return wait::headline(wait, scene),
            Self::Barrier(barrier) => return barrier::headline(barrier, scene),
            Self::Owed(debts) => return debts::headline(debts, scene),
            Self::Unpaid { rule, due } => return debts::unpaid(*rule, *due, scene),
            Self::SourceWaited { change, due, .. } => return debts::source_wait(*change, *due, scene),
            Self::Deallocation { vgprs, limit, verdict, .. } => deallocation::headline(*verdict, *vgprs, *limit, scene),
            Self::Reordered { wait, alu_wait } => {
                let order = ", since the compiler writes memory waits first.";
                ("Moved: wait", prose![scene.text(*wait), " moves above ", scene.text(*alu_wait), order])
            }
            Self::NotHoisted { first, member } => {
                let stays =
                    prose![scene.name(*member), " needs a wait, which does not move up before ", scene.name(*first)];
                ("Not moved up", prose![stays, ": LDS accesses form no clause that it could split."])
            }
            Self::SettledBetween { reg, producer, from } => {
                let pending = prose![
                    code(reg),
                    " is still to be written or read by ",
                    scene.name(*producer),
                    " after ",
                    block_name(scene, *from)
                ];
                (
                    "Already waited",
                    prose![pending, ", but the wave waits for it on every way from there to ", here(), "."],
                )
            }
            Self::Issued(issue) => ("In flight", issued(issue, scene)),
            Self::Joined { paths, pending, more } => {
                let operations = count(pending.len() + *more as usize, "operation");
                let bring = format!(", and together they bring {operations} that may be unfinished.");
                ("Paths meet", prose![format!("{paths} paths lead into "), here(), bring])
            }
            Self::OtherLanes { reg, producer, from } => {
                let pending = prose![code(reg), " is still to be written or read by ", scene.name(*producer)];
                let but =
                    prose![", but the lanes that ran it do not go on into ", here(), ", so it needs no wait here."];
                ("Other lanes", prose![pending, " after ", block_name(scene, *from), but])
            }
            Self::Repeated { walk, gained, .. } => {
                let cause = gained.map_or_else(
                    || "more may be unfinished at its start than the previous visit assumed.".into(),
                    |gained| regained(gained, scene),
                );
                ("Round the loop", prose![format!("Visit {walk} to "), here(), ": ", cause])
            }
            Self::DiscardBlock => (
                "Left alone",
                prose![
                    here(),
                    " ends the wave early when its pixels have been thrown away, and has fixed waits of \
                    its own."
                ],
            ),
            Self::InOrder { rule, writer, reg, producer } => {
                let (badge, why) = match rule {
                    InOrderRule::InOrderDs => ("No wait: in order", "LDS accesses write their results in order"),
                    InOrderRule::InOrderVmem => ("No wait: in order", "loads of one type write their results in order"),
                    InOrderRule::OtherLanes => ("No wait: other lanes", "the two loads write different lanes"),
                    InOrderRule::OtherHalf => ("No wait: other half", "the two loads write different halves of it"),
                };
                let overwrites =
                    prose![scene.name(*writer), " overwrites ", code(reg), " while ", scene.name(*producer)];
                (badge, prose![overwrites, format!(" may still write it. That is safe, since {why}.")])
            }
            Self::Covered { reader, reg, producer, wait } => {
                let reads = prose![scene.name(*reader), " reads ", code(reg), " with no wait of its own: "];
                let proof = prose![scene.text(*wait), " has already proved ", scene.name(*producer), " finished."];
                ("Already waited", prose![reads, proof])
            }
            Self::DroppedEmpty { wait } => {
                ("Removed: empty wait", prose![scene.text(*wait), " waits for nothing, so it is taken out."])
            }
        };
        Headline { badge: badge.into(), sentence }
    }

    fn evidence(&self, scene: &Scene, _earlier: &[Step<Self>]) -> Evidence {
        let mut evidence = Evidence::default();
        match self {
            Self::Waited(wait) => return wait::evidence(wait, scene),
            Self::Barrier(barrier) => return barrier::evidence(barrier, scene),
            Self::Owed(debts) => return debts::evidence(debts, scene),
            Self::Unpaid { due, .. } => debts::mark_due(*due, &mut evidence),
            Self::SourceWaited { holder, change, due } => {
                match change {
                    Change::Unchanged => evidence.mark(*holder, Role::Current, "stays"),
                    _ => evidence.mark(*holder, Role::Changed, "waits"),
                }
                due.inspect(|&due| debts::mark_due(due, &mut evidence));
                evidence.detail = "`vm_vsrc` counts the memory instructions that have yet to read their operands. \
                    Waiting for that is far quicker than waiting for them to finish."
                    .into();
            }
            Self::Deallocation { end, verdict, .. } => deallocation::mark(*verdict, *end, &mut evidence),
            Self::Reordered { wait, .. } => evidence.mark(*wait, Role::Changed, "moved"),
            Self::NotHoisted { first, member } => {
                evidence.mark(*first, Role::Current, "goes ahead");
                evidence.mark(*member, Role::Context, "waits later");
            }
            Self::SettledBetween { producer, .. } => {
                evidence.mark(*producer, Role::Culprit, "finished");
                evidence.detail =
                    "A wait holds the whole wave, so one on the other side of an `if` serves these lanes too.".into();
            }
            Self::Issued(issue) => issue_evidence(issue, scene, &mut evidence),
            Self::Joined { pending, more, .. } => {
                pending.iter().for_each(|pending| evidence.mark(pending.producer, Role::Context, "may be unfinished"));
                evidence.detail = "The wave may have come by any of these paths. So a wait for one of these \
                    operations must use the smallest count that any path calls for, since a smaller count waits for \
                    more."
                    .into();
                let panel = pending_table(pending, scene);
                evidence.panels.push(if *more > 0 { panel.captioned(format!("And {more} more.")) } else { panel });
            }
            Self::OtherLanes { producer, .. } => {
                evidence.mark(*producer, Role::Culprit, "other lanes");
                evidence.detail = "A VGPR has a value for each lane. The operation touches only the values of the \
                    lanes that ran it, so it matters again in the block that those lanes go on to"
                    .into();
                evidence.detail.push(if scene.model.waits.tracks_lanes { citing(WaitRule::Lanes) } else { ".".into() });
            }
            Self::Repeated { gained, had_barrier, .. } => {
                if let Some(gained) = gained {
                    evidence.mark(gained.producer, Role::Culprit, "still in flight");
                }
                let sticky = "The compiler goes through a loop again, because one round can leave operations \
                    unfinished for the next. This visit shows only the waits that it adds or makes stricter. Those \
                    of earlier visits stay, \
                    even if they become needless";
                evidence.detail = prose![sticky, citing(WaitRule::LoopSticky)];
                if *had_barrier {
                    let once = " The block's `p_barrier` was taken out on the first visit, so it does not wait for \
                        accesses that were found since";
                    evidence.detail.push(prose![once, citing(WaitRule::LoopBarrierOnce)]);
                }
            }
            Self::DiscardBlock => {}
            Self::InOrder { rule, writer, reg, producer } => {
                let is_ordered = matches!(rule, InOrderRule::InOrderDs | InOrderRule::InOrderVmem);
                evidence.mark(*writer, Role::Current, "overwrites it");
                evidence.mark(*producer, Role::Culprit, if is_ordered { "writes first" } else { "writes the rest" });
                evidence.link(*producer, *writer, reg);
                evidence.detail =
                    prose!["Whatever reads ", code(reg), " next waits for the later of the two, and so for both."];
            }
            Self::Covered { reader, reg, producer, wait } => {
                evidence.mark(*reader, Role::Current, "reads it");
                evidence.mark(*producer, Role::Culprit, "finished");
                evidence.mark(*wait, Role::Context, "waited for it");
                evidence.link(*producer, *wait, reg);
                evidence.link(*wait, *reader, reg);
            }
            Self::DroppedEmpty { .. } => {
                evidence.detail =
                    "A counter cannot exceed its largest value, so a wait for that value never stalls.".into()
            }
        }
        evidence
    }
}

fn issued(issue: &Issue, scene: &Scene) -> Prose {
    let generation = scene.target.generation();
    let counters = list(issue.event.counters(generation).iter().map(|counter| code(counter.name(generation))));
    let mut sentence = prose![scene.name(issue.instr), " is counted as unfinished by ", counters];
    let mut ranges = issue.registers.clone();
    ranges.dedup();
    let registers = list(ranges.iter().map(|&range| scene.registers(range)));
    sentence.push(match issue.event {
        event if event.locks() => {
            prose![" until it has read ", registers, ", which nothing may overwrite before then."]
        }
        MemoryEvent::Lds if scene.program[issue.instr].format() == Format::Flat => match ranges.is_empty() {
            true => " too, as any flat access is, since its address may lie in LDS. No register needs a wait for \
                that."
                .into(),
            false => {
                prose![" too, since its address may lie in LDS. So ", registers, " needs a wait on both counters."]
            }
        },
        _ if ranges.is_empty() => " until it is done. It has no result to wait for.".into(),
        _ => prose![" until it has written ", registers, "."],
    });
    sentence
}

fn issue_evidence(issue: &Issue, scene: &Scene, evidence: &mut Evidence) {
    let generation = scene.target.generation();
    let kind = kind_name(issue.event, scene);
    evidence.mark(issue.instr, Role::Current, "issues");
    let proof = if issue.event.is_unordered(generation) {
        format!("One {kind} can overtake another, so only a count of 0 will prove it finished.")
    } else {
        format!(
            "To be sure that it has finished, the wave would now have to wait until the counter is 0. Each later \
            {kind} raises the count to wait for by one, since those may stay unfinished."
        )
    };
    evidence.detail = format!("The wave runs on without it. {proof}").into();
    if !issue.storage.is_empty() {
        evidence.detail.push(prose![" A barrier on ", code(issue.storage), " memory may have to wait for it."]);
    }
    let counter = issue.event.counters(generation)[0];
    evidence.panels.push(queue::panel(&issue.queue, counter, Role::Current, scene));
}

fn regained(gained: Unfinished, scene: &Scene) -> Prose {
    let from = gained.from.map_or_else(Prose::default, |from| prose!["coming from ", block_name(scene, from), ", "]);
    let wait = count_code(gained.counter, gained.count, scene);
    let cure = prose![", and it takes ", wait, " to settle ", held(gained.held), "."];
    prose![from, scene.name(gained.producer), " may be unfinished", cure]
}

fn pending_table(pending: &[Unfinished], scene: &Scene) -> Panel {
    let row = |pending: &Unfinished| {
        let from = pending.from.map_or_else(Prose::default, |from| block_name(scene, from).into());
        let wait = count_code(pending.counter, pending.count, scene);
        [scene.name(pending.producer).into(), held(pending.held), wait.into(), from].map(Cell::new).into()
    };
    let head = ["Operation", "Concerns", "Wait needed", "Via"].map(String::from).into();
    Panel::new(
        "May be unfinished at the start of the block",
        PanelBody::Table { head, rows: pending.iter().map(row).collect() },
    )
}
