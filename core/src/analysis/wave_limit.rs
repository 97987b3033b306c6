//! What keeps a SIMD from holding more waves, and how much less of it would give the next step.

use super::{register_use, residency};
use crate::ir::{Program, Reg};
use crate::target::{Features, Generation, Target};

/// What one wave and its workgroup take.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    /// With the accumulation registers, where they share the file.
    pub vgprs: u32,
    pub sgprs: u32,
    pub lds_bytes: u32,
    names_vcc: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Vgprs,
    Sgprs,
    Lds,
}

impl Resource {
    pub const ALL: [Self; 3] = [Self::Vgprs, Self::Sgprs, Self::Lds];
}

/// More waves, and the most of each resource that allows them. All of `cuts` are needed.
#[derive(Debug, PartialEq, Eq)]
pub struct NextStep {
    pub waves: u32,
    pub cuts: Vec<(Resource, u32)>,
}

impl Footprint {
    pub fn of(program: &Program, target: &Target) -> Self {
        let used = register_use::registers_used(program);
        let accumulators = if target.gpu.has(Features::MFMA) { register_use::accumulators_used(program) } else { 0 };
        // Only the older chips have so few SGPRs that it matters.
        let names_vcc = target.generation() < Generation::Gfx10
            && program.instrs().any(|(_, instr)| instr.reads().chain(instr.writes()).any(Reg::is_vcc));
        let vgprs = residency::vector_share(target, used.vgpr, accumulators);
        Self { vgprs, sgprs: used.sgpr, lds_bytes: target.lds_bytes, names_vcc }
    }

    /// Of code that has no registers yet.
    pub fn of_demand(vgprs: u32, target: &Target) -> Self {
        Self { vgprs, sgprs: 0, lds_bytes: target.lds_bytes, names_vcc: false }
    }

    pub fn amount(mut self, resource: Resource) -> u32 {
        *self.field(resource)
    }

    pub fn waves(self, target: &Target) -> u32 {
        let by_sgprs = residency::waves_by_sgprs(target, self.sgprs, self.names_vcc);
        let by_registers = residency::waves_by_registers(target, self.vgprs).min(by_sgprs);
        residency::waves_by_workgroups(&Target { lds_bytes: self.lds_bytes, ..target.clone() }, by_registers)
    }

    /// The waves that would fit if `resource` were all that it took.
    pub fn waves_by(self, resource: Resource, target: &Target) -> u32 {
        self.least().with(resource, self.amount(resource)).waves(target)
    }

    /// `None` if using less would give no more waves.
    pub fn next_step(self, target: &Target) -> Option<NextStep> {
        let now = self.waves(target);
        (self.least().waves(target) > now).then_some(())?;
        let cut = |resource| {
            // Waves only fall as the amount rises.
            let (mut fits, mut too_much) = (0, self.amount(resource));
            while too_much - fits > 1 {
                let middle = fits + (too_much - fits) / 2;
                *if self.with(resource, middle).waves_by(resource, target) > now { &mut fits } else { &mut too_much } =
                    middle;
            }
            (resource, fits)
        };
        let cuts: Vec<_> = Resource::ALL.into_iter().filter(|&it| self.waves_by(it, target) <= now).map(cut).collect();
        let smaller = cuts.iter().fold(self, |smaller, &(resource, amount)| smaller.with(resource, amount));
        Some(NextStep { waves: smaller.waves(target), cuts })
    }

    /// Each number of waves that vector registers alone can give, the highest first, with the most that allow it.
    pub fn steps(self, target: &Target) -> Vec<(u32, u32)> {
        let most = register_use::VGPR_LIMIT << u32::from(target.gpu.has(Features::CDNA2));
        let mut steps: Vec<(u32, u32)> = Vec::new();
        for vgprs in 1..=most {
            let waves = self.with(Resource::Vgprs, vgprs).waves_by(Resource::Vgprs, target);
            steps.pop_if(|last| last.0 == waves);
            steps.extend((waves > 0).then_some((waves, vgprs)));
        }
        steps
    }

    fn least(self) -> Self {
        Self { vgprs: 0, sgprs: 0, lds_bytes: 0, ..self }
    }

    pub fn with(mut self, resource: Resource, amount: u32) -> Self {
        *self.field(resource) = amount;
        self
    }

    fn field(&mut self, resource: Resource) -> &mut u32 {
        match resource {
            Resource::Vgprs => &mut self.vgprs,
            Resource::Sgprs => &mut self.sgprs,
            Resource::Lds => &mut self.lds_bytes,
        }
    }
}
