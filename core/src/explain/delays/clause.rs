//! Words for `s_clause`.

use crate::explain::{Scene, count, prose};
use crate::ir::{InstrId, RegRange};
use crate::trace::delays::{ClauseKind, GroupEnd};
use crate::view::{Evidence, Group, Prose, Role};

const ONLY_SPEED: &str = "A clause is a hint for speed, and not needed for correctness. It keeps other waves' accesses \
    from getting in between, which helps when its own accesses are close together in memory and so can share what \
    the cache has fetched.";

fn noun(kind: ClauseKind) -> &'static str {
    match kind {
        ClauseKind::Scalar => "scalar access",
        ClauseKind::Vector => "vector access",
        ClauseKind::Bvh => "ray intersection",
        ClauseKind::Atomic => "vector atomic",
        ClauseKind::Store => "vector store",
        ClauseKind::Sample => "sampler load",
        ClauseKind::Load => "plain load",
    }
}

/// The descriptor that the members share, unless they use plain addresses.
fn descriptor(first: InstrId, scene: &Scene) -> Option<RegRange> {
    let instr = &scene.program[first];
    instr.operand_reg(0).filter(|range| instr.is_descriptor_access() || (instr.is_smem() && range.count > 2))
}

pub fn formed(members: &[InstrId], kind: ClauseKind, end: GroupEnd, scene: &Scene) -> Prose {
    let through =
        descriptor(members[0], scene).map(|range| prose![" through ", scene.registers(range)]).unwrap_or_default();
    let keeps = format!("`s_clause` keeps {}", count(members.len(), noun(kind)));
    let mut sentence = prose![keeps, through, " together, starting with ", scene.name(members[0]), ". "];
    sentence.push(match end.instr() {
        Some(next) => prose![scene.name(next), " ends the clause: ", obstacle(end, kind, scene), "."],
        None => "The clause ends with the block.".into(),
    });
    sentence
}

pub fn refused(members: &[InstrId], kind: ClauseKind, end: GroupEnd, scene: &Scene) -> Prose {
    let first = scene.name(members[0]);
    if let (1, Some(next)) = (members.len(), end.instr()) {
        return prose![scene.name(next), " cannot form a clause with ", first, ": ", obstacle(end, kind, scene), "."];
    }
    let stores = format!("The {} stores starting with ", members.len());
    prose![stores, first, " belong together, but before GFX11 only loads get an `s_clause`."]
}

fn obstacle(end: GroupEnd, kind: ClauseKind, scene: &Scene) -> Prose {
    match end {
        GroupEnd::Block => Prose::default(),
        GroupEnd::NoKind(_) => "it is not an instruction that a clause can hold".into(),
        GroupEnd::Kind(_, other) => format!("it is a {}, not a {}", noun(other), noun(kind)).into(),
        GroupEnd::Format(_) => "it belongs to another family of instructions".into(),
        GroupEnd::Direction(next) if scene.program[next].definitions.is_empty() => {
            "it returns nothing, unlike what is before it".into()
        }
        GroupEnd::Direction(_) => "it returns a value, unlike what is before it".into(),
        GroupEnd::Descriptor(next) => match descriptor(next, scene) {
            Some(range) => prose![
                "it uses another descriptor (the registers that say which buffer or \
                image), ",
                scene.registers(range)
            ],
            None => "it uses a plain address, and the others a descriptor of a buffer or image".into(),
        },
        GroupEnd::Length(_) => "the clause is full".into(),
    }
}

pub fn scattered(instr: InstrId, scene: &Scene) -> Prose {
    prose![
        scene.name(instr),
        " has its addresses in registers that are not consecutive, and GFX10 allows no such \
        instruction in a clause."
    ]
}

pub fn two_paths(instr: InstrId, scene: &Scene) -> Prose {
    let why = " may go through the sampler, which filters textures, or be handled as a plain load. A clause holds \
        only one kind of access, so it joins none.";
    prose![scene.name(instr), why]
}

pub fn kept(clause: InstrId, members: &[InstrId], scene: &Scene) -> Prose {
    let covered = count(members.len(), "instruction");
    prose![scene.text(clause), format!(" is in the code already, and covers the next {covered}.")]
}

pub fn evidence(clause: Option<InstrId>, members: &[InstrId], next: Option<InstrId>) -> Evidence {
    let mut evidence = Evidence { detail: ONLY_SPEED.into(), ..Evidence::default() };
    if let Some(clause) = clause {
        evidence.mark(clause, Role::Changed, "opens the clause");
        evidence.groups.push(Group { number: 1, strong: true, members: members.to_vec() });
    }
    for &member in members {
        evidence.mark(member, Role::Current, if clause.is_some() { "in the clause" } else { "no clause" });
    }
    if let Some(next) = next {
        evidence.mark(next, Role::Refused, "cannot join");
    }
    evidence
}
