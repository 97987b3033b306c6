//! Puts each wait and mitigation of a block between the two instructions that need it.

use rustc_hash::FxHashMap;

use super::pieces::rearranged;
use crate::compilers::aco::finishing::{is_added_later, is_hint};
use crate::compilers::aco::mobility::is_memory;
use crate::engine::run::{Session, Stage};
use crate::explain::dependencies::node;
use crate::ir::{BlockId, Instr, InstrId, OpFlags};
use crate::pass::Pass;
use crate::target::Target;
use crate::trace::{Gist, Outcome};
use crate::view::{Diagram, Edge, EdgeKind};

pub type Reasons = FxHashMap<InstrId, Vec<Gist>>;

pub fn is_wait(instr: &Instr, target: &Target) -> bool {
    instr.is_bare_wait() || (is_added_later(instr, target) && !is_hint(instr))
}

/// Adds what the stage's result has and `diagram` lacks. The passes' own decisions say what each wait is for.
#[inline(never)]
pub fn with_waits(session: &Session, stage: &Stage, block: BlockId, mut diagram: Diagram) -> Diagram {
    let (program, target) = (&stage.output, &session.subject.target);
    let mut nodes = vec![None; program.id_count()];
    diagram
        .nodes
        .iter()
        .zip(0_u32..)
        .for_each(|(node, at)| node.instr.iter().for_each(|id| nodes[id.index()] = Some(at)));
    let reasons = reasons(session, stage, block);
    // The last memory instruction whose result each node reads.
    let mut loads = vec![None; diagram.nodes.len()];
    for edge in diagram.edges.iter().filter(|edge| edge.kind == EdgeKind::Data) {
        let is_load = diagram.nodes[edge.from as usize].instr.is_some_and(|id| is_memory(&program[id]));
        loads[edge.to as usize] = loads[edge.to as usize].max(is_load.then_some(edge.from));
    }

    let (mut order, mut next) = (Vec::new(), None);
    for (id, instr) in program.instrs_of(block).rev() {
        if let Some(known) = nodes[id.index()] {
            next = Some(known);
            order.push(known as usize);
            continue;
        }
        if is_hint(instr) || (!is_wait(instr, target) && stage.input.id_count() > id.index()) {
            continue;
        }
        let this = diagram.nodes.len() as u32;
        order.push(this as usize);
        diagram.nodes.push(node(program, id));
        let node_of = |id: Option<InstrId>| nodes.get(id?.index()).copied().flatten();
        let gists = reasons.get(&id).map_or(&[][..], |gists| gists);
        let mut sources: Vec<_> = gists.iter().filter_map(|gist| node_of(gist.culprit)).collect();
        let mut users: Vec<_> = gists.iter().filter_map(|gist| node_of(gist.anchor)).collect();
        if gists.is_empty() && instr.is(OpFlags::COUNTER_WAIT) {
            sources.extend(next.and_then(|next| loads[next as usize]));
        }
        users.extend(next.filter(|_| users.is_empty()));
        let ends = sources.iter().map(|&from| (from, this)).chain(users.iter().map(|&to| (this, to)));
        diagram.edges.extend(ends.map(|(from, to)| Edge { from, to, kind: EdgeKind::Wait, label: String::new() }));
    }
    order.reverse();
    rearranged(diagram, &order)
}

/// The decisions of the passes up to `stage` about each instruction of the block that they put in or kept as a wait.
pub fn reasons(session: &Session, stage: &Stage, block: BlockId) -> Reasons {
    let mut reasons = Reasons::default();
    let so_far = session.stages.iter().take_while(|other| other.pass != stage.pass).chain([stage]);
    for other in so_far.filter(|it| it.lineage == stage.lineage && matches!(it.pass, Pass::Waits | Pass::Hazards)) {
        let steps = (0..other.step_count()).filter(|&step| other.narrative.block(step) == block);
        for gist in steps.map(|step| other.narrative.gist(step)) {
            // A hazard that a wait happens to end is not what it is there for.
            let is_its_reason = other.pass == Pass::Waits || gist.outcome == Outcome::Changed;
            let wait = gist.subject.filter(|&id| is_its_reason && is_wait(&other.output[id], &session.subject.target));
            wait.into_iter().for_each(|wait| reasons.entry(wait).or_default().push(gist));
        }
    }
    reasons
}
