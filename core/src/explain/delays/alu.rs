//! Words for `s_delay_alu`.

use crate::explain::{Scene, code, count, immediates, list, prose};
use crate::ir::{AluDelay, Delay, InstrId, Reg};
use crate::trace::delays::{Cause, Condition, ResultGroup, SpecialResult};
use crate::view::{Cell, Evidence, Panel, PanelBody, Prose, Role};

/// A register, and the instruction that writes it.
type Source = (Reg, InstrId);

/// How many conditions an `s_delay_alu` holds.
const ROOM: usize = 2;

const ONLY_SPEED: &str = "This is a hint for speed, and not needed for correctness. Without it, the hardware would \
    stall until the result is ready. With it, the hardware knows in advance and runs another wave meanwhile.";

pub fn delayed(consumer: InstrId, inserted: bool, conditions: &[Condition], scene: &Scene) -> Prose {
    let announced = &conditions[..conditions.len().min(ROOM)];
    let source = |condition: &Condition| {
        prose![code(condition.reg), " from ", scene.name(condition.producer), ", ", distance(condition.delay)]
    };
    let verb = match (inserted, announced.len()) {
        (false, _) => " is in the code already, as a hint to run another wave meanwhile.",
        (true, 1) => " lets another wave run until it is ready.",
        (true, _) => " lets another wave run until both are ready.",
    };
    let sources =
        announced.iter().map(source).reduce(|first, second| prose![first, ", and ", second]).unwrap_or_default();
    let names: Vec<String> = announced.iter().map(|condition| condition.delay.to_string()).collect();
    prose![scene.name(consumer), " reads ", sources, ". ", code(names.join(" ")), verb]
}

fn distance(delay: Delay) -> String {
    match delay {
        Delay::Valu(back) => format!("{} back", count(back, "VALU instruction")),
        Delay::Trans(back) => format!("{} back", count(back, "transcendental")),
        Delay::SaluCycles(cycles) => format!("about {} before it is ready", count(cycles, "cycle")),
        Delay::FmaAccumulate => "as the sum to add to".into(),
    }
}

pub fn delay_evidence(
    delay: InstrId,
    consumer: InstrId,
    inserted: bool,
    conditions: &[Condition],
    scene: &Scene,
) -> Evidence {
    let mut evidence = Evidence { detail: ONLY_SPEED.into(), ..Evidence::default() };
    evidence.mark(delay, if inserted { Role::Changed } else { Role::Context }, "announces it");
    evidence.mark(consumer, Role::Current, "reads it");
    for condition in conditions {
        evidence.mark(condition.producer, Role::Culprit, "not ready");
        evidence.link(condition.producer, consumer, condition.reg);
    }
    for condition in conditions {
        for (back, &counted) in (1..).zip(condition.counted.iter().rev()) {
            evidence.mark(counted, Role::Context, format!("{back} back"));
        }
    }
    if let Some(third) = conditions.get(ROOM) {
        let left_out = prose![
            " An `s_delay_alu` can name only two results, so the one in ",
            code(third.reg),
            " is \
            left out."
        ];
        evidence.detail.push(left_out);
    }
    let row = |condition: &Condition| {
        let producer = Cell::new(scene.name(condition.producer)).lit(Some(Role::Culprit));
        let cycles = Cell::new(condition.cycles_left.to_string());
        vec![Cell::new(code(condition.reg)), producer, cycles, Cell::new(code(condition.delay))]
    };
    let head = ["Register", "From", "Cycles left", "Condition"].map(String::from).into();
    let table = PanelBody::Table { head, rows: conditions.iter().map(row).collect() };
    evidence.panels.push(Panel::new("Results that are not ready", table).captioned("Cycles are ACO's estimate."));
    evidence.panels.extend(immediate(delay, scene));
    evidence
}

pub fn special(result: SpecialResult) -> &'static str {
    match result {
        SpecialResult::Matrix => {
            " A matrix multiplication's result comes a few cycles after the VALU is free again, so it gets a hint \
                like any other result."
        }
        SpecialResult::DoubleTranscendental => {
            " `trans32_dep` is for 32-bit transcendentals, so a 64-bit one is counted as an ordinary VALU instruction."
        }
    }
}

pub fn latch_first(header: u32, scene: &Scene) -> Prose {
    let (latch, header) = (code(scene.program[scene.block].name()), code(format!("BB{header}")));
    prose![
        latch,
        " is the loop's latch, the block that leads back to its start. The assembler will put it directly before ",
        header,
        ", so it is visited first."
    ]
}

pub fn latch_evidence() -> Evidence {
    let detail = "On each round, the wave runs from the latch into the loop's first block with no jump, so the \
        latch's results may not be ready there. They do not matter to the block that is listed after the latch.";
    Evidence { detail: detail.into(), ..Evidence::default() }
}

fn immediate(delay: InstrId, scene: &Scene) -> Option<Panel> {
    AluDelay::of(&scene.program[delay])
        .map(|delay| Panel::new("Its immediate", PanelBody::Bits(immediates::delay::fields(delay))))
}

pub fn stalled(instr: InstrId, group: ResultGroup, (reg, producer): Source, cycles: u16, scene: &Scene) -> Prose {
    let results = match group {
        ResultGroup::VaVdst => "all VALU results",
        ResultGroup::VaSdst => "all VALU results in SGPRs",
        ResultGroup::VaVcc => "VALU results in `vcc`",
        ResultGroup::VaExec => "VALU results in `exec`",
        ResultGroup::SaSdst => "all SALU results in SGPRs, `vcc` and `scc`",
        ResultGroup::SaExec => "SALU results in `exec`",
    };
    let waits = format!(" waits for {results} without a hint. That takes about {}, until ", count(cycles, "cycle"));
    prose![scene.name(instr), waits, scene.name(producer), " has written ", code(reg), "."]
}

pub fn stall_evidence(instr: InstrId, (reg, producer): Source) -> Evidence {
    let detail = "Every other unfinished result gets closer to ready during that time, so fewer delays are needed \
        afterwards.";
    let mut evidence = Evidence { detail: detail.into(), ..Evidence::default() };
    evidence.mark(instr, Role::Current, "stalls");
    evidence.mark(producer, Role::Culprit, "finishes last");
    evidence.link(producer, instr, reg);
    evidence
}

pub fn unneeded(consumer: InstrId, (reg, producer): Source, cause: Cause, scene: &Scene) -> Prose {
    let why = match cause {
        Cause::Elapsed => "the instructions in between have covered its latency".into(),
        Cause::Distant => "it is further back than `s_delay_alu` can point".into(),
        Cause::Stall(instr) => prose![scene.name(instr), " has stalled for long enough"],
        Cause::Delay(delay) => prose!["the earlier ", scene.name(delay), " has waited for long enough"],
        Cause::MaskForwarded => "the hardware hands a new lane mask straight to a `v_cndmask`".into(),
    };
    prose![scene.name(consumer), " needs no delay for ", code(reg), " from ", scene.name(producer), ": ", why, "."]
}

pub fn unneeded_evidence(consumer: InstrId, (reg, producer): Source, cause: Cause, scene: &Scene) -> Evidence {
    let latency = count(scene.model.timings.of(&scene.program[producer], scene.target.gpu).latency, "cycle");
    let detail = prose!["ACO estimates ", latency, " for the result of ", scene.name(producer), "."];
    let mut evidence = Evidence { detail, ..Evidence::default() };
    evidence.mark(consumer, Role::Current, "reads it");
    evidence.mark(producer, Role::Culprit, "writes it");
    evidence.link(producer, consumer, reg);
    if let Cause::Stall(instr) | Cause::Delay(instr) = cause {
        evidence.mark(instr, Role::Context, "waited already");
    }
    evidence
}

pub fn combined(consumers: [Option<InstrId>; 2], between: u8, scene: &Scene) -> Prose {
    let served = list(consumers.into_iter().flatten().map(|consumer| scene.name(consumer)));
    let served = if served.is_empty() { "both places".into() } else { served };
    let skip = format!(": its second condition applies {} after its first.", count(between, "instruction"));
    prose!["One `s_delay_alu` now serves ", served, skip]
}

pub fn combined_evidence(delay: InstrId, consumers: [Option<InstrId>; 2], scene: &Scene) -> Evidence {
    let detail = "That saves an instruction, and changes no result. The second condition can apply at most 5 instructions after the first.";
    let mut evidence = Evidence { detail: detail.into(), ..Evidence::default() };
    evidence.mark(delay, Role::Changed, "holds both");
    for (consumer, label) in consumers.into_iter().zip(["first condition", "second condition"]) {
        if let Some(consumer) = consumer {
            evidence.mark(consumer, Role::Current, label);
            evidence.link(delay, consumer, label);
        }
    }
    evidence.panels.extend(immediate(delay, scene));
    evidence
}
