//! The compiler's own figure for each switch that takes a number.

use crate::compilers::aco::liveness::Liveness;
use crate::compilers::parts::pre_ra::Constant;
use crate::engine::run::{Session, Subject};
use crate::explain::settings::constants;
use crate::ir::Phase;
use crate::pass::Pass;
use crate::passes::pre_ra;
use crate::view::OwnValue;

impl Session {
    /// Each is what holds with that one switch unset, so a window follows a wave count that the user has set.
    #[doc(hidden)]
    #[inline(never)]
    pub fn own_values(&self) -> Vec<OwnValue> {
        let Subject { release, target, options, .. } = &self.subject;
        let without = |unset: &str| release.switched(&|key| options.get(key).filter(|_| key != unset));
        let input = self.stage(Pass::PreRa).map(|stage| &stage.input).filter(|input| input.phase <= Phase::Ssa);
        let demand = input.and_then(|input| {
            let liveness = Liveness::of(input, target);
            liveness.is_known().then(|| (input, liveness.peak(input).vgpr))
        });
        let limits = |unset| demand.map(|(input, vgprs)| pre_ra::limits(input, vgprs, target, &without(unset)));
        let plain =
            |key: &str, value: Option<u32>| OwnValue { key: key.into(), value, formula: String::new(), absence: None };
        let mut values = vec![
            plain("target-waves", limits("target-waves").map(|limits| limits.planned_waves)),
            plain("waves", limits("waves").map(|limits| limits.scaled_waves)),
            plain("vgpr-limit", limits("vgpr-limit").map(|limits| limits.vgpr_limit)),
        ];
        let factor = limits("").map(|limits| limits.scaled_waves);
        values.extend(Constant::ALL.map(|constant| {
            let figure = constant.of(&release.pre_ra, target);
            let absence = constant.absence(&release.pre_ra, target.generation());
            let factor = factor.or((figure.per_wave == 0).then_some(0)).filter(|_| absence.is_none());
            OwnValue {
                key: constant.key().into(),
                value: factor.map(|factor| figure.at(factor)),
                formula: constants::formula(figure),
                absence: absence.map(|absence| constants::absence(absence, release)),
            }
        }));
        let own = release.switched(&|key| options.get(key).filter(|_| key == "latencies")).ilp.latencies;
        let latencies = [
            ("latency.vmem", own.vmem),
            ("latency.smem", own.smem),
            ("latency.smem-cached", own.smem_cached),
            ("latency.lds", own.lds),
            ("latency.ldsdir", own.lds_direct),
        ];
        values.extend(latencies.map(|(key, cycles)| plain(key, Some(cycles.into()))));
        values
    }
}
