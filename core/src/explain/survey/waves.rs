//! Words for what limits the waves, and for what fills the registers.

use std::cmp::Reverse;

use crate::analysis::residency;
use crate::analysis::wave_limit::{Footprint, NextStep, Resource};
use crate::explain::{Scene, code, count, list, prose};
use crate::ir::InstrId;
use crate::plural::thousands;
use crate::sorting::Arrange;
use crate::target::{Generation, Target};
use crate::view::{LiveValue, Prose};

fn name(resource: Resource) -> &'static str {
    match resource {
        Resource::Vgprs => "VGPRs",
        Resource::Sgprs => "SGPRs",
        Resource::Lds => "LDS",
    }
}

fn amount(resource: Resource, number: u32) -> String {
    match resource {
        Resource::Vgprs => count(number, "VGPR"),
        Resource::Sgprs => count(number, "SGPR"),
        Resource::Lds => count(thousands(number.into()), "byte") + " of LDS",
    }
}

/// `waves` is what the text states, or else what `footprint` gives. `is_demand` if the code has no registers yet, and
/// `is_what_if` if the user has chosen the target.
pub fn limiter(footprint: Footprint, waves: u32, target: &Target, is_demand: bool, is_what_if: bool) -> Prose {
    let used = |resource| amount(resource, footprint.amount(resource));
    let has = if is_demand { "Before scheduling, the shader needs" } else { "The shader takes" };
    let fitting = footprint.waves(target);
    if fitting != waves {
        let doubt = match is_what_if {
            true => {
                "The text's figure is for the target that it was compiled for, which may not be the one that you have set."
            }
            false => {
                "Something that Wavelens cannot see in the text makes the difference, such as the workgroup's size, its LDS or a \
                pixel shader's inputs."
            }
        };
        let (stated, fitting) =
            (count(waves, "wave"), if fitting == 0 { "no workgroup".into() } else { fitting.to_string() });
        return format!(
            "The text states {stated}. {has} {}, with which {fitting} would fit. {doubt}",
            used(Resource::Vgprs)
        )
        .into();
    }
    let Some(NextStep { waves: next, cuts }) = footprint.next_step(target) else {
        let room = footprint.steps(target).first().map_or(0, |&(_, most)| most);
        let most = match waves < target.gpu.wave_cap {
            true => {
                let group = count(residency::waves_per_workgroup(target), "wave");
                format!("Waves come in whole workgroups, here of {group}, and that is the limit.")
            }
            false => "That is the most that a SIMD of this GPU holds.".into(),
        };
        let room = match room > footprint.vgprs {
            true => format!("could use up to {room} without losing a wave"),
            false => "with one more, fewer waves would fit".into(),
        };
        return format!("{most} {has} {}, and {room}.", used(Resource::Vgprs)).into();
    };
    let limiting = || cuts.iter().map(|&(resource, _)| resource);
    let verb = if cuts.len() == 1 && cuts[0].0 == Resource::Lds { " is the limit. " } else { " are the limit. " };
    let less = cuts.iter().map(|&(resource, most)| {
        let saved = amount(resource, footprint.amount(resource) - most);
        saved.replacen(' ', " fewer ", 1)
    });
    let matters = |&resource: &Resource| match resource {
        _ if limiting().any(|other| other == resource) => false,
        Resource::Sgprs => target.generation() < Generation::Gfx10 && !is_demand,
        _ => footprint.amount(resource) > 0,
    };
    let others = Resource::ALL.into_iter().filter(matters);
    let others: String =
        others.map(|it| format!(" Its {} would allow {}.", used(it), footprint.waves_by(it, target))).collect();
    let gain = prose![". With ", list(less), format!(", {} would fit.", count(next, "wave"))];
    prose![list(limiting().map(name)), verb, has, " ", list(limiting().map(used)), gain, others]
}

/// `is_ssa` if `values` are live after `id`. Registers are those that are live before it.
pub fn peak(scene: &Scene, id: InstrId, values: &[LiveValue], is_ssa: bool) -> Prose {
    const NAMED: usize = 3;
    let mut makers: Vec<(Option<&str>, u32)> = Vec::new();
    for value in values {
        let maker = value.maker.as_ref().map(|(opcode, _)| opcode.as_str());
        match makers.iter_mut().find(|(known, _)| *known == maker) {
            Some((_, registers)) => *registers += value.registers,
            None => makers.push((maker, value.registers)),
        }
    }
    makers.arrange_by_key(|&(_, registers)| Reverse(registers));
    let part = |&(maker, registers): &(Option<&str>, u32)| match maker {
        Some(opcode) => prose![format!("{registers} from "), code(opcode)],
        None => prose![format!("{registers} from before this block")],
    };
    let total: u32 = values.iter().map(|value| value.registers).sum();
    let (when, about) = if is_ssa { ("after", "") } else { ("before", "about ") };
    let live =
        format!(". There, {about}{} {} in use", count(total, "vector register"), if total == 1 { "is" } else { "are" });
    let parts = list(makers.iter().take(NAMED).map(part));
    prose![
        format!("The peak is just {when} "),
        scene.name(id),
        live,
        if makers.len() > NAMED { ", among them " } else { ": " },
        parts,
        "."
    ]
}

/// For code that takes more registers than are ever live at once.
pub fn spread(live: u32, taken: u32, granule: u32) -> &'static str {
    if taken < live + granule {
        ""
    } else {
        " The shader takes more than that, since the compiler left gaps when it gave the values their registers."
    }
}

/// For a shader that ends up with other waves than the pre-RA scheduler reckoned with.
pub fn plan(waves: u32, vgpr_limit: u32) -> String {
    format!(
        " The pre-RA scheduler had planned for {}, and so let a move use up to {vgpr_limit} VGPRs.",
        count(waves, "wave")
    )
}
