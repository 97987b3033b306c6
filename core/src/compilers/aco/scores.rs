//! Estimates of how far loads are from their first use: the SMEM and VMEM scores that Mesa once printed.

use serde::{Deserialize, Serialize};

use crate::ir::{BlockId, InstrId, Op, Program};

/// Higher is better, and 10 means that every result is used at once. Without such loads there is no score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores {
    pub smem: Option<u32>,
    pub vmem: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoadDistance {
    pub load: InstrId,
    /// One more than the real instructions between the load and its first reader, or the end of its block.
    pub distance: u32,
}

/// Distance beyond `knee` counts for less and less, and never for more than `headroom`.
struct Damping {
    knee: f64,
    headroom: f64,
}

const SMEM: Damping = Damping { knee: 70.0, headroom: 75.0 };
const VMEM: Damping = Damping { knee: 230.0, headroom: 150.0 };

impl Scores {
    /// For a program in SSA form.
    pub fn of(program: &Program) -> Self {
        let (smem, vmem): (Vec<_>, Vec<_>) =
            load_distances(program).into_iter().partition(|found| program[found.load].is_smem());
        Self { smem: SMEM.score(&smem), vmem: VMEM.score(&vmem) }
    }
}

impl Damping {
    fn score(&self, loads: &[LoadDistance]) -> Option<u32> {
        let damped = loads.iter().map(|load| {
            let distance = f64::from(load.distance);
            let excess = (distance - self.knee).max(0.0);
            distance - excess + excess / (1.0 + excess / self.headroom)
        });
        let mean = damped.map(|distance| distance.powf(0.1)).sum::<f64>() / loads.len() as f64;
        (!loads.is_empty()).then(|| (10.0 * mean.powi(10)).round() as u32)
    }
}

/// Every SMEM and VMEM instruction with a result, from the last to the first.
pub fn load_distances(program: &Program) -> Vec<LoadDistance> {
    // For each temporary: how many real instructions the block has from its first reader on.
    let mut from_reader: Vec<Option<(BlockId, u32)>> = vec![None; program.temp_count()];
    let mut distances = Vec::new();
    for block in program.block_ids().rev() {
        let mut below = 0;
        for (id, instr) in program.instrs_of(block).rev() {
            let here =
                |entry: Option<(BlockId, u32)>| entry.filter(|entry| entry.0 == block).map_or(0, |entry| entry.1);
            let first_read = instr.temps_defined().map(|temp| here(from_reader[temp.index()])).max().unwrap_or(0);
            if (instr.is_smem() || instr.is_vector_memory()) && !instr.definitions.is_empty() {
                distances.push(LoadDistance { load: id, distance: 1 + below - first_read });
            }
            below += u32::from(!instr.is_pseudo());
            let only_repacks = matches!(instr.op(), Op::P_SPLIT_VECTOR | Op::P_EXTRACT_VECTOR | Op::P_CREATE_VECTOR);
            let read = if only_repacks { first_read } else { below };
            for temp in instr.temps_read() {
                from_reader[temp.index()] = Some((block, read.max(here(from_reader[temp.index()]))));
            }
        }
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::aco;

    #[test]
    fn distance_looks_through_splits_and_ends_with_the_block() {
        let program = aco("s4: %1, v1: %2 = p_startpgm
            v2: %3 = buffer_load_dwordx2 %1, %2, 0
            v1: %4, v1: %5 = p_split_vector %3
            s1: %6 = s_buffer_load_dword %1, 0
            v1: %7 = v_sqrt_f32 %2
            v1: %8 = v_add_f32 %5, %7
            v1: %9 = v_add_f32 %4, %8");
        assert_eq!(load_distances(&program).iter().map(|load| load.distance).collect::<Vec<_>>(), [4, 3]);
        assert_eq!(Scores::of(&program), Scores { smem: Some(40), vmem: Some(30) });
    }

    #[test]
    fn long_distances_are_damped_and_no_load_gives_no_score() {
        let at = |distance| [LoadDistance { load: InstrId(0), distance }];
        assert_eq!([SMEM.score(&at(70)), SMEM.score(&at(145)), VMEM.score(&at(380))], [700, 1075, 3050].map(Some));
        assert_eq!(SMEM.score(&[]), None);
    }
}
