//! The rules of `vopd`.

use super::rule::catalogue;
use crate::target::{Generation, Generations};

const ON: Generations = Generations::between(Generation::Gfx11, Generation::Gfx12);

catalogue! { VopdRule, "vopd":
    Half = "vopd-half" { title: "What can be half of a pair", upstream: Some("get_vopd_info"), generations: ON }
    Places = "vopd-x-and-y" { title: "Some opcodes can only be second", generations: ON }
    Parity = "vopd-parity" { title: "One even result and one odd", generations: ON }
    Banks = "vopd-banks" { title: "Sources come from different banks", generations: ON }
    Literal = "vopd-literal" { title: "A pair has one literal", generations: ON }
    Dependence = "vopd-dependence" { title: "Neither half may need the other", generations: ON }
    Window = "vopd-window" { title: "A window of 16, from the bottom up", upstream: Some("schedule_vopd"), generations: ON }
    Pinned = "vopd-pinned" { title: "Nothing crosses a pinned instruction", generations: ON }
    Pair = "vopd-pair" { title: "Pair with the one just placed", generations: ON }
    UnfitFirst = "vopd-unfit-first" { title: "What cannot pair is placed first", generations: ON }
    CommonParity = "vopd-common-parity" { title: "Even or odd, whichever is commoner, goes first", generations: ON }
    Pick = "vopd-pick" { title: "Otherwise the last in the code", upstream: Some("select_instruction_vopd"), generations: ON }
}
