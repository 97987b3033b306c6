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
    let flow = Flow::of(program);
    let [mut defined, mut read] = [(); 2].map(|()| FixedBitSet::with_capacity(program.temp_count()));
    let mut lost_branch = None;
    // One walk serves all three, since a large program does not fit in the cache.
    for instr in instrs() {
        let (name, found) = (instr.name(), instr.operands.len());
        if let Some(count) = least_operands(instr).filter(|&count| found < count) {
            report(instr, Severity::Warning, name, cut_short(name, count, found), Some(Unjudged::Unreadable));
        }
        instr.temps_defined().for_each(|temp| defined.insert(temp.index()));
        instr.temps_read().for_each(|temp| read.insert(temp.index()));
        let outside = || instr.branch_targets().find(|&number| flow.block_numbered(number).is_none());
        lost_branch = lost_branch.or_else(|| Some((instr, outside()?)));
    }

    let undefined_in = |instr: &Instr| {
        let mut places = instr.operands.iter().filter_map(|operand| operand.place());
        places.find_map(|place| {
            Some((place.temp.filter(|temp| !defined[temp.index()] && place.reg.is_none())?, place.class))
        })
    };
    let undefined = (!read.is_subset(&defined)).then(|| instrs().find_map(|instr| Some((instr, undefined_in(instr)?))));
    if let Some((instr, (temp, class))) = undefined.flatten() {
        let name = format!("%{}", program.temp_name(temp));
        let message = format!(
            "`{name}` is not defined in the text; it is taken as a `{class}` that is ready at the start, and the \
             size of any other such value is guessed likewise"
        );
        report(instr, Severity::Note, &name, message, None);
    }

    if let Some((instr, number)) = lost_branch {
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
