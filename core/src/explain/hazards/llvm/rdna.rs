//! Where LLVM reasons differently from ACO about RDNA's hazards.

use crate::explain::hazards::{causes, evidence};
use crate::explain::{Scene, code, count, prose};
use crate::ir::{InstrId, OpFlags, RegRange};
use crate::rules::HazardRule as Row;
use crate::rules::hazards::classes::pair_of;
use crate::trace::hazards::Finding;
use crate::view::Prose;

pub fn bound_set(scene: &Scene, load: InstrId, [from, to]: [u8; 2], finding: &Finding) -> Prose {
    let (it, result) = (scene.name(load), scene.program[load].definition_regs().next());
    let overwrites = prose![it, " overwrites ", result.map_or(code("a register"), |regs| scene.registers(regs))];
    let cause = match finding.culprit {
        Some(user) => {
            let between = if finding.distance == 0 { "no VALU".into() } else { count(finding.distance, "VALU") };
            prose![
                overwrites,
                ", which ",
                scene.name(user),
                format!(" may still be using, with {between} between them.")
            ]
        }
        None => prose![overwrites, ", and LLVM's search finds no unfinished VALU that uses it."],
    };
    let out_of_order = finding.partner.map(|transcendental| {
        let rest = if finding.culprit.is_some() { "" } else { ", and LLVM allows for that even so" };
        prose![
            " The search met the transcendental ",
            scene.name(transcendental),
            ", which may finish out of order",
            rest,
            "."
        ]
    });
    prose![
        cause,
        out_of_order.unwrap_or_default(),
        format!(" So the number of VALUs that may be unfinished when the load starts goes from {from} to {to}.")
    ]
}

/// For `valu-read-sgpr-*`.
pub fn lost_write(scene: &Scene, trigger: InstrId, leaves: bool, finding: &Finding) -> Prose {
    let (Some(reg), Some(writer)) = (finding.reg, finding.culprit) else { return Prose::default() };
    let own = scene.program[writer].definition_regs().find(|regs| reg.is_vcc() && regs.first.is_vcc());
    // A step that holds only because of a trap register says so first.
    let [reader, exposer] =
        [Some(trigger).filter(|_| !leaves), finding.partner].map(|id| id.map(|id| &scene.program[id]));
    let is_indirect = reader.is_some_and(|it| !it.reads().any(|read| read == reg))
        || exposer.is_some_and(|it| it.is_valu() && !it.reads().any(|read| pair_of(reg).contains(read)))
        || !scene.program[writer].writes().any(|written| written == reg);
    let opening = if is_indirect && reg.is_plain_sgpr() {
        "LLVM mistakes every trap handler register (`ttmp`) for `s0`. As it sees things, "
    } else {
        ""
    };
    let (reg, writer) = (scene.registers(own.unwrap_or(RegRange::single(reg))), scene.name(writer));
    let uses = match leaves {
        true => prose![" leaves for code that may read ", reg, ", which ", writer, " wrote."],
        false if own.is_some_and(|own| !scene.program[trigger].operand_regs().any(|read| read.overlaps(own))) => {
            prose![" reads `vcc`, after ", writer, " wrote ", reg, "."]
        }
        false => prose![" reads ", reg, ", which ", writer, " wrote."],
    };
    let exposer = match finding.partner {
        Some(call) if scene.program[call].is(OpFlags::CALL) => {
            prose!["the code called by ", scene.name(call), " may have"]
        }
        Some(valu) => prose!["the VALU ", scene.name(valu)],
        None => prose!["this function's caller may have"],
    };
    prose![
        opening,
        scene.name(trigger),
        uses,
        " GFX12 can miss that write, because ",
        exposer,
        " read that SGPR pair earlier."
    ]
}

/// What would have made the mitigation unnecessary, and by which way the hazard came.
pub fn way_out(scene: &Scene, finding: &Finding) -> Prose {
    let mut detail = match finding.rule {
        Row::VcmpxPermlaneGfx11 => {
            prose!["Any VALU between them would have done as well, but LLVM does not trust `v_nop`."]
        }
        Row::LdsDirectVmem | Row::LdsDirectVmemGfx12 => {
            prose![
                "Any VALU or export between them would have cleared it. LLVM does not accept a wait for that access \
                    alone as enough."
            ]
        }
        Row::ValuReadSgprSalu | Row::ValuReadSgprValu => prose![
            "For LLVM no distance is enough. A scalar memory, buffer or image instruction between them would have waited for \
             the write."
        ],
        _ => causes::way_out(finding),
    };
    evidence::add_way_in(&mut detail, scene, finding);
    detail
}
