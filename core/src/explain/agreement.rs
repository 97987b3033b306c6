//! Words for how a pass's result compares with the compiler's next dump.

use super::facts;
use super::words::{code, prose};
use crate::ir::{InstrId, Program};
use crate::plural::count;
use crate::text::log::Releases;
use crate::text::print;
use crate::view::{Agreement, Prose, Span, Verdict};

const NO_COMPILERS: &str =
    "Nothing shows that the text is a compiler's own output, so there is no compiler to compare with.";
const ACOS_PASS: &str = "LLVM wrote the text and this pass is ACO's, so the two need not agree.";

/// Why there is nothing to compare a result with.
#[derive(Clone, Copy)]
pub enum Incomparable {
    LacksSsaDumps,
    LacksMirDumps,
    LacksListing,
    OwnAllocation,
    FreshSchedule,
    LeftAlone,
    KeptExisting,
    PassLeftOut,
}

/// The likeliest reason for a difference.
#[derive(Clone, Copy)]
pub enum Suspect<'a> {
    LeftUnscheduled,
    Switch,
    LlcSetup,
    /// The text is not from the release that was run.
    OtherRelease(&'a Releases),
    UnmeasuredChip,
    GuessedTarget,
    /// None of the above. It holds the exact release that is modelled.
    Release(&'static str),
    /// The text is not the compiler's, and `check` finds something missing in it.
    UnsafeText,
    /// The text is not the compiler's.
    ForeignText,
    /// The text is LLVM's, and the pass is not.
    AcosPass,
    /// The text and the pass are LLVM's, but an earlier pass was not.
    AcosWaits,
    /// The text is LLVM's for another generation.
    OtherGpu,
    /// The text and the pass are LLVM's. It holds the exact release that is modelled.
    LlvmRelease(&'static str),
}

pub fn incomparable(reason: Incomparable) -> Verdict {
    use Incomparable::*;
    let detail = match reason {
        LacksSsaDumps => "This needs both the “After Spilling” and the “After RA” dump of the shader.",
        LacksMirDumps => "This needs MIR dumped with both `-print-before` and `-print-after=machine-scheduler`.",
        LacksListing => "The text has no final listing, so the registers are not the compiler's.",
        OwnAllocation => "The registers are not the compiler's.",
        FreshSchedule => "The text does not show what the compiler's scheduler made of this code.",
        LeftAlone => "The pass left the code as it was.",
        KeptExisting => "What the text already had was kept, and was not worked out again.",
        PassLeftOut => "A pass that the compiler runs before this one was left out.",
    };
    Verdict::new(Agreement::Unknown, "Nothing to compare with", detail)
}

/// `release` is the name of the one that was run, if it may have printed the text.
pub fn same(is_compilers: bool, release: Option<&str>) -> Verdict {
    if is_compilers {
        let label = format!("Matches {}", release.unwrap_or("the compiler"));
        Verdict::new(Agreement::Holds, label, "Every instruction stands where the compiler has it.")
    } else {
        let detail = format!("Every instruction stands where the text has it. {NO_COMPILERS}");
        Verdict::new(Agreement::Unknown, "Same as the text", detail)
    }
}

/// For a scheduler that gives the listing from `input`, the recovered order. `label` says so.
pub fn same_from_recovered(label: String, input: &Program) -> Verdict {
    const NO_PROOF: &str = "The compiler does not print that order, and another one might give the same listing.";
    let all = input.blocks.iter().filter(|block| !block.instrs.is_empty()).count();
    match all - input.unrecovered_blocks().count() {
        matched if matched == all => {
            let detail =
                format!("From the recovered order, every instruction ends up where the compiler has it. {NO_PROOF}");
            Verdict::new(Agreement::Holds, label, detail)
        }
        matched => {
            let detail = format!(
                "Where an order was recovered, every instruction ends up where the compiler has it. {NO_PROOF} The other \
                 blocks were taken from the listing as they are."
            );
            Verdict::new(Agreement::Unknown, format!("Matches in {matched} of {}", count(all, "block")), detail)
        }
    }
}

pub fn same_mitigations(release: &str) -> Verdict {
    let detail =
        "Every mitigation stands where the compiler has it. Memory waits, delays and clauses are not compared.";
    Verdict::new(Agreement::Holds, format!("Matches {release}"), detail)
}

pub fn same_as_llvm() -> Verdict {
    Verdict::new(
        Agreement::Unknown,
        "Same as the text",
        format!("Every instruction stands where the text has it. {ACOS_PASS}"),
    )
}

/// Each side is a program and its first instruction that differs, or `None` where it has ended.
pub fn different(
    (ours, got): (&Program, Option<InstrId>),
    (theirs, wanted): (&Program, Option<InstrId>),
    suspect: Suspect,
) -> Verdict {
    let our_side = got.map_or("nothing more".into(), |id| {
        Prose::from(Span::Instr { id, text: print::compact(ours, &ours[id]), line: ours[id].line })
    });
    let their_side = wanted.map_or("nothing more".into(), |id| {
        let line = theirs[id].line.map(|line| format!(" (line {line})")).unwrap_or_default();
        prose![code(print::compact(theirs, &theirs[id])), line]
    });
    let (result, label, source) = match suspect {
        Suspect::UnsafeText => (Agreement::Unknown, "Adds what the text lacks", "the text"),
        Suspect::ForeignText | Suspect::AcosWaits | Suspect::OtherGpu => {
            (Agreement::Unknown, "Not the same as the text", "the text")
        }
        Suspect::AcosPass => (Agreement::Unknown, "ACO's choice, not LLVM's", "the text"),
        _ => (Agreement::Fails, "Differs from the compiler", "the compiler"),
    };
    let cause = match suspect {
        Suspect::LeftUnscheduled => "Some of the code was left unscheduled.",
        Suspect::Switch => "A switch is not at its default, which may be the reason.",
        Suspect::LlcSetup => {
            "llc runs this scheduler only with `-mattr=+si-scheduler`. A dump also does not show the GPU, or which \
                accesses the compiler knew to be at different addresses."
        }
        Suspect::OtherRelease(releases) => &facts::other_release(releases),
        Suspect::UnmeasuredChip => facts::UNMEASURED_CHIP,
        Suspect::GuessedTarget => "The GPU or the wave size is a guess, which may be the reason.",
        Suspect::Release(name) => {
            &format!("Wavelens follows {name}. Another release, an edit or a wrong target may be the reason.")
        }
        Suspect::UnsafeText => "The text lacks something that a rule asks for; Check says what.",
        Suspect::ForeignText => NO_COMPILERS,
        Suspect::AcosPass => ACOS_PASS,
        Suspect::AcosWaits => "ACO's wait pass added waits of its own, and each is a wait state too.",
        Suspect::OtherGpu => "The text was compiled for another generation.",
        Suspect::LlvmRelease(name) => &format!(
            "Wavelens follows {name}. Another release, an edit, or operands that LLVM knows and does not print may be the reason."
        ),
    };
    let detail = prose!["First difference: Wavelens has ", our_side, " where ", source, " has ", their_side];
    Verdict { instr: got, ..Verdict::new(result, label, prose![detail, format!(". {cause}")]) }
}

pub const PADDING_LEFT_OUT: &str = " The `s_nop` padding with which the assembler aligns loops is left out.";
