//! What a piece cut from a dump lacks, and what is assumed in its place.

use fixedbitset::FixedBitSet;

use crate::ir::{Class, Flow, Format, Instr, Program};
use crate::text::fault::cut_short;
use crate::text::{Diagnostic, Paste, Severity, Unjudged};

/// Reports instructions with too few operands, and once each, values and blocks that lie outside the text.
pub fn gaps(program: &Program, paste: &Paste, diagnostics: &mut Vec<Diagnostic>) {
    let mut report = |instr: &Instr, severity, word: &str, message: String, unjudged| {
        let Some(line) = instr.line.map(|number| paste.line(number as usize - 1)) else { return };
        let part = line.text.rfind(word).map_or(line.text, |at| &line.text[at..at + word.len()]);
        diagnostics.push(Diagnostic { unjudged, ..line.report(severity, part, message) });
    };
    let instrs = || program.instrs().map(|(_, instr)| instr);
    for (instr, count) in instrs().filter_map(|instr| Some((instr, least_operands(instr)?))) {
        let (name, found) = (instr.name(), instr.operands.len());
        if found < count {
            let message = cut_short(name, count, found);
            report(instr, Severity::Warning, name, message, Some(Unjudged::Unreadable));
        }
    }

    let mut defined = FixedBitSet::with_capacity(program.temp_count());
    defined.extend(instrs().flat_map(Instr::temps_defined).map(|temp| temp.index()));
    let undefined = instrs().find_map(|instr| {
        let mut places = instr.operands.iter().filter_map(|operand| operand.place());
        places.find_map(|place| {
            Some((instr, place.temp.filter(|temp| !defined[temp.index()] && place.reg.is_none())?, place.class))
        })
    });
    if let Some((instr, temp, class)) = undefined {
        let name = format!("%{}", program.temp_name(temp));
        let message = format!(
            "`{name}` is not defined in the text; it is taken as a `{class}` that is ready at the start, and the \
             size of any other such value is guessed likewise"
        );
        report(instr, Severity::Note, &name, message, None);
    }

    let flow = Flow::of(program);
    let outside = |instr: &Instr| instr.branch_targets().find(|&number| flow.block_numbered(number).is_none());
    if let Some((instr, number)) = instrs().find_map(|instr| Some((instr, outside(instr)?))) {
        let message = format!("BB{number} is not in the text; a branch to a missing block counts as an exit");
        report(instr, Severity::Note, &format!("BB{number}"), message, Some(Unjudged::LostTarget));
    }
}

fn least_operands(instr: &Instr) -> Option<usize> {
    match instr.format() {
        _ if instr.name().starts_with("p_") || instr.class() == Class::Branch => None,
        Format::Exp | Format::Mimg => Some(4),
        Format::Mubuf | Format::Mtbuf if !instr.definitions.is_empty() => Some(3),
        _ => instr.op().signature().map(|signature| signature.operands.len()),
    }
}
