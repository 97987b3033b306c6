//! The independent checker's verdict on the illustrative allocation.

use crate::check::allocation::Fault;
use crate::explain::{count, prose};
use crate::ir::{InstrId, Program};
use crate::text::print;
use crate::view::{Agreement, Span, Verdict};

pub fn verdict(checked: Result<usize, Fault>, program: &Program) -> Verdict {
    let name = |id: InstrId| Span::Instr { id, text: print::compact(program, &program[id]), line: program[id].line };
    let (instr, problem) = match checked {
        Ok(reads) => {
            let reads = count(reads, "register operand");
            let detail = format!(
                "A separate checker followed {reads} back along every path, and each gets the value that it had in SSA. \
                 The allocation is still only an illustration."
            );
            return Verdict::new(Agreement::Holds, "Allocation checked", detail);
        }
        Err(Fault::TooLarge) => {
            let detail = "Too many values stay in use across too many blocks to follow them all.";
            return Verdict::new(Agreement::Unknown, "Allocation not checked", detail);
        }
        Err(Fault::WrongValue { reader, writer }) => {
            let place = writer.map(|writer| prose![", as shows at ", name(writer)]).unwrap_or_default();
            (reader, prose![" can get a wrong value", place])
        }
        Err(Fault::Malformed(id)) => (id, prose![" does not correspond to the SSA, or has unsuitable registers"]),
        Err(Fault::SharesLinearVgpr(id)) => (
            id,
            prose![
                " writes a register that is reserved for a linear VGPR, whose value must survive even in lanes that are off"
            ],
        ),
    };
    let detail = prose![name(instr), problem, ". Either the text is not valid SSA, or this is a fault in Wavelens."];
    Verdict { instr: Some(instr), ..Verdict::new(Agreement::Fails, "Allocation is wrong", detail) }
}
