//! Carries the source lines of a log from its SSA to its later dumps.
//!
//! Those print positions too, but the schedulers have moved the instructions away from theirs.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::subject::Subject;
use crate::ir::{Instr, InstrId, Phase, Program, SourceLine};

type Line = Option<Arc<SourceLine>>;

impl Subject {
    pub(super) fn carry_source_lines(&mut self) {
        let programs = &self.shader.programs;
        let has_lines = |program: &&Program| program.instrs().any(|(_, instr)| instr.source.is_some());
        if let Some(ssa) = programs.iter().filter(|program| program.phase <= Phase::Ssa).rfind(has_lines) {
            self.carry_from(&ssa.clone());
        }
    }

    #[inline(never)]
    fn carry_from(&mut self, ssa: &Program) {
        let Some(dump) = self.shader.programs.iter_mut().find(|it| it.phase == Phase::Allocated) else { return };
        for (id, line) in by_namesake(ssa, dump) {
            dump.instr_mut(id).source = line;
        }
        // The first draft of a recovery has the origins, so there is no need to search for a better order.
        self.is_on_trial = true;
        let lines = self.by_origin().unwrap_or_default();
        self.is_on_trial = false;
        // These were copied from the listing while it had no lines.
        (self.before_hazards, self.beside_dump, self.recovery) = Default::default();
        self.due_lowering = OnceLock::new();
        let Some(listing) = self.shader.programs.iter_mut().find(|it| it.phase == Phase::Hardware) else { return };
        for (id, lines) in lines {
            let instr = listing.instr_mut(id);
            [instr.source, instr.second_source] = lines;
        }
    }

    /// For each instruction of the listing, the line of its origin, and that of a pair's second half.
    fn by_origin(&self) -> Option<Vec<(InstrId, [Line; 2])>> {
        let (dump, listing, recovery) = (self.shader.program(Phase::Allocated)?, self.listing()?, self.recovery()?);
        let line = |id: InstrId| dump[(*recovery.origins.get(id.index())?)?].source.clone();
        let lines = |(id, instr): (InstrId, &Instr)| match recovery.other_halves.get(id.index()).copied().flatten() {
            // The pair's id goes to the half that must run first, which may be printed second.
            Some(other) if recovery.lowered[other].writes().next() == instr.writes().next() => {
                (id, [line(other), line(id)])
            }
            other => (id, [line(id), other.and_then(line)]),
        };
        Some(listing.instrs().map(lines).collect())
    }
}

/// Allocation keeps the names of results. An instruction without one is known by its opcode, its modifiers and what it
/// reads, unless allocation has renamed that. Where several in a block fit, it gets a line only if they all share it.
fn by_namesake(ssa: &Program, dump: &Program) -> Vec<(InstrId, Line)> {
    let key = |program: &Program, block: u32, instr: &Instr, is_exact: bool| {
        if let Some(result) = instr.temps_defined().next() {
            return program.temp_name(result).to_string();
        }
        let mut key = format!("{block} {}", instr.name());
        instr.modifiers.iter().for_each(|word| key.extend([" ", word]));
        instr.temps_read().filter(|_| is_exact).for_each(|temp| key.extend([" %", program.temp_name(temp)]));
        key
    };
    let mut known = FxHashMap::<String, Line>::default();
    for block in ssa.block_ids() {
        for (_, instr) in ssa.instrs_of(block) {
            for is_exact in [true, false] {
                let line = known.entry(key(ssa, ssa[block].number, instr, is_exact)).or_insert(instr.source.clone());
                line.take_if(|line| Some(&*line) != instr.source.as_ref());
            }
        }
    }
    let mut lines = Vec::new();
    for block in dump.block_ids() {
        for (id, instr) in dump.instrs_of(block) {
            let find = |is_exact| known.get(&key(dump, dump[block].number, instr, is_exact)).cloned();
            lines.push((id, find(true).or_else(|| find(false)).flatten()));
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use crate::engine::run::{Document, Options, Session};
    use crate::ir::{Op, Program};
    use crate::view::Agreement;

    fn run(log: &str) -> Session {
        let session = Document::read(log).unwrap().run(0, &[], &Options::default()).unwrap();
        assert!(session.stages.iter().all(|stage| session.verdict(stage).result != Agreement::Fails));
        session
    }

    fn line_of(program: &Program, op: Op) -> Option<String> {
        program.instrs().find(|(_, instr)| instr.op() == op)?.1.source_line().map(ToString::to_string)
    }

    fn programs(session: &Session) -> impl Iterator<Item = &Program> {
        session.stages.iter().flat_map(|stage| [&stage.input, &stage.output]).chain(&session.subject.shader.programs)
    }

    #[test]
    fn an_instruction_keeps_its_line_in_every_pass_though_it_is_moved_from_its_position() {
        let session = run(include_str!("../../../tests/data/logs/mesa-26.2.source-lines.navi31.log"));
        for program in programs(&session) {
            for (op, line) in [(Op::V_CVT_F32_U32, 8), (Op::V_FMAAK_F32, 9), (Op::BUFFER_STORE_DWORD, 10)] {
                assert_eq!(line_of(program, op), Some(format!("tiny-hide-load.comp:{line}")));
            }
            assert_eq!([Op::S_WAITCNT, Op::S_ENDPGM].map(|op| line_of(program, op)), [None, None]);
        }
    }

    #[test]
    fn a_position_stays_on_its_side_of_a_barrier() {
        let session = run(include_str!("../../../tests/data/logs/mesa-25.0.fenced-lines.navi31.log"));
        assert!(session.stages.iter().all(|stage| session.verdict(stage).result == Agreement::Holds));
    }

    #[test]
    fn mesa_25_numbers_its_nir() {
        let session = run(include_str!("../../../tests/data/logs/mesa-25.0.source-lines.navi31.log"));
        assert!(programs(&session).all(|program| line_of(program, Op::BUFFER_LOAD_DWORD).unwrap() == "NIR:38"));
    }

    #[test]
    fn positions_after_scheduling_are_not_believed() {
        let log = include_str!("../../../tests/data/logs/mesa-26.2.source-lines.navi31.log");
        let session = run(&log[log.find("After RA:").unwrap()..]);
        assert!(programs(&session).flat_map(Program::instrs).all(|(_, instr)| instr.source_line().is_none()));
    }

    #[test]
    fn a_disassembly_gets_its_lines_and_a_warning() {
        let log = include_str!("../../../tests/data/logs/mesa-26.2.source-lines.navi31.log");
        let log = [&log[..log.find("After lowering").unwrap()], &log[log.find("Compute Shader").unwrap()..]].concat();
        let session = Document::read(&log).unwrap().run(0, &[], &Options::default()).unwrap();
        assert!(programs(&session).all(|it| line_of(it, Op::V_CVT_F32_U32).unwrap() == "tiny-hide-load.comp:8"));
        assert!(session.diagnostics().iter().any(|it| it.message.contains("hides source positions")));
    }

    #[test]
    fn each_half_of_a_pair_has_its_own_line() {
        let session = run(include_str!("../../../tests/data/logs/mesa-26.2.paired-lines.navi31.log"));
        let halves: Vec<_> = programs(&session).flat_map(Program::instrs).filter_map(|it| it.1.halves()).collect();
        assert!(!halves.is_empty());
        for half in halves.iter().flatten() {
            let line = [("mul", 7), ("add_f32", 8)].into_iter().find(|(name, _)| half.name().contains(name));
            assert!(line.is_none_or(|(_, line)| half.source_line().unwrap().line == line), "{half:?}");
        }
    }
}
