//! Words for the schedule checker's verdict.

use super::{code, prose};
use crate::check::schedule::{Fault, Tie, Value};
use crate::ir::{Dialect, InstrId, Phase, Program};
use crate::text::print;
use crate::view::{Agreement, Prose, Span, Verdict};

/// How many faults are spelled out.
const SHOWN: usize = 3;

pub fn verdict(faults: &[Fault], input: &Program, output: &Program) -> Verdict {
    let Some(&first) = faults.first() else {
        let kept = match (input.dialect, input.phase) {
            (Dialect::Mir, _) => "every register dependency, barrier and pair of accesses that may overlap",
            (_, Phase::Hardware) => "every register dependency, memory instruction, barrier and interlock",
            _ => "every dependency, barrier, interlock and pair of accesses that may overlap",
        };
        let detail = format!(
            "A checker that shares no logic with the scheduler found the same instructions in each block, with {kept} in order."
        );
        return Verdict::new(Agreement::Holds, "Order checked", detail);
    };
    let mut detail = sentence(first, output);
    for &fault in faults.iter().take(SHOWN).skip(1) {
        detail.push(prose![" ", sentence(fault, output)]);
    }
    if faults.len() > SHOWN {
        detail.push(format!(" And {} more.", faults.len() - SHOWN));
    }
    let breaks_interlock = matches!(first, Fault::Swapped { tie: Tie::SectionStart | Tie::SectionEnd, .. });
    let label = if breaks_interlock { "Breaks the interlock" } else { "Unsafe order" };
    Verdict { instr: Some(misplaced(first)), ..Verdict::new(Agreement::Fails, label, detail) }
}

fn misplaced(fault: Fault) -> InstrId {
    match fault {
        Fault::Lost(id) | Fault::Extra(id) | Fault::Altered(id) | Fault::LeftBlock(id) => id,
        Fault::Swapped { earlier, tie: Tie::SectionEnd, .. } => earlier,
        Fault::Swapped { earlier, later, tie: Tie::Boundary(boundary) } if boundary == later => earlier,
        Fault::Swapped { later, .. } => later,
    }
}

fn sentence(fault: Fault, program: &Program) -> Prose {
    let name = |id: InstrId| Span::Instr { id, text: print::mnemonic(program, &program[id]), line: program[id].line };
    let value = |value| match value {
        Value::Register(reg) if reg.is_exec() => code("exec"),
        Value::Register(reg) => code(reg),
        Value::Temp(temp) => code(format_args!("%{}", program.temp_name(temp))),
    };
    let (earlier, later, tie) = match fault {
        Fault::Lost(id) => return prose![name(id), " is missing from the result."],
        Fault::Extra(id) => return prose![name(id), " is one instruction more than the input had."],
        Fault::Altered(id) => return prose![name(id), " was changed, not just moved."],
        Fault::LeftBlock(id) => return prose![name(id), " has left its block."],
        Fault::Swapped { earlier, later, tie } => (name(earlier), name(later), tie),
    };
    let why = match tie {
        Tie::SectionStart => {
            return prose![
                later,
                " has left the ordered section: it now comes before ",
                earlier,
                ", so it can race with the previous wave at this pixel."
            ];
        }
        Tie::SectionEnd => {
            return prose![
                earlier,
                " has left the ordered section: it now comes after ",
                later,
                ", so it can race with the next wave at this pixel."
            ];
        }
        Tie::Result(read) => prose!["it needs that one's ", value(read)],
        Tie::Input(written) => prose!["it overwrites ", value(written), ", which that one reads"],
        Tie::Overwrite(written) => prose!["both write ", value(written)],
        Tie::Memory => "they may touch the same address".into(),
        Tie::Barrier(Some(class)) => prose!["one of them orders ", code(class), " memory against the other"],
        Tie::Barrier(None) => "one of them orders memory against the other".into(),
        Tie::Sequence => "their effects must happen in the order written".into(),
        Tie::Boundary(boundary) => prose!["nothing may cross ", name(boundary)],
    };
    prose![later, " now comes before ", earlier, ", although ", why, "."]
}
