//! Words for what is armed, and for what ends it.

use super::names;
use crate::explain::{Scene, code, count, list, prose};
use crate::ir::{DepctrField, InstrId};
use crate::target::Generation;
use crate::trace::hazards::{Held, Relief, Watch};
use crate::view::Prose;

pub fn registers(held: &Held) -> Prose {
    list(held.regs.iter().map(code))
}

pub fn arming(scene: &Scene, held: &Held, threat: InstrId) -> Prose {
    let by = held.by.map_or_else(|| prose!["Earlier code"], |by| prose![scene.name(by)]);
    let partner = || held.partner.map_or_else(|| prose!["earlier code"], |partner| prose![scene.name(partner)]);
    let (regs, generation) = (registers(held), scene.target.generation());
    let keep_away = |what: &str| {
        format!("{what} must stay {} away", count(held.watch.lifetime(generation).unwrap_or(1), "wait state"))
    };
    let rest = match held.watch {
        Watch::ExecWrite => prose!["writes `exec`, so ", keep_away("DPP")],
        Watch::VccWrite => prose!["writes `vcc`, so ", keep_away("`v_div_fmas`")],
        Watch::StoreData => prose!["is a wide store of ", regs, ", so ", keep_away("a VALU that overwrites its data")],
        Watch::M0ForMessage => prose!["writes `m0`, so ", keep_away("messages and GDS")],
        Watch::M0ForLds => prose!["writes `m0`, so ", keep_away("whatever takes an LDS address from it")],
        Watch::M0ForMovrel => prose!["writes `m0`, so ", keep_away("`s_movrel`")],
        Watch::Setreg => prose!["sets a hardware register, so ", keep_away("`s_getreg` and `s_setreg`")],
        Watch::Vskip => prose!["sets the VSKIP bit, so ", keep_away("vector instructions")],
        Watch::SmemLoad => prose!["is a scalar load, which no scalar store or atomic may follow directly"],
        Watch::SmemAlone => prose!["is not a plain load, so no scalar memory instruction may follow it directly"],
        Watch::ClauseReads => prose!["may be replayed, so the rest of its clause must not overwrite ", regs],
        Watch::ClauseWrites => prose!["may be replayed, so the rest of its clause must not read ", regs],
        Watch::Load | Watch::Store | Watch::Lds | Watch::Sample | Watch::Bvh => match generation {
            Generation::Gfx10 => prose!["may read ", regs, " late, so for now a scalar write there is unsafe"],
            _ => prose!["may use ", regs, " late, so for now an LDS-direct load there is unsafe"],
        },
        Watch::Vcmpx => prose!["writes `exec`, so the next VALU must not be a `v_permlane`"],
        Watch::ExecRead => prose!["reads `exec`, so for now it is unsafe for a VALU to write it"],
        Watch::SmemSource => prose!["may read ", regs, " late, so for now a VALU's write there is unsafe"],
        Watch::LdsAccess => prose!["accesses LDS. That matters if a branch comes before the next memory access"],
        Watch::VmemAccess => prose!["accesses memory. That matters if a branch comes before the next LDS access"],
        Watch::LdsBehindBranch => prose!["now lies behind the branch ", partner(), ", so a memory access needs a wait"],
        Watch::VmemBehindBranch => prose!["now lies behind the branch ", partner(), ", so an LDS access needs a wait"],
        Watch::LongNsa => prose!["has a very long encoding, which some buffer instructions must not follow directly"],
        Watch::Writelane => prose!["must not be directly followed by an image instruction with scattered addresses"],
        Watch::TransResult | Watch::TransPipe => {
            prose!["is transcendental, so ", regs, " is unsafe to read until 6 VALUs or 2 transcendentals have passed"]
        }
        Watch::Mask => prose!["reads ", regs, " as its lane mask, so for now overwriting that arms a hazard"],
        Watch::Exposed => prose!["is a VALU that reads from ", regs, ". From now on GFX12 can miss writes there"],
        Watch::SaluWritten | Watch::ValuWritten => match generation {
            Generation::Gfx12 => {
                prose!["writes ", regs, ", in a pair exposed by ", partner(), ", so reading it soon is unsafe"]
            }
            _ => prose![
                "writes ",
                regs,
                " while ",
                partner(),
                " may still need its old lane mask, so reading it is unsafe"
            ],
        },
        Watch::Product => prose!["writes ", regs, ", which the next matrix multiply may take only as its accumulator"],
    };
    prose![by, " ", rest, ". Ahead, ", scene.name(threat), " could ", threat_verb(held), "."]
}

/// Some hazards take a second instruction to arm before a third can trigger them.
pub fn threat_verb(held: &Held) -> &'static str {
    if matches!(held.watch, Watch::Mask | Watch::Exposed) { "overwrite it" } else { "trigger it" }
}

pub fn clearing(
    scene: &Scene,
    by: InstrId,
    relief: Relief,
    held: &[Held],
    spared: Option<InstrId>,
    elsewhere: bool,
) -> Prose {
    let generation = scene.target.generation();
    let lifetime = held.first().and_then(|held| Some((held.watch, held.watch.lifetime(generation)?)));
    let action = match relief {
        Relief::Wait(field) => format!("waits for `{}`", field.name()),
        Relief::ImplicitWait(field) => format!("waits for `{}` by itself, as {}", field.name(), implied_by(field)),
        Relief::Drained(counter) => format!("waits until `{}` is 0", counter.name(generation)),
        Relief::Valu => "is a VALU".into(),
        Relief::Export => "is an export".into(),
        Relief::ScalarResult => "writes a scalar register".into(),
        Relief::ScalarOperand => "is a VALU that reads a scalar register".into(),
        Relief::NewerAccess => "is now the latest access".into(),
        Relief::Parted => "comes in between".into(),
        Relief::Outrun => "brings the count of transcendentals to 2".into(),
        Relief::Expired => match lifetime {
            Some((Watch::TransResult, age)) => format!("brings the count of VALUs to {age}"),
            Some((Watch::SaluWritten, age)) => format!("brings the count of SALUs to {age}"),
            Some((_, age)) => format!("completes the {} needed", count(age, "wait state")),
            None => "comes in between".into(),
        },
    };
    let on = match held {
        [only] if !only.regs.is_empty() => prose![" on ", registers(only)],
        _ => Prose::default(),
    };
    let path = if elsewhere { " on this path" } else { "" };
    let sparing = spared
        .zip(held.first())
        .map(|(spared, held)| prose![", before ", scene.name(spared), " can ", threat_verb(held), path]);
    let armers = names(scene, held.iter().filter_map(|held| held.by));
    prose![
        scene.name(by),
        " ",
        action,
        ". That ends the hazard",
        on,
        " armed by ",
        armers,
        sparing.unwrap_or_default(),
        "."
    ]
}

fn implied_by(field: DepctrField) -> &'static str {
    match field {
        DepctrField::VaSdst => "memory instructions and SALUs that touch an SGPR do",
        DepctrField::VaVcc => "memory instructions and SALUs that use `vcc` do",
        _ => "vector memory, LDS and export instructions do",
    }
}

/// A few words for a table.
pub fn label(watch: Watch) -> &'static str {
    match watch {
        Watch::ExecWrite | Watch::Vcmpx => "`exec` written",
        Watch::VccWrite => "`vcc` written",
        Watch::StoreData => "store data",
        Watch::M0ForMessage => "`m0`, for messages",
        Watch::M0ForLds => "`m0`, for LDS",
        Watch::M0ForMovrel => "`m0`, for `s_movrel`",
        Watch::Setreg => "hardware register set",
        Watch::Vskip => "VSKIP set",
        Watch::SmemLoad | Watch::SmemAlone => "open scalar clause",
        Watch::ClauseReads => "used in clause",
        Watch::ClauseWrites => "written in clause",
        Watch::Load | Watch::Sample | Watch::Bvh => "used by a load",
        Watch::Store => "used by a store",
        Watch::Lds => "used by LDS",
        Watch::ExecRead => "`exec` read",
        Watch::SmemSource => "read by SMEM",
        Watch::LdsAccess => "LDS access",
        Watch::VmemAccess => "memory access",
        Watch::LdsBehindBranch => "LDS, then a branch",
        Watch::VmemBehindBranch => "memory, then a branch",
        Watch::LongNsa => "long encoding",
        Watch::Writelane => "lane written",
        Watch::TransResult | Watch::TransPipe => "transcendental result",
        Watch::Mask => "lane mask",
        Watch::Exposed => "read by a VALU",
        Watch::SaluWritten => "written by a SALU",
        Watch::ValuWritten => "written by a VALU",
        Watch::Product => "matrix product",
    }
}

/// How far it has come towards expiring.
pub fn progress(held: &Held, generation: Generation) -> String {
    match (held.watch, held.watch.lifetime(generation)) {
        (_, None) => "until cleared".into(),
        (Watch::TransResult, Some(end)) => format!("{} of {end} VALUs, {} of 2 trans", held.age, held.transcendentals),
        (Watch::SaluWritten, Some(end)) => format!("{} of {end} SALUs", held.age),
        (_, Some(end)) => format!("{} of {}", held.age, count(end, "wait state")),
    }
}
