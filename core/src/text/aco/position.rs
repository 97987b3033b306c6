//! The comments with which ACO prints `p_debug_info`, such as `// 0x1a4 blur.comp:12:5`.

use std::sync::Arc;

use crate::ir::{Op, Program, SourceLine};

pub(super) fn is_position(text: &str) -> bool {
    text.strip_prefix("// ").is_some_and(|rest| {
        rest.starts_with("0x")
            || rest.rsplit_once(':').is_some_and(|(file, at)| !file.contains(' ') && at.parse::<u32>().is_ok())
    })
}

/// The file and the line. Mesa 25.0 gives no file, since it numbers the lines of its own NIR.
pub fn position(text: &str) -> Option<(&str, u32)> {
    let rest = text.strip_prefix("// ")?;
    let place = if rest.starts_with("0x") { rest.split_once(' ')?.1 } else { rest };
    let (file, line) = place.rsplit_once(':')?.0.rsplit_once(':')?;
    Some((file, line.parse().ok().filter(|&line| line > 0)?)).filter(|_| file != "(null)")
}

/// Gives each instruction the position above it. That is true only before scheduling, which leaves the positions behind.
pub(super) fn apply(program: &mut Program) {
    for block in program.block_ids() {
        let mut current: Option<Arc<SourceLine>> = None;
        for id in program[block].instrs.clone() {
            match program[id].op() {
                Op::P_DEBUG_INFO => {
                    current = program[id].written.as_deref().and_then(position).map(|(file, line)| {
                        let file = if file.is_empty() { SourceLine::NIR } else { file };
                        Arc::new(SourceLine { file: file.into(), line, inlined_at: None })
                    });
                }
                // What follows steers the wave, and is made for no line in particular. Nor is a spill.
                Op::P_LOGICAL_END => current = None,
                Op::P_SPILL | Op::P_RELOAD => {}
                _ if current.is_some() => program.instr_mut(id).source = current.clone(),
                _ => {}
            }
        }
    }
}
