//! Opcodes and the table of their facts.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::{Error, StrDeserializer};

use super::family;
use crate::target::{Generation, Generations};

/// The encoding family, which says what unit runs an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Format {
    Sop1,
    Sop2,
    Sopc,
    Sopk,
    Sopp,
    Smem,
    Vop1,
    Vop2,
    Vopc,
    Vop3,
    Vop3p,
    Vopd,
    VinterpInreg,
    Vintrp,
    Ds,
    Ldsdir,
    Mubuf,
    Mtbuf,
    Mimg,
    Flat,
    Global,
    Scratch,
    Exp,
    Pseudo,
    PseudoBranch,
    PseudoBarrier,
    PseudoReduction,
    /// Of no known family, or on a line that could not be read. Nothing may cross it.
    Unknown,
}

/// What an instruction's timing goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    Valu32,
    ValuFma,
    Valu64,
    ValuQuarterRate32,
    ValuTranscendental32,
    ValuDouble,
    ValuDoubleAdd,
    ValuDoubleConvert,
    ValuDoubleTranscendental,
    ValuPseudoScalarTrans,
    Wmma,
    Salu,
    Sfpu,
    Smem,
    Branch,
    Sendmsg,
    Barrier,
    Waitcnt,
    Ds,
    Exp,
    Vmem,
    Other,
}

#[derive(Debug)]
struct Facts {
    name: Cow<'static, str>,
    format: Format,
    class: Class,
    row: Option<Row>,
}

/// The columns that only the table has.
#[derive(Debug)]
struct Row {
    generations: Generations,
    assembly: &'static str,
    definitions: &'static str,
    operands: &'static str,
    /// The two columns above, split when they are first asked for.
    signature: OnceLock<Box<[Vec<&'static str>; 2]>>,
}

/// An opcode under ACO's name. Cheap to clone.
#[derive(Clone)]
pub struct Opcode(Arc<Facts>);

static TABLE: LazyLock<FxHashMap<&'static str, Opcode>> = LazyLock::new(|| {
    let text = include_str!("../../data/opcodes.tsv");
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\t', b'\n', text.as_bytes());
    let cells: Vec<&str> = ends.map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim_ascii_end()).collect();
    let rows = &cells.as_chunks().0[1..];
    let mut table = FxHashMap::with_capacity_and_hasher(rows.len(), FxBuildHasher);
    // There are only a few dozen different lists of generations.
    let mut lists = FxHashMap::from_iter([("pseudo", Generations::ALL)]);
    let mut generations = |list| *lists.entry(list).or_insert_with(|| generation_list(list));
    table.extend(rows.iter().filter_map(|&row| read_row(row, &mut generations)));
    table
});

fn read_row(
    row: [&'static str; 8],
    read_list: impl FnOnce(&'static str) -> Generations,
) -> Option<(&'static str, Opcode)> {
    fn variant<'a, T: Deserialize<'a>>(name: &'a str) -> Option<T> {
        T::deserialize::<StrDeserializer<'a, Error>>(name.into_deserializer()).ok()
    }
    let [name, format, class, _atomic, generations, assembly, definitions, operands] = row;
    // The table lists the 16-bit interpolations as VOP3, but the compiler builds them as VINTRP.
    let format = if family::is_vintrp(name) { Format::Vintrp } else { variant(format)? };
    let generations = read_list(generations);
    let row = Some(Row { generations, assembly, definitions, operands, signature: OnceLock::new() });
    Some((name, Opcode(Arc::new(Facts { name: name.into(), format, class: variant(class)?, row }))))
}

impl Opcode {
    /// The table's opcode of this name, or else one classed by the family that the name suggests.
    pub fn named(name: &str) -> Self {
        Self::listed(name).unwrap_or_else(|| {
            let format = family::format(name);
            Self::unlisted(name, format, family::class(name, format))
        })
    }

    pub fn listed(name: &str) -> Option<Self> {
        TABLE.get(name).cloned()
    }

    pub fn unlisted(name: &str, format: Format, class: Class) -> Self {
        Self(Arc::new(Facts { name: name.to_owned().into(), format, class, row: None }))
    }

    /// The whole table, in no particular order.
    pub fn all() -> impl ExactSizeIterator<Item = &'static Self> {
        TABLE.values()
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn format(&self) -> Format {
        self.0.format
    }

    pub fn class(&self) -> Class {
        self.0.class
    }

    pub fn is_listed(&self) -> bool {
        self.0.row.is_some()
    }

    /// Where the hardware has it. Pseudo-instructions and unlisted opcodes rule nothing out.
    pub fn generations(&self) -> Generations {
        self.0.row.as_ref().map_or(Generations::ALL, |row| row.generations)
    }

    /// Whether the table has it on other generations only.
    pub fn is_foreign_to(&self, generation: Generation) -> bool {
        !self.generations().contains(generation) && !self.generations().is_empty()
    }

    /// The names that LLVM has for it where they differ from ACO's.
    pub fn mnemonics(&self) -> impl Iterator<Item = (&'static str, Generations)> + use<> {
        let column = self.0.row.as_ref().map_or("", |row| row.assembly);
        column
            .split_ascii_whitespace()
            .filter_map(|entry| entry.split_once('@'))
            .map(|(name, list)| (name, generation_list(list)))
    }

    /// An ALU opcode's results and operands, if recorded: each a size in dwords, `mask`, or a fixed register.
    pub fn signature(&self) -> Option<&[Vec<&'static str>; 2]> {
        let row = self.0.row.as_ref().filter(|row| row.definitions != "*")?;
        let split = |column: &'static str| column.split([',']).filter(|entry| *entry != "-").collect();
        Some(row.signature.get_or_init(|| Box::new([row.definitions, row.operands].map(split))))
    }
}

fn generation_list(list: &str) -> Generations {
    list.as_bytes().split(|&byte| byte == b',').filter_map(Generation::from_number).collect()
}

impl PartialEq for Opcode {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.name() == other.name()
    }
}

impl Eq for Opcode {}

impl fmt::Debug for Opcode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_family_rules_reproduce_the_table() {
        assert_eq!(Opcode::all().count(), 1623);
        let wrong: Vec<_> = Opcode::all()
            .map(|opcode| (opcode, family::format(opcode.name()), family::class(opcode.name(), opcode.format())))
            .filter(|(opcode, format, class)| (opcode.format(), opcode.class()) != (*format, *class))
            .collect();
        assert_eq!(wrong, []);
    }
}
