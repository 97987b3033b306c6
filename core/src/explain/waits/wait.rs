//! Why a wait is there, and why its count is what it is.

use super::names::{block_name, citing, count_code, held, kind_name};
use super::{debts, queue};
use crate::explain::{Scene, code, count, immediates, prose};
use crate::ir::{Counter, Dialect};
use crate::rules::WaitRule;
use crate::trace::waits::{Arrival, Change, Held, Need, NeedRule, Reason, Wait};
use crate::view::{Evidence, Headline, Panel, PanelBody, Prose, Role};

pub fn headline(wait: &Wait, scene: &Scene) -> Headline {
    let counted = count_code(wait.counter, wait.count, scene);
    let (badge, opening) = match wait.change {
        _ if wait.reason == Reason::Given => return given(wait, scene),
        Change::Inserted => ("Inserted: wait", prose!["Waits for ", counted]),
        Change::Extended => ("Added a counter", prose!["Also waits for ", counted]),
        Change::Tightened { from } => {
            ("Tightened: wait", prose![count_code(wait.counter, from, scene), " becomes ", counted])
        }
        Change::Folded => {
            ("Folded: wait", prose!["Waits for ", counted, " through ", code(format_args!("wait_exp:{}", wait.count))])
        }
        Change::Respelled | Change::Unchanged => ("Already there", prose!["The code has ", counted, ", and needs it"]),
    };
    let mut sentence = prose![opening, ": ", need(&wait.need, scene), ". ", reason(wait, scene)];
    if let Some(first) = wait.need.hoisted_to {
        sentence.push(prose![" The wait goes before ", scene.name(first), " so as not to split their clause."]);
    }
    Headline { badge: badge.into(), sentence }
}

/// A count that the code had, and that the pass has no reason of its own for.
fn given(wait: &Wait, scene: &Scene) -> Headline {
    let counted = count_code(wait.counter, wait.count, scene);
    let (badge, mut sentence) = if wait.need.rule == NeedRule::Recover {
        let why = " is kept from the listing: it probably comes from a barrier, since no register needs it.";
        ("Kept: probably a barrier", prose![counted, why])
    } else {
        ("Already there", prose![counted, " is in the code already, and stays."])
    };
    if !wait.settles.is_empty() {
        sentence.push(prose![" It completes the accesses to ", code(wait.settles), " memory."]);
    }
    match wait.change {
        Change::Respelled => sentence.push(" The waits at this place are written as the compiler would write them."),
        Change::Folded => sentence.push(" It becomes part of the interpolation instruction, as its `wait_exp` field."),
        _ => {}
    }
    Headline { badge: badge.into(), sentence }
}

fn need(need: &Need, scene: &Scene) -> Prose {
    let consumer = need.consumer.map_or_else(|| "the end of the block".into(), |id| Prose::from(scene.name(id)));
    let what = need.held.map(held).unwrap_or_default();
    let action = match need.rule {
        NeedRule::Explicit | NeedRule::Recover => return "the code asked for a wait on this counter".into(),
        NeedRule::Read => prose![" reads ", what],
        NeedRule::Overwrite => prose![" overwrites ", what],
        NeedRule::Barrier => prose![" orders ", what, " for other waves"],
        NeedRule::BarrierPay => match (need.consumer.zip(need.barrier), need.held) {
            (Some((payer, barrier)), Some(Held::Debt(side, _))) => debts::falls_due(payer, barrier, side, what, scene),
            _ => prose![" orders ", what],
        },
        NeedRule::Acquire => prose![" acquires ", what, " for what follows"],
        NeedRule::Dealloc => " gives up the wave's private (scratch) memory".into(),
        NeedRule::Interlock => " lets the next wave at this pixel go ahead".into(),
        NeedRule::Jump => " jumps to code that was compiled separately".into(),
        NeedRule::OrderedCount => " takes or passes on this wave's turn at GDS, a memory that all waves share".into(),
        NeedRule::ScalarWriteback => " copies the scalar cache's changes to memory".into(),
        NeedRule::ScalarStore => " must see the scalar stores before it".into(),
    };
    match need.producer {
        None => prose![consumer, " needs this counter to be 0"],
        Some((producer, event)) if matches!(need.rule, NeedRule::Read | NeedRule::Overwrite) => {
            let state = if event.locks() { " may not have read yet" } else { " may not have written yet" };
            prose![consumer, action, ", which ", scene.name(producer), state]
        }
        Some((producer, _)) => prose![consumer, action, ", and ", scene.name(producer), " may be unfinished"],
    }
}

fn reason(wait: &Wait, scene: &Scene) -> Prose {
    let kind = wait.need.producer.map_or("operation", |(_, event)| kind_name(event, scene));
    let path = match wait.arrival {
        Some(arrival) if arrival.is_back_edge() => " on the way round the loop".into(),
        Some(arrival) => prose![" on the way through ", block_name(scene, arrival.from)],
        None => Prose::default(),
    };
    match wait.reason {
        Reason::Younger if wait.count == 0 => {
            prose![format!("No other {kind} comes after that one"), path, ", so the count is 0."]
        }
        Reason::Younger => {
            let verb = if wait.count == 1 { "comes" } else { "come" };
            prose![format!("{} {verb} after that one", count(wait.count, kind)), path, ", and may stay unfinished."]
        }
        Reason::Unordered => format!("One {kind} can overtake another, so only a count of 0 is proof.").into(),
        Reason::Mixed => {
            let (stopped, what) = (format!("The count stays at {}", wait.count), wait.need.held.map(held));
            prose![
                stopped,
                ", because ",
                what.unwrap_or_default(),
                " was also in use by another kind of operation, \
                which may finish in another order."
            ]
        }
        Reason::Capped => format!(
            "More than {} operations came after that one, but a wait cannot hold a larger \
                count.",
            wait.count
        )
        .into(),
        Reason::Flat => "A `flat_` load may finish before or after the others on this counter, so only a count of 0 \
            is proof."
            .into(),
        Reason::Drain => "For that, everything that the counter counts must finish, so the count is 0.".into(),
        Reason::Given => Prose::default(),
    }
}

pub fn evidence(wait: &Wait, scene: &Scene) -> Evidence {
    let mut evidence = Evidence { detail: detail(wait, scene), ..Evidence::default() };
    mark(wait, scene, &mut evidence);
    if !wait.queue.operations.is_empty() {
        let caption = match wait.count {
            0 => "The wave stalls until all are done.".to_owned(),
            most => format!("The wave stalls until at most {most} {} left.", if most == 1 { "is" } else { "are" }),
        };
        evidence.panels.push(queue::panel(&wait.queue, wait.counter, Role::Culprit, scene).captioned(caption));
    }
    if !wait.covers.is_empty() {
        let line =
            |covered: &Need| prose![count_code(wait.counter, covered.count, scene), ": ", need(covered, scene), "."];
        let lines = PanelBody::Lines(wait.covers.iter().map(line).collect());
        evidence.panels.push(Panel::new("Other needs that it meets", lines));
    }
    let fields = immediates::waitcnt::fields(&scene.program[wait.holder], scene.target.generation());
    if !fields.is_empty() {
        evidence.panels.push(Panel::new("Its immediate", PanelBody::Bits(fields)));
    }
    evidence
}

fn mark(wait: &Wait, scene: &Scene, evidence: &mut Evidence) {
    let label = |need: &Need| match need.held {
        Some(Held::Register(reg)) => reg.to_string(),
        Some(Held::Storage(class) | Held::Observation(class) | Held::Debt(_, class)) => class.to_string(),
        None => wait.counter.name(scene.target.generation()).into(),
    };
    match wait.change {
        Change::Unchanged => evidence.mark(wait.holder, Role::Current, "stays"),
        _ => evidence.mark(wait.holder, Role::Changed, "waits"),
    }
    if let Some(consumer) = wait.need.consumer {
        evidence.mark(consumer, Role::Current, "needs it");
    }
    if let Some((producer, _)) = wait.need.producer {
        evidence.mark(producer, Role::Culprit, "waited for");
        evidence.link(producer, wait.holder, label(&wait.need));
    }
    for covered in &wait.covers {
        covered.producer.into_iter().for_each(|(producer, _)| evidence.link(producer, wait.holder, label(covered)));
    }
    for operation in &wait.queue.operations {
        evidence.mark(
            operation.instr,
            Role::Context,
            if operation.awaited { "finishes too" } else { "need not finish" },
        );
    }
}

fn detail(wait: &Wait, scene: &Scene) -> Prose {
    let mut parts = Vec::new();
    if wait.need.rule == NeedRule::Recover {
        parts.push(kept_guess(wait, scene).into());
    }
    if let Some(Arrival { from, into, looser: Some(looser) }) = wait.arrival {
        let [from, into, looser] = [from, into, looser].map(|block| block_name(scene, block));
        let larger = prose![
            "A larger count, which waits for less, would do for a wave that \
            enters ",
            into,
            " from ",
            looser
        ];
        parts.push(prose![larger, ", but the one from ", from, " needs this one", citing(WaitRule::Join)]);
    }
    let wanted = wait.queue.operations.iter().skip_while(|operation| !operation.wanted).collect::<Vec<_>>();
    let mut note = |rule, words: &str| parts.push(prose![words, citing(rule)]);
    if wait.reason == Reason::Younger && wanted.iter().any(|later| later.event != wanted[0].event) {
        note(WaitRule::Event, "Later operations of other kinds are not counted, since they may finish first");
    }
    if wait.need.hoisted_to.is_some() {
        note(WaitRule::ClauseHoist, "Waiting this early keeps the accesses back to back");
    }
    if wait.change == Change::Folded {
        note(
            WaitRule::FoldInterp,
            "An interpolation instruction can carry this wait in a field of its own, which \
            saves a separate wait instruction",
        );
    }
    if wait.reason == Reason::Flat {
        note(WaitRule::Flat, "A flat address may lie in LDS or in memory, which answer at different speeds");
    }
    if wait.reason != Reason::Given {
        parts.push(
            "This wait is for correctness: without it, the outcome would depend on how soon memory answers.".into(),
        );
    }
    parts.into_iter().reduce(|all, part| prose![all, " ", part]).unwrap_or_default()
}

fn kept_guess(wait: &Wait, scene: &Scene) -> &'static str {
    match wait.counter {
        _ if wait.queue.operations.is_empty() => {
            "This is a guess, and a weak one: the text shows nothing unfinished on this counter. The wait may be for \
             code that ran earlier, or work round a hazard."
        }
        Counter::Exp => {
            "This is a guess, and a weak one: barriers do not wait on this counter. The wait may work round a hazard, \
             or simply be stricter than ACO would make it."
        }
        _ if scene.program.dialect == Dialect::Assembly => {
            "This is a guess. Assembly does not show memory ordering, and the wait may also be stricter than ACO would \
             make it."
        }
        _ if scene.model.waits.debts.is_some() => {
            "This is a guess. A `p_barrier` leaves only a wait in a finished listing, and that may stand well after it; \
             the \"After RA\" dump of a whole log shows the barrier itself."
        }
        _ => {
            "This is a guess. A `p_barrier` leaves only its wait in a finished listing; the \"After RA\" dump of a \
             whole log shows the barrier itself."
        }
    }
}
