//! The choice of a wave count and a register limit.

use super::progress;
use crate::analysis::residency;
use crate::compilers::aco::occupancy::Occupancy;
use crate::compilers::parts::pre_ra::Constant;
use crate::explain::settings::constants;
use crate::explain::{Scene, count, list, prose};
use crate::rules::PreRaRule::{self, *};
use crate::target::HardwareStage;
use crate::trace::pre_ra::{Event, Exemption, Reason, Scan};
use crate::view::{Cell, Evidence, Headline, Meter, Panel, PanelBody, Role, Span};

pub fn headline(occupancy: &Occupancy, scene: &Scene) -> Headline {
    let Occupancy { vgprs, planned_waves, vgpr_limit, sgpr_limit, .. } = *occupancy;
    let (needs, waves) = (count(vgprs, "VGPR"), count(planned_waves, "wave"));
    let limits = format!("{} and {sgpr_limit} SGPRs", count(vgpr_limit, "VGPR"));
    let switches = &scene.model.pre_ra;
    let plan = format!("the plan is for {waves} per SIMD, so moves may use up to {limits}");
    let choice = match (switches.vgpr_limit, switches.target_waves, switches.waves) {
        (Some(_), ..) => format!("With “VGPR limit” set, moves may use up to {limits}"),
        (_, Some(asked), _) => format!("With “Waves to plan for” set to {asked}, {plan}"),
        (.., Some(_)) => format!("With “Factor N” set, {plan}"),
        _ => format!("The scheduler plans for {waves} per SIMD, so moves may use up to {limits}"),
    };
    let mut sentence = prose![format!("Unscheduled, the program needs {needs}. {choice}.")];
    let users: Vec<String> = Constant::ALL.into_iter().filter_map(|constant| as_set(constant, scene)).collect();
    if !users.is_empty() {
        sentence.push(prose![" You set ", list(users), "."]);
    }
    progress::headline("Register limit", sentence)
}

/// `“VMEM moves” to 8`, if the user has set a constant that a scan reads.
fn as_set(constant: Constant, scene: &Scene) -> Option<String> {
    let figure = constant.of(&scene.model.pre_ra, scene.target);
    let is_read = constant.absence(&scene.model.pre_ra, scene.target.generation()).is_none();
    (figure.is_users && is_read).then(|| format!("“{}” to {}", constants::words(constant).0, figure.base))
}

/// For a step that one of the scheduler's constants decided, says so if that figure is the user's.
pub fn users_figure(event: &Event, scene: &Scene) -> Option<String> {
    let constant = match (event, event.progress(), event.reason()) {
        (Event::NoScan { reason: Exemption::LoneStore { .. }, .. }, ..) => Constant::StoreClauseWindow,
        (_, Some(at), Some(reason)) => match (reason, at.scan) {
            (Reason::Window { .. }, Scan::Smem) => Constant::SmemWindow,
            (Reason::Window { .. }, Scan::Vmem) => Constant::VmemWindow,
            (Reason::Window { .. }, Scan::Lds) => Constant::LdsWindow,
            (Reason::Window { .. }, Scan::PositionExport) => Constant::ExportWindow,
            (Reason::Window { .. }, Scan::Signal | Scan::Wait) => Constant::BarrierWindow,
            (Reason::Budget, Scan::Smem) => Constant::SmemMoves,
            (Reason::Budget, Scan::Vmem) => Constant::VmemMoves,
            (Reason::Budget, Scan::Lds) if scene.program[at.anchor].is_lds_direct() => Constant::LdsDirectMoves,
            (Reason::Budget, Scan::Lds) => Constant::LdsMoves,
            (Reason::Budget, Scan::Stores) => Constant::StoreClauseWindow,
            (Reason::StallGuard { .. }, _) => Constant::SmemCover,
            (Reason::SmemDownVmem { distance: Some(_) }, _) => Constant::SmemVmemDelay,
            (Reason::ClauseFar { .. } | Reason::VmemDownLoad { is_mate: true }, _) => Constant::VmemClauseWindow,
            _ => return None,
        },
        _ => return None,
    };
    Some(format!(" You set {}.", as_set(constant, scene)?))
}

/// Why the user does not get the waves that were asked for.
fn unmet_wish(asked: u32, occupancy: &Occupancy, scene: &Scene) -> Option<String> {
    let Occupancy { planned_waves, by_registers, .. } = *occupancy;
    let (planned, fitting) = (count(planned_waves, "wave"), count(by_registers, "wave"));
    let by_workgroups = residency::waves_by_workgroups(scene.target, planned_waves);
    Some(match () {
        () if planned_waves > by_registers => {
            format!("The program's registers already allow only {fitting}, and the scheduler does not try to free any.")
        }
        () if asked > planned_waves => format!("A SIMD of this GPU holds at most {planned}."),
        () if asked < planned_waves => format!("One workgroup alone puts {planned} on a SIMD."),
        () if by_workgroups < planned_waves => {
            format!("Whole workgroups and their LDS allow only {}.", count(by_workgroups, "wave"))
        }
        () => return None,
    })
}

pub fn evidence(occupancy: &Occupancy, scene: &Scene) -> Evidence {
    let target = scene.target;
    let file = target.gpu.vgpr_file(target.wave);
    let row = |rule: PreRaRule, text: String, figure: u32| {
        vec![Cell::new(Span::Rule { id: rule.rule().id.into(), text }), Cell::new(figure.to_string())]
    };
    let set = |switch: Option<u32>, text: String| if switch.is_some() { "as set".into() } else { text };
    let needs = match occupancy.fixed_vgprs {
        Some(fixed) => {
            format!("{} (counting up to the highest that the program is bound to use)", count(fixed, "VGPR"))
        }
        None => count(occupancy.vgprs, "VGPR"),
    };
    let spare_room = occupancy.headroom.map(|room| format!(", to leave about {room} VGPRs to schedule with"));
    let if_they_fit = if occupancy.aim > occupancy.by_registers { ", if the registers allowed that many" } else { "" };
    let addressable = scene.model.pre_ra.occupancy.addressable_vgprs(target);
    let cap = if file / occupancy.planned_waves > addressable {
        format!(" (at most {addressable} each)")
    } else {
        String::new()
    };
    let group = count(occupancy.waves_per_workgroup, "wave");
    let lds = if target.lds_bytes > 0 { format!(" with {} bytes of LDS", target.lds_bytes) } else { String::new() };
    let shared = if occupancy.shared_vgprs > 0 {
        format!(" and {} shared VGPRs", occupancy.shared_vgprs)
    } else {
        String::new()
    };
    let (scale, spare) = (occupancy.scale, scene.model.pre_ra.occupancy.spare_vgprs);
    let scaled =
        set(scene.model.pre_ra.waves, format!("the number of waves above, divided by {scale} and rounded down"));
    let limit = set(
        scene.model.pre_ra.vgpr_limit,
        format!("the SIMD's {file} VGPRs divided among the waves{cap}, minus {spare} that are kept free{shared}"),
    );
    let mut rows = vec![
        row(WavesByRegisters, format!("Waves that fit a SIMD if each takes {needs}"), occupancy.by_registers),
        row(
            WavesTarget,
            format!("Waves worth aiming for{}{if_they_fit}", spare_room.unwrap_or_default()),
            occupancy.aim,
        ),
        row(WavesMinimum, format!("Waves needed for a workgroup of {group}"), occupancy.minimum),
        row(WavesByWorkgroups, format!("Waves left when only whole workgroups{lds} count"), occupancy.by_workgroups),
    ];
    let asked = scene.model.pre_ra.target_waves;
    if let Some(asked) = asked {
        rows.push(row(WavesTarget, format!("Waves planned for: you asked for {asked}"), occupancy.planned_waves));
    }
    rows.push(row(WavesScaled, format!("The factor N: {scaled}"), occupancy.scaled_waves));
    if asked.is_none() && (occupancy.headroom.is_none() || scene.model.pre_ra.waves.is_some()) {
        rows.push(row(WavesScaled, format!("Waves planned for: N × {scale}"), occupancy.planned_waves));
    }
    if occupancy.sgpr_limit != target.gpu.sgpr_limit() {
        rows.push(row(
            RegisterLimit,
            "SGPRs to use: fewer than usual, as the shader also writes its vertices to a buffer (stream output)".into(),
            occupancy.sgpr_limit,
        ));
    }
    rows.push(row(RegisterLimit, format!("VGPRs to use: {limit}"), occupancy.vgpr_limit));
    rows.last_mut().into_iter().flatten().for_each(|cell| cell.role = Some(Role::Current));
    let steps =
        Panel::new("From waves to registers", PanelBody::Table { head: vec!["Step".into(), "Result".into()], rows })
            .captioned("N is the number of waves, scaled to the older GPUs that the scheduler was tuned for. The smaller it is, the further a scan looks and the more it moves.");
    let room = Meter { label: "VGPRs before scheduling".into(), value: occupancy.vgprs, limit: occupancy.vgpr_limit };
    let mut evidence = Evidence {
        detail: prose![
            "Starting a load early keeps its registers in use for longer. More registers per wave mean fewer waves \
             for the GPU to switch to during a stall, so the scheduler settles this trade once, for the whole program."
        ],
        panels: vec![steps, Panel::new("Room to work with", PanelBody::Meters(vec![room]))],
        ..Evidence::default()
    };
    let is_one_wave =
        matches!(target.stage.hardware, HardwareStage::Pixel | HardwareStage::Vertex | HardwareStage::Export);
    if target.workgroup_size.is_none() && !is_one_wave {
        let size = residency::default_workgroup_size(target);
        evidence.warning =
            format!("The workgroup size of {size} is a guess. Another size may give another limit.").into();
    }
    if let Some(why) = asked.and_then(|asked| unmet_wish(asked, occupancy, scene)) {
        evidence.warning.push(if evidence.warning.is_empty() { why } else { format!(" {why}") });
    }
    evidence
}
