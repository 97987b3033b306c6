//! The delay and clause passes of each release.

use serde::Serialize;

use crate::ir::Class;
use crate::rules::DelayRule;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Delays {
    /// The vector classes whose results `s_delay_alu` names as transcendental.
    #[serde(skip)]
    pub transcendental: &'static [Class],
    /// Whether a matrix multiplication counts in the distance back to a VALU result.
    pub counts_wmma: bool,
    /// Whether a loop's latch is walked where the assembler puts it, before the header, rather than where it is listed.
    pub walks_latch_first: bool,
    /// Whether an image instruction's kind of clause is the path by which it returns, rather than what its operands suggest.
    pub kinds_follow_load_paths: bool,
    /// An atomic with one of these in its name shares a clause with loads or stores, as if it were none.
    pub overlooked_atomics: &'static [&'static str],
    /// The most instructions under one `s_clause`.
    pub longest_clause_gfx10: usize,
    pub longest_clause_since_gfx11: usize,
}

impl Delays {
    pub(in crate::compilers) const MESA_25_0: Self = Self {
        transcendental: &[Class::ValuTranscendental32, Class::ValuDoubleTranscendental, Class::ValuPseudoScalarTrans],
        counts_wmma: false,
        walks_latch_first: false,
        kinds_follow_load_paths: false,
        overlooked_atomics: &["pk_add", "add_flt", "cond_sub", "csub_u32", "ordered_add"],
        longest_clause_gfx10: 63,
        longest_clause_since_gfx11: 32,
    };
    pub(in crate::compilers) const MESA_26_1: Self = Self {
        transcendental: &[Class::ValuTranscendental32, Class::ValuPseudoScalarTrans],
        counts_wmma: true,
        walks_latch_first: true,
        kinds_follow_load_paths: true,
        overlooked_atomics: &[],
        ..Self::MESA_25_0
    };
    pub(in crate::compilers) const MESA_26_2: Self = Self::MESA_26_1;

    /// Whether a decision of this release can follow `rule`.
    pub fn has(&self, rule: DelayRule) -> bool {
        match rule {
            DelayRule::Latch => self.walks_latch_first,
            DelayRule::Wmma => self.counts_wmma,
            DelayRule::Double => !self.transcendental.contains(&Class::ValuDoubleTranscendental),
            _ => true,
        }
    }
}
