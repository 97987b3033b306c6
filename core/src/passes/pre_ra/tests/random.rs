//! Properties that hold for any program, judged by fresh analyses of the result.

use std::fmt::Write;

use super::*;
use crate::compilers::MODELS;
use crate::compilers::aco::hazard_query::Direction;
use crate::compilers::aco::liveness::Liveness;
use crate::compilers::aco::memory_model::MemoryModel;
use crate::ir::{BlockId, InstrId};

fn program(random: &mut fastrand::Rng) -> String {
    let mut code = String::from("s4: %1:s[0-3], s2: %2:s[4-5], v1: %3:v[0] = p_startpgm\np_logical_start\n");
    let mut values = vec![3];
    for result in 4..50 {
        let [a, b] = [(); 2].map(|()| values[values.len() - 1 - random.usize(..values.len().min(8))]);
        let line = match random.u8(..13) {
            0 | 1 => format!("v1: %{result} = buffer_load_dword %1, %{a}, 0 offen storage:buffer"),
            2 => format!("v4: %{result} = global_load_dwordx4 %{a}, %2"),
            3 => format!("s1: %{result} = s_load_dword %2, 0"),
            4 => format!("v1: %{result} = ds_read_b32 %{a} storage:shared"),
            5 => format!("buffer_store_dword %1, %{a}, 0, %{b} offen storage:buffer"),
            6 => {
                let storage = random.choice(["buffer", "shared"]).unwrap();
                format!("p_barrier storage:{storage} semantics:{}", random.choice(["acquire", "release"]).unwrap())
            }
            12 => format!("p_barrier_{} exec_scope:workgroup", random.choice(["signal", "wait"]).unwrap()),
            7 => format!("v1: %{result} = v_fmac_f32 %{a}, %{a}, %{b}"),
            _ => format!("v1: %{result} = v_add_f32 %{a}, %{b}"),
        };
        values.extend(line.contains('=').then_some(result));
        writeln!(code, "{line}").unwrap();
    }
    code + "p_logical_end"
}

fn runs() -> impl Iterator<Item = Scheduled> {
    (0..150).map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut model = Model::clone(&MODELS[seed as usize % MODELS.len()]);
        model.pre_ra.vgpr_limit = Some(random.u32(6..24));
        schedule_with(random.choice(["vega10", "navi31"]).unwrap(), &program(&mut random), model)
    })
}

#[test]
fn no_pair_that_must_keep_its_order_is_swapped() {
    let mut swaps = 0;
    for run in runs() {
        let model = MemoryModel::of(&run.input, &run.target, &run.model);
        let order: Vec<InstrId> = run.output.instrs().map(|(id, _)| id).collect();
        for (position, &upper) in order.iter().enumerate() {
            for &lower in order[position..].iter().filter(|&&lower| lower < upper) {
                let (earlier, later) = (&run.input[lower], &run.input[upper]);
                assert!(!earlier.temps_defined().any(|temp| later.temps_read().any(|read| read == temp)));
                assert_eq!(model.properties(earlier).conflict(model.properties(later)), None);
                swaps += 1;
            }
        }
    }
    assert!(swaps > 500, "only {swaps} pairs were swapped");
}

#[test]
fn the_demand_recorded_for_a_move_is_what_a_fresh_analysis_finds() {
    let (mut moves, mut taken_kills) = (0, 0);
    for run in runs() {
        let liveness = Liveness::of(&run.input, &run.target);
        let mut replay = Replay::new(&run.input, run.trace.changes());
        for (step, event) in run.events().enumerate() {
            let Event::Moved { at, candidate, crossed, peak, ref clause, .. } = *event else { continue };
            let program = replay.seek(run.trace.changes(), step + 1);
            let (to, crossed) = (program.locate(candidate).unwrap().1, crossed as usize);
            let others = clause.as_ref().map_or(0, |clause| clause.others.len());
            let span = if at.direction == Direction::Down { to - crossed - others..=to } else { to..=to + crossed };
            let demands = liveness.block_demand(program, BlockId(0));
            assert_eq!(demands[span].iter().copied().reduce(|a, b| a.max(b)), Some(peak));
            let is_unchecked = crossed == 0 && run.model.pre_ra.fetches_whole_clauses;
            assert!(is_unchecked || Some(peak.vgpr) <= run.model.pre_ra.vgpr_limit);
            taken_kills += usize::from(clause.as_ref().is_some_and(|clause| clause.kill.is_some()));
            moves += 1;
        }
    }
    assert!(moves > 200 && taken_kills > 2, "only {moves} moves, of which {taken_kills} took a kill");
}
