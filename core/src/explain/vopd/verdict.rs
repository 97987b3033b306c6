//! Words for the checker's verdict on the pairs.

use crate::check::pairs::{Fault, Flaw};
use crate::explain::{prose, schedule};
use crate::ir::Program;
use crate::text::print;
use crate::view::{Agreement, Span, Verdict};

pub fn verdict(checked: Result<(), Fault>, input: &Program, output: &Program) -> Verdict {
    let (id, flaw) = match checked {
        Ok(()) => {
            let detail = "A checker that shares no logic with the pass found that each new pair obeys the hardware's rules and \
                computes what its two instructions did, and that every dependency is in order.";
            return Verdict::new(Agreement::Holds, "Pairs checked", detail);
        }
        Err(Fault::Order(faults)) => return schedule::verdict(&faults, input, input),
        Err(Fault::Pair(id, flaw)) => (id, flaw),
    };
    let why = match flaw {
        Flaw::Meaning => " does not compute what its two instructions did.",
        Flaw::Encoding => " has a half that cannot stand where it does.",
        Flaw::Parity => " writes two even registers, or two odd ones.",
        Flaw::Banks => " reads two operands from one bank of registers at once.",
        Flaw::Scalars => " needs more literals or SGPRs than a pair can read.",
        Flaw::Dependence => " has a half that needs the result of the other.",
    };
    let pair = Span::Instr { id, text: print::compact(output, &output[id]), line: output[id].line };
    Verdict { instr: Some(id), ..Verdict::new(Agreement::Fails, "Wrong pair", prose![pair, why]) }
}
