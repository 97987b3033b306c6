use super::*;
use crate::compilers::{MODELS, Model};
use crate::target::Stage;
use crate::testing::{aco, target};

fn needing(vgprs: u32) -> Needs {
    Needs { vgprs, ..Needs::default() }
}

fn staged(gpu: &str, lanes: u32, stage: &str, workgroup_size: Option<u32>, lds_bytes: u32) -> Target {
    Target { stage: Stage::named(stage).unwrap(), workgroup_size, lds_bytes, ..target(gpu, lanes) }
}

#[test]
fn wave_counts_and_limits() {
    for (target, vgprs, shared, expected) in [
        (staged("polaris10", 64, "pixel", None, 0), 20, false, (7, 34)),
        (staged("vega10", 64, "compute", Some(256), 0), 26, false, (6, 38)),
        (staged("vega10", 64, "compute", Some(256), 32768), 20, false, (2, 126)),
        (staged("navi10", 32, "pixel", None, 0), 20, false, (5, 46)),
        (staged("navi21", 64, "pixel", None, 0), 20, false, (7, 30)),
        (staged("navi21", 64, "compute", None, 0), 20, true, (6, 30)),
        (staged("navi31", 32, "pixel", None, 0), 20, false, (2, 118)),
        (staged("vega10", 64, "ray-tracing", None, 0), 200, false, (1, 126)),
        (staged("vega10", 64, "compute", Some(u32::MAX), u32::MAX), u32::MAX, true, (1, 0)),
    ] {
        let occupancy =
            MODELS[0].pre_ra.occupancy.plan(&target, Needs { uses_shared_vgprs: shared, ..needing(vgprs) }, None);
        assert_eq!((occupancy.scaled_waves, occupancy.vgpr_limit), expected, "{target:?}");
    }
}

#[test]
fn a_whole_workgroup_has_to_fit() {
    let occupancy =
        MODELS[0].pre_ra.occupancy.plan(&staged("navi31", 32, "compute", Some(1024), 65536 * 2), needing(20), None);
    assert_eq!((occupancy.minimum, occupancy.scaled_waves, occupancy.vgpr_limit), (8, 1, 190));
}

#[test]
fn workgroups_of_several_waves_need_a_slot() {
    assert_eq!(residency::waves(&staged("vega10", 64, "compute", Some(128), 0), 24), 8);
    assert_eq!(residency::waves(&staged("vega10", 64, "compute", Some(64), 0), 24), 10);
}

#[test]
fn a_summary_pins_the_workgroup_down() {
    let hull = staged("vega10", 64, "hull", None, 8192);
    assert_eq!(workgroup_from_summary(&hull, 2, 0.75, 24, 1..=4), Some(48));
    assert_eq!(workgroup_from_summary(&hull, 6, 1.0, 24, 1..=4), None);
    let small = Target { lds_bytes: 3072, ..hull };
    let among = |possible| workgroup_from_summary(&small, 6, 1.0, 40, possible);
    assert_eq!([among(1..=4), among(1..=1), among(4..=4)], [None, Some(64), Some(256)]);
    assert_eq!(workgroup_from_summary(&staged("vega10", 64, "pixel", None, 8192), 8, 1.0, 24, 1..=4), None);
}

#[test]
fn with_headroom_the_limit_follows_the_unrounded_waves() {
    let policy = Model::mesa("26.1").pre_ra.occupancy;
    let on_one_unit = |target| Target { wgp_choice: crate::target::WgpChoice::Never, ..target };
    for (target, vgprs, expected) in [
        (staged("polaris10", 64, "pixel", None, 0), 20, (7, 7, 34)),
        (staged("vega10", 64, "compute", Some(256), 0), 26, (6, 6, 38)),
        (staged("navi10", 32, "pixel", None, 0), 20, (20, 10, 46)),
        (staged("navi21", 64, "pixel", None, 0), 60, (8, 4, 62)),
        (staged("navi31", 32, "pixel", None, 0), 20, (16, 8, 94)),
        (on_one_unit(staged("navi31", 64, "compute", Some(64), 32768)), 20, (1, 0, 254)),
        (staged("navi31", 64, "ray-tracing", None, 0), 200, (3, 1, 142)),
        (staged("navi21", 64, "ray-tracing", None, 0), 200, (2, 1, 126)),
        (staged("vega10", 64, "compute", Some(u32::MAX), u32::MAX), u32::MAX, (1, 0, 254)),
    ] {
        let plan = policy.plan(&target, needing(vgprs), None);
        assert_eq!((plan.planned_waves, plan.scaled_waves, plan.vgpr_limit), expected, "{target:?}");
    }
    let set = policy.plan(&staged("navi31", 32, "pixel", None, 0), needing(20), Some(4));
    assert_eq!((set.planned_waves, set.scaled_waves, set.vgpr_limit), (8, 4, 190));
}

#[test]
fn fixed_vgprs_shared_vgprs_and_stream_output_change_the_limits() {
    let limits = |gpu, stage, code| {
        ["25.0", "26.1"].map(|release| {
            let target = staged(gpu, 64, stage, None, 0);
            let plan = Model::mesa(release).pre_ra.occupancy.plan(&target, Needs::of(&aco(code), 20), None);
            (plan.vgpr_limit, plan.sgpr_limit)
        })
    };
    assert_eq!(limits("navi21", "pixel", "p_end_with_regs %1:v[59]"), [(30, 108), (62, 108)]);
    assert_eq!(limits("navi21", "pixel", "v1: %1 = p_permlane64_shared_vgpr %2")[1], (30, 108));
    let takes_turn = "v1: %1 = ds_ordered_count %2, %3:m0 gds";
    assert_eq!(limits("navi31", "ngg", takes_turn).map(|limits| limits.1), [108, 104]);
    assert_eq!(limits("gfx1201", "ngg", takes_turn)[1].1, 108);
    assert_eq!(limits("navi31", "ngg", "ds_add_u32 %1, %2 gds")[1].1, 108);
}
