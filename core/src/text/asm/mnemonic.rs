//! From LLVM's mnemonics to ACO's opcodes, and back.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::{Op, Opcode};
use crate::target::{CdnaSet, Generation, Generations};

/// The encoding that a mnemonic's ending asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Suffix {
    None,
    /// `_e32` or `_dpp`.
    Short,
    Sdwa,
    /// `_e64` or `_e64_dpp`.
    Long,
}

type Meanings = SmallVec<[(Op, Generations); 1]>;

/// For each spelling, the opcodes that it can stand for and where.
static SPELLINGS: LazyLock<FxHashMap<&'static str, Meanings>> = LazyLock::new(|| {
    let mut spellings = FxHashMap::<_, Meanings>::default();
    spellings.reserve(2 * Op::all().len());
    for opcode in Op::all().filter(|opcode| !opcode.name().starts_with("p_")) {
        let others: SmallVec<[_; 4]> = opcode.mnemonics().collect();
        let keeps_name = |&generation: &Generation| {
            renamed(others.iter().copied(), generation).is_none_or(|name| name == opcode.name())
        };
        let all = opcode.generations();
        let own = (opcode.name(), if others.is_empty() { all } else { all.iter().filter(keeps_name).collect() });
        for (spelling, generations) in others.into_iter().chain([own]) {
            spellings.entry(spelling).or_default().push((opcode, generations));
        }
    }
    spellings
});

pub(super) fn lower_case(word: &str) -> Cow<'_, str> {
    if word.bytes().fold(false, |upper, byte| upper | byte.is_ascii_uppercase()) {
        word.to_ascii_lowercase().into()
    } else {
        word.into()
    }
}

pub(super) fn without_suffix(mnemonic: &str) -> (&str, Suffix) {
    use Suffix::*;
    let endings = [("_e64_dpp", Long), ("_e64", Long), ("_e32", Short), ("_dpp", Short), ("_sdwa", Sdwa)];
    let stripped = |(ending, suffix)| Some((mnemonic.strip_suffix(ending)?, suffix));
    endings.into_iter().find_map(stripped).unwrap_or((mnemonic, None))
}

/// A spelling of another generation is accepted, as assemblers accept it.
pub(super) fn opcode(stem: &str, suffix: Suffix, generation: Generation) -> Opcode {
    let rank = |(opcode, generations): &&(Op, Generations)| {
        let fits_suffix = opcode.name().ends_with("_e64") != matches!(suffix, Suffix::Short | Suffix::Sdwa);
        let exists = opcode.generations().contains(generation);
        let is_current = !opcode.generations().is_empty();
        let shortest = std::cmp::Reverse(opcode.name().len());
        (generations.contains(generation), exists, is_current, fits_suffix, opcode.name() == stem, shortest)
    };
    let best = SPELLINGS.get(stem).and_then(|meanings| match &meanings[..] {
        [only] => Some(only),
        several => several.iter().max_by_key(rank),
    });
    best.map_or_else(|| Opcode::named(stem), |&(opcode, _)| opcode.into())
}

/// Where an opcode goes by this spelling, if the table has it at all.
pub(super) fn generations(stem: &str) -> Option<Generations> {
    let meanings = SPELLINGS.get(stem)?.iter();
    Some(meanings.map(|&(_, generations)| generations).fold(Generations::default(), Generations::or))
}

/// The CDNA chips that have an opcode of this spelling, if the table has it at all.
pub(super) fn cdna(stem: &str) -> Option<CdnaSet> {
    let is_spelt_so = |&&(op, generations): &&(Op, Generations)| {
        generations.contains(Generation::Gfx9) || !op.generations().contains(Generation::Gfx9)
    };
    let chips =
        SPELLINGS.get(stem)?.iter().filter(is_spelt_so).map(|(op, _)| op.cdna()).find(|chips| !chips.is_empty());
    Some(chips.unwrap_or(CdnaSet::of(&[])))
}

/// Whether some generation has it, in LLVM's spelling or ACO's, in either case.
pub fn is_mnemonic(word: &str) -> bool {
    let word = lower_case(word);
    SPELLINGS.contains_key(without_suffix(&word).0)
}

pub(super) fn spell(opcode: &Opcode, generation: Generation) -> &str {
    renamed(opcode.op().mnemonics(), generation).unwrap_or(opcode.name())
}

fn renamed(
    mut mnemonics: impl Iterator<Item = (&'static str, Generations)>,
    generation: Generation,
) -> Option<&'static str> {
    mnemonics.find(|(_, generations)| generations.contains(generation)).map(|(mnemonic, _)| mnemonic)
}
