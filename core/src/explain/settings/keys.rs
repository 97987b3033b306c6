//! The keys that `Options` accepts, each with its values and the words that a form shows for it.

use super::constants;
use crate::compilers::parts::pre_ra::Constant;
use crate::compilers::{Model, Variant};
use crate::limits::LARGEST_CONSTANT;
use crate::pass::Pass;
use crate::target::{GPUS, Stage};
use crate::view::{Setting, Values};

pub fn settings() -> Vec<Setting> {
    let mut all = facts();
    all.extend(switches());
    all
}

fn setting(pass: Option<Pass>, key: &str, label: &str, values: Values, help: &str) -> Setting {
    Setting { key: key.into(), label: label.into(), help: help.into(), pass, values }
}

fn choice(values: &[(&str, &str)]) -> Values {
    Values::Choice(values.iter().map(|&(value, label)| (value.into(), label.into())).collect())
}

fn number(least: u32, most: u32) -> Values {
    Values::Number { least, most }
}

fn facts() -> Vec<Setting> {
    let fact = |key, label, values, help| setting(None, key, label, values, help);
    let gpus = GPUS.iter().map(|gpu| (gpu.name.into(), format!("{} · {}", gpu.name, gpu.family())));
    let stages = Stage::NAMED.iter().map(|&(name, _)| (name.into(), name.into()));
    let compilers = Model::all().map(|model| (model.id.into(), model.name.into()));
    vec![
        fact("gpu", "GPU", Values::Choice(gpus.collect()), "The generation decides which rules apply."),
        fact("wave", "Wave size", choice(&[("32", "32 lanes"), ("64", "64 lanes")]), "Lanes per wave."),
        fact(
            "compiler",
            "Compiler",
            Values::Choice(compilers.collect()),
            "Whose passes are run. Of LLVM's, only `hazards` is modelled, and the others stay the newest Mesa's.",
        ),
        fact("stage", "Stage", Values::Choice(stages.collect()), "The hardware stage that runs the shader."),
        fact(
            "workgroup-size",
            "Workgroup size",
            number(1, 1024),
            "How many lanes a workgroup has, over all its waves.",
        ),
        fact("lds", "LDS bytes", number(0, 160 << 10), "Shared memory per workgroup."),
        fact(
            "continues",
            "Continues a program",
            choice(&[("no", "no"), ("yes", "yes")]),
            "Yes if other code runs just before this in the same wave, as for epilogs, shaders with a prolog and ray tracing shaders.",
        ),
        fact(
            "sched-mode",
            "Scheduling mode at the start",
            choice(&[("0", "0, as usual"), ("2", "2, the expert mode")]),
            "For a piece cut from a longer program, on GFX12 or later: the mode that the code before it had set.",
        ),
        fact(
            "listing",
            "Final listing",
            choice(&[("scheduled", "as usual"), ("unscheduled", "made with nosched-ilp")]),
            "With `ACO_DEBUG=nosched-ilp` the listing shows the ILP scheduler's input. In a whole log, this is found by trying.",
        ),
        fact(
            "existing",
            "Waits in the text",
            choice(&[("rederive", "derive them again"), ("keep", "keep, and add to them")]),
            "What happens to waits, mitigations and delays that the code has already.",
        ),
    ]
}

fn switches() -> Vec<Setting> {
    let switch = |pass, key, label, values, help| setting(Some(pass), key, label, values, help);
    let latency = |key, label| {
        switch(Pass::Ilp, key, label, number(0, 10_000), "How long the scheduler expects such a load to take.")
    };
    let variants = Variant::all().map(|variant| (variant.to_string(), variant.to_string().replacen('-', ", ", 1)));
    let variants = [("auto".into(), "as llc chooses".into())].into_iter().chain(variants);
    let constant = |constant: Constant| {
        let (label, help) = constants::words(constant);
        switch(Pass::PreRa, constant.key(), label, number(0, LARGEST_CONSTANT), help)
    };
    let mut all = vec![
        switch(
            Pass::PreRa,
            "barriers",
            "Barriers",
            choice(&[("skip", "a scan skips them"), ("stop", "they stop the scan")]),
            "What a scan does when a barrier holds a candidate back. It stopped, until the Mesa commit “aco: allow barriers to be skipped during scheduling”.",
        ),
        switch(
            Pass::PreRa,
            "pops-rules",
            "Interlock rules",
            choice(&[("on", "on"), ("off", "off")]),
            "They keep accesses inside the section in which overlapping pixels take turns. They came with the Mesa commit “aco: Add Primitive Ordered Pixel Shading \
             scheduling rules”.",
        ),
        switch(
            Pass::PreRa,
            "target-waves",
            "Waves to plan for",
            number(1, 20),
            "Waves per SIMD. They set the VGPR limit and the factor N: fewer waves leave more registers, and scans look further.",
        ),
        switch(
            Pass::PreRa,
            "waves",
            "Factor N",
            number(1, 10),
            "The number of waves, divided by 1, 2 or 3 depending on the GPU and the release. The smaller it is, the further a scan looks and the more it moves.",
        ),
        switch(
            Pass::PreRa,
            "vgpr-limit",
            "VGPR limit",
            number(0, 256),
            "The scheduler makes no move that needs more VGPRs than this. It replaces the limit that the scheduler works out.",
        ),
    ];
    all.extend(Constant::ALL.map(constant));
    all.extend([
        switch(
            Pass::Ilp,
            "latencies",
            "Memory latencies",
            choice(&[("realistic", "realistic"), ("legacy", "legacy")]),
            "Legacy is what ACO assumed until the Mesa commit “aco/sched_ilp: use more realistic memory latencies”.",
        ),
        latency("latency.vmem", "Cycles: vector memory"),
        latency("latency.smem", "Cycles: scalar memory"),
        latency("latency.smem-cached", "Cycles: cached scalar"),
        latency("latency.lds", "Cycles: LDS"),
        latency("latency.ldsdir", "Cycles: LDS-direct"),
        switch(
            Pass::Hazards,
            "force-waitdeps",
            "Force all waits",
            choice(&[("off", "off"), ("on", "on")]),
            "A debugging aid that waits where no rule asks for it, from the Mesa commit “aco: add ACO_DEBUG=force-waitdeps”. \
             LLVM has none.",
        ),
        switch(
            Pass::SiBlocks,
            "grouping",
            "Loads are kept apart by",
            choice(&[("data", "data dependencies"), ("order", "any dependency")]),
            "What keeps two loads out of one group. Any dependency did, until the LLVM commit “AMDGPU/SI: Update SI scheduler colorHighLatenciesGroups”.",
        ),
        switch(
            Pass::SiBlocks,
            "variant",
            "Variant",
            Values::Choice(variants.collect()),
            "How instructions are sorted into blocks, and how the next block is picked. LLVM's compiler, llc, groups loads only if the code needs over 180 VGPRs.",
        ),
    ]);
    all
}
