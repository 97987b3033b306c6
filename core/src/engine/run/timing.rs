//! Settles what the cycle model needs to know about a shader, from what its text states.

use super::subject::Subject;
use crate::analysis::wave_limit::Footprint;
use crate::compilers::aco::cycles::{self, Estimate, GroupWaves, Nesting, Setting};
use crate::ir::{Flow, Program};
use crate::target::{HardwareStage, Target};
use crate::view::TRIPS;

impl Subject {
    pub fn setting(&self, program: &Program, has_compilers_registers: bool) -> Setting<'_> {
        let setting = self.compilers_setting(program, has_compilers_registers);
        if self.options.trips().next().is_none() {
            return setting;
        }
        let flow = Flow::of(program);
        let trips = |number| self.options.number(&format!("{TRIPS}{}", program[flow.block_numbered(number)?].name()));
        Setting { nesting: setting.nesting.with_trips(trips), ..setting }
    }

    /// Without the user's trip counts.
    pub fn compilers_setting(&self, program: &Program, has_compilers_registers: bool) -> Setting<'_> {
        self.setting_with(self.group_waves().count(), program, has_compilers_registers)
    }

    pub fn estimate(&self, program: &Program, has_compilers_registers: bool) -> Estimate {
        Estimate::of(program, &self.setting(program, has_compilers_registers))
    }

    /// How many waves of allocated code fit on a SIMD.
    pub fn waves(&self, program: &Program, has_compilers_registers: bool) -> u32 {
        let stated = self.shader.stated.num_waves.filter(|_| has_compilers_registers);
        stated.map_or_else(|| Footprint::of(program, &self.target).waves(&self.target), |waves| waves.value)
    }

    pub fn group_waves(&self) -> GroupWaves {
        *self.group_waves.get_or_init(|| self.settle_group_waves())
    }

    fn setting_with(&self, group_waves: u32, program: &Program, has_compilers_registers: bool) -> Setting<'_> {
        // If no workgroup size is known, the share of lanes in use that ACO prints implies one.
        let printed = self.shader.stated.max_utilization;
        let implied = || printed.and_then(|share| cycles::workgroup_size_for(share.value, self.target.wave));
        Setting {
            target: Target { workgroup_size: self.target.workgroup_size.or_else(implied), ..self.target.clone() },
            model: &self.model,
            nesting: Nesting::of(program, self.ssa(), &self.model),
            waves: self.waves(program, has_compilers_registers),
            group_waves,
        }
    }

    fn settle_group_waves(&self) -> GroupWaves {
        let (target, stated) = (&self.target, &self.shader.stated);
        // Outside compute shaders the driver chooses the size, whatever the shader declares.
        let is_declared = target.stage.hardware == HardwareStage::Compute && stated.workgroup_size.is_some();
        let is_exact = is_declared || self.options.get("workgroup-size").is_some();
        if let Some(size) = target.workgroup_size.filter(|_| is_exact) {
            return GroupWaves::Known(cycles::group_waves(target, size));
        }
        let (waves, used) = (stated.num_waves.map(|it| it.value), stated.max_utilization.map(|it| it.value));
        let likely = cycles::likely_group_waves(target, waves, used);
        let listing = self.listing().filter(|&listing| stated.total_clk.is_some() && self.times_barriers_of(listing));
        let fitting = listing.and_then(|listing| {
            let setting = self.setting_with(1, listing, true);
            let fits = |&group_waves: &u32| {
                Some(total_clk(listing, &Setting { group_waves, ..setting.clone() })) == stated.total_clk
            };
            likely.iter().copied().find(fits)
        });
        fitting.map_or(GroupWaves::Guessed(likely[0]), GroupWaves::FitsClk)
    }

    /// Whether the final listing has a clk column that the cycle model does not reproduce.
    pub fn contradicts_clk(&self) -> bool {
        let printed = self.listing().zip(self.shader.stated.total_clk);
        printed.is_some_and(|(listing, printed)| total_clk(listing, &self.compilers_setting(listing, true)) != printed)
    }

    /// Whether the time of `program` depends on its `group_waves`.
    pub fn times_barriers_of(&self, program: &Program) -> bool {
        self.model.cycles.times_barriers && program.instrs().any(|(_, instr)| instr.arrives_at_barrier())
    }
}

fn total_clk(listing: &Program, setting: &Setting) -> i64 {
    cycles::play(listing, setting).map(|block| block.cycles).sum()
}
