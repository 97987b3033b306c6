//! The choice of a wave count and a register limit.

use super::progress;
use crate::analysis::residency;
use crate::compilers::aco::occupancy::Occupancy;
use crate::explain::{Scene, count, prose};
use crate::rules::PreRaRule::{self, *};
use crate::target::HardwareStage;
use crate::view::{Cell, Evidence, Headline, Meter, Panel, PanelBody, Role, Span};

pub fn headline(occupancy: &Occupancy, scene: &Scene) -> Headline {
    let Occupancy { vgprs, planned_waves, vgpr_limit, sgpr_limit, .. } = *occupancy;
    let (needs, waves) = (count(vgprs, "VGPR"), count(planned_waves, "wave"));
    let limits = format!("{} and {sgpr_limit} SGPRs", count(vgpr_limit, "VGPR"));
    let choice = match (scene.model.pre_ra.waves, scene.model.pre_ra.vgpr_limit) {
        (_, Some(_)) => format!("With “VGPR limit” set, moves may use up to {limits}"),
        (Some(_), None) => {
            format!("With “Wave count” set, the plan is for {waves} per SIMD, so moves may use up to {limits}")
        }
        (None, None) => format!("The scheduler plans for {waves} per SIMD, so moves may use up to {limits}"),
    };
    progress::headline("Register limit", format!("Unscheduled, the program needs {needs}. {choice}."))
}

pub fn evidence(occupancy: &Occupancy, scene: &Scene) -> Evidence {
    let target = scene.target;
    let file = target.gpu.vgpr_file(target.wave);
    let row = |rule: PreRaRule, text: String, figure: u32| {
        vec![Cell::new(Span::Rule { id: rule.rule().id.into(), text }), Cell::new(figure.to_string())]
    };
    let set = |switch: Option<u32>, text: String| if switch.is_some() { "as set".into() } else { text };
    let needs = match occupancy.fixed_vgprs {
        Some(fixed) => format!("{}, which its fixed registers span,", count(fixed, "VGPR")),
        None => count(occupancy.vgprs, "VGPR"),
    };
    let spare_room = occupancy.headroom.map(|room| format!(", to leave about {room} VGPRs to schedule with"));
    let if_they_fit = if occupancy.aim > occupancy.by_registers { ", if so many fitted" } else { "" };
    let addressable = scene.model.pre_ra.occupancy.addressable_vgprs(target);
    let cap =
        if file / occupancy.planned_waves > addressable { format!(", at most {addressable}") } else { String::new() };
    let group = count(occupancy.waves_per_workgroup, "wave");
    let lds = if target.lds_bytes > 0 { format!(" with {} bytes of LDS", target.lds_bytes) } else { String::new() };
    let shared =
        if occupancy.shared_vgprs > 0 { format!(" and {} shared", occupancy.shared_vgprs) } else { String::new() };
    let (scale, spare) = (occupancy.scale, scene.model.pre_ra.occupancy.spare_vgprs);
    let scaled = set(scene.model.pre_ra.waves, format!("divided by {scale}, rounded down"));
    let limit = set(scene.model.pre_ra.vgpr_limit, format!("a share of {file}{cap}, less {spare} spare{shared}"));
    let mut rows = vec![
        row(WavesByRegisters, format!("Waves of {needs} that fit a SIMD"), occupancy.by_registers),
        row(
            WavesTarget,
            format!("Waves worth aiming for{}{if_they_fit}", spare_room.unwrap_or_default()),
            occupancy.aim,
        ),
        row(WavesMinimum, format!("Waves needed for a workgroup of {group}"), occupancy.minimum),
        row(WavesByWorkgroups, format!("Waves in whole workgroups{lds}"), occupancy.by_workgroups),
        row(WavesScaled, format!("N: {scaled}"), occupancy.scaled_waves),
    ];
    if occupancy.headroom.is_none() || scene.model.pre_ra.waves.is_some() {
        rows.push(row(WavesScaled, format!("Waves planned for: N × {scale}"), occupancy.planned_waves));
    }
    if occupancy.sgpr_limit != target.gpu.sgpr_limit() {
        rows.push(row(RegisterLimit, "SGPRs: fewer than usual, for stream output".into(), occupancy.sgpr_limit));
    }
    rows.push(row(RegisterLimit, format!("VGPRs: {limit}"), occupancy.vgpr_limit));
    rows.last_mut().into_iter().flatten().for_each(|cell| cell.role = Some(Role::Current));
    let steps =
        Panel::new("From waves to registers", PanelBody::Table { head: vec!["Step".into(), "Result".into()], rows })
            .captioned("N also sets how far each scan looks and how much it moves: fewer waves, longer scans.");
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
    evidence
}
