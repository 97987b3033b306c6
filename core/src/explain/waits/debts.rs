//! What a barrier leaves to later instructions, and how they pay it.

use super::barrier::{guess, spared};
use super::names::citing;
use crate::explain::{Scene, code, list, prose};
use crate::ir::{InstrId, Op, Scope, Storage};
use crate::rules::WaitRule;
use crate::trace::waits::{Change, DebtClass, DebtSide, Debts, Due, Reprieve};
use crate::view::{Cell, Evidence, Headline, Panel, PanelBody, Prose, Role};

const NOT_OBSERVED: &str =
    "this barrier acquires (takes in other waves' work), which concerns only what the wave has read";

pub fn headline(debts: &Debts, scene: &Scene) -> Headline {
    let name = scene.name(debts.instr);
    let classes = |accepts: &dyn Fn(&DebtClass) -> bool| {
        let accepted = debts.classes.iter().filter(|class| accepts(class)).map(|class| class.storage);
        list(accepted.collect::<Storage>().iter().map(code))
    };
    let is_owed = debts.deciding().is_some_and(|class| class.is_owed);
    let mut sentence = match debts.deciding() {
        None if debts.classes.is_empty() => {
            prose![name, " is a barrier, but the text shows no memory that it keeps in order."]
        }
        None => prose![
            name,
            " leaves no debt (a wait put off until later): no access \
            to ",
            classes(&|_| true),
            " memory is unfinished."
        ],
        Some(_) if is_owed => {
            let owed = classes(&|class| class.is_owed);
            prose![
                name,
                " leaves a debt, which is a wait put off until later: the accesses to ",
                owed,
                " memory must be ordered before whatever relies on them."
            ]
        }
        Some(deciding) => {
            let ignored = classes(&|class| class.access.is_some() && class.spared == deciding.spared);
            prose![
                name,
                " leaves no debt (a wait put off until later) for the accesses to ",
                ignored,
                " memory: ",
                verdict(deciding, debts, scene),
                "."
            ]
        }
    };
    if debts.is_second_half {
        sentence.push(" It is the second half of a barrier, so it does not wait for earlier debts either.");
    }
    if scene.program[debts.instr].is_memory_barrier() {
        sentence.push(" It is only a marker for the compiler, and is taken out of the code.");
    }
    Headline { badge: if is_owed { "Barrier: debt" } else { "Barrier: no debt" }.into(), sentence }
}

fn verdict(class: &DebtClass, debts: &Debts, scene: &Scene) -> &'static str {
    match class.spared {
        Some(rule) => spared(rule, debts.instr, scene),
        None if class.is_owed => "owed",
        None if class.access.is_some() => NOT_OBSERVED,
        None => "nothing to order",
    }
}

pub fn evidence(debts: &Debts, scene: &Scene) -> Evidence {
    let matters = scene.program[debts.instr].sync.scope >= Scope::Workgroup && debts.deciding().is_some();
    let mut evidence = Evidence { warning: guess(debts.one_wave, matters, scene), ..Evidence::default() };
    evidence.mark(debts.instr, Role::Current, "orders memory");
    let row = |class: &DebtClass| {
        let role = class.access.map(|_| if class.is_owed { Role::Culprit } else { Role::Context });
        if let Some((access, role)) = class.access.zip(role) {
            evidence.mark(access, role, if class.is_owed { "owed" } else { "need not finish" });
        }
        let side = if class.side == DebtSide::Release { "release" } else { "acquire" };
        let access = class.access.map_or_else(|| "none".into(), |access| Prose::from(scene.name(access)));
        vec![
            Cell::new(side),
            Cell::new(code(class.storage)),
            Cell::new(access).lit(role),
            Cell::new(verdict(class, debts, scene)),
        ]
    };
    let rows: Vec<_> = debts.classes.iter().map(row).collect();
    if !rows.is_empty() {
        let head = ["Side", "Class", "Unfinished", "Verdict"].map(String::from).into();
        let panel = Panel::new("By storage class", PanelBody::Table { head, rows });
        evidence.panels.push(panel.captioned(scene.text(debts.instr)));
    }
    if debts.classes.iter().any(|class| class.is_owed) {
        let when = "The wait is put off until it matters. For a release, which hands this wave's work to others, \
            that is when the wave next tells them to go ahead. For an acquire, which takes in their work, it is the \
            next access. If an ordinary wait comes first, the debt costs nothing";
        evidence.detail = prose![when, citing(WaitRule::BarrierPay)];
    }
    evidence
}

/// What `payer` does that makes a debt of `barrier` fall due.
pub fn falls_due(payer: InstrId, barrier: InstrId, side: DebtSide, memory: Prose, scene: &Scene) -> Prose {
    let instr = &scene.program[payer];
    let (whose, by) =
        if payer == barrier { ("its", Prose::default()) } else { ("the", prose![" by ", scene.name(barrier)]) };
    match side {
        DebtSide::Acquire => prose![" must come after ", whose, " acquire of ", memory, by],
        DebtSide::Release => {
            let action = match instr.op() {
                _ if instr.is_memory_barrier() => " lets the waves that meet at it rely on ",
                Op::S_WAIT_EVENT => " counts as a write that other waves may take as the sign of ",
                _ if instr.sync.storage.is_empty() => " lets other waves start, which may rely on ",
                _ => " writes what another wave may take as the sign of ",
            };
            prose![action, whose, " release of ", memory, by]
        }
    }
}

pub fn unpaid(rule: Reprieve, due: Due, scene: &Scene) -> Headline {
    let why = match rule {
        Reprieve::BarrierSamePath if scene.program[due.payer].is_memory_barrier() => {
            "the whole workgroup uses one cache, which keeps its accesses in order"
        }
        Reprieve::BarrierSamePath => {
            "both take the same path to memory, on which the later access cannot overtake \
            the earlier"
        }
        Reprieve::BarrierSourceOnce => {
            "an earlier `vm_vsrc(0)` has waited until that access was sent off, and nothing can overtake it after that"
        }
        Reprieve::BarrierAtomicOnly => "the compiler assumes that only an atomic write can be a signal to other waves",
        Reprieve::BarrierSubgroup => "only the lanes of this wave meet at it",
    };
    let owed = if due.barrier == due.payer {
        Prose::default()
    } else {
        prose![", which ", scene.name(due.barrier), " left as a debt"]
    };
    let sentence = prose![scene.name(due.payer), " does not wait for ", scene.name(due.access), owed, ": ", why, "."];
    Headline { badge: "No wait: debt stays".into(), sentence }
}

pub fn source_wait(change: Change, due: Option<Due>, scene: &Scene) -> Headline {
    let Some(due) = due else {
        let sentence =
            "`vm_vsrc(0)` is kept from the listing: it probably comes from a barrier, which leaves no other trace in \
                finished code."
                .into();
        return Headline { badge: "Kept: probably a barrier".into(), sentence };
    };
    let (badge, opening) = match change {
        Change::Inserted => ("Inserted: wait", "Waits for `vm_vsrc(0)`: "),
        Change::Extended => ("Added a counter", "Also waits for `vm_vsrc(0)`: "),
        _ => ("Already there", "The code has `vm_vsrc(0)`, and needs it: "),
    };
    let needs = prose![
        scene.name(due.payer),
        " needs ",
        scene.name(due.access),
        " only to have been sent off, not \
        to have finished. "
    ];
    let why = "The workgroup runs on one compute unit, so no other wave's access can overtake it after that.";
    Headline { badge: badge.into(), sentence: prose![opening, needs, why] }
}

pub fn mark_due(due: Due, evidence: &mut Evidence) {
    evidence.mark(due.payer, Role::Current, "debt is due here");
    evidence.mark(due.access, Role::Culprit, "need not finish");
    evidence.link(due.access, due.payer, due.storage);
}
