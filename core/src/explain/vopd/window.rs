//! The window as rows: what is ready, and whether it fits the half that waits for a partner.

use super::placing::{before, name};
use crate::compilers::aco::mobility::Tie;
use crate::compilers::aco::pairing::{Clash, Unfit};
use crate::explain::{Scene, code, count, prose};
use crate::ir::InstrId;
use crate::text::print;
use crate::trace::vopd::{Placing, Prospect, Reason, Standing};
use crate::view::{Prose, Window, WindowRow};

pub(super) fn of(scene: &Scene, placing: &Placing) -> Window {
    let row = |(&(id, standing), position): (&(InstrId, Standing), u8)| {
        let (section, remark) = match standing {
            Standing::Ready { prospect } => (0, ready(placing, id, prospect)),
            Standing::Blocked { by, tie, reg } => {
                let verb = if tie == Tie::ReadsResult { " reads its " } else { " overwrites its " };
                (1, prose![name(scene, placing, by), verb, code(reg)])
            }
            Standing::Pinned => (2, "Pinned: not arithmetic".into()),
            Standing::Above { pinned } => (2, prose!["Above ", name(scene, placing, pinned)]),
        };
        let instr = before(scene, placing, id);
        let text = print::compact(scene.program, instr);
        (
            section,
            WindowRow {
                instr: id,
                position,
                line: instr.line,
                text,
                is_chosen: id == placing.instr,
                remark,
                cycles: 0,
            },
        )
    };
    let rows = placing.window.iter().zip(1..).map(row).collect();
    let mut summary = prose![format!("The last {} still to be placed", count(placing.window.len(), "instruction"))];
    summary.push(if placing.unseen > 0 { format!(", with {} more above. ", placing.unseen) } else { ". ".into() });
    summary.push(placing.waiting.map_or_else(Prose::default, |waiting| {
        prose![code(print::compact(scene.program, before(scene, placing, waiting))), " waits below for a partner."]
    }));
    Window {
        summary,
        cycles: None,
        sections: Window::sections(&["Ready", "Blocked by one below it", "Out of reach"], rows),
        caption:
            "The pass works from the bottom up. An instruction is ready once everything that must follow it has been placed."
                .into(),
    }
}

fn ready(placing: &Placing, id: InstrId, prospect: Prospect) -> Prose {
    let state = match prospect {
        _ if matches!(placing.reason, Reason::Pinned) => "pinned, so it stays put",
        Prospect::Unfit(Unfit::Opcode) => "its opcode cannot pair",
        Prospect::Unfit(Unfit::IsPair) => "a pair already",
        Prospect::Unfit(Unfit::Modifier) => "its modifier rules out a pair",
        Prospect::Unfit(_) => "its operands rule out a pair",
        Prospect::Capable => "can be half of a pair",
        Prospect::Clashes(Clash::BothY) => "does not fit: neither can be the first half",
        Prospect::Clashes(Clash::Parity) => "does not fit: both results are even, or both odd",
        Prospect::Clashes(Clash::Banks { .. } | Clash::SwapLeavesNoX { .. }) => {
            "does not fit: their operands compete for a register bank"
        }
        Prospect::Clashes(Clash::Literals { .. }) => "does not fit: they need different constants",
        Prospect::Clashes(Clash::Reads { .. } | Clash::Overwrites { .. }) => "does not fit: one depends on the other",
        Prospect::Fits if id == placing.instr => "it fits, and pairs",
        Prospect::Fits => "fits too, but one further down goes first",
    };
    let fate = match placing.reason {
        _ if id != placing.instr => "",
        Reason::Pairs(_) | Reason::Pinned => "Placed: ",
        _ if prospect == Prospect::Capable => "Placed: ",
        _ => "Placed unpaired: ",
    };
    prose![fate, state].capitalised()
}
