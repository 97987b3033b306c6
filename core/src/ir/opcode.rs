//! The opcode of an instruction: one of the table, or any other name with the facts that the name suggests.

use std::fmt;
use std::sync::Arc;

use super::{Class, Format, Op, OpFlags, family};
use crate::target::{Generations, Gpu};

/// Cheap to clone. The format and class are copied from the table, since passes ask for them all the time.
#[derive(Clone, PartialEq, Eq)]
pub struct Opcode {
    op: Op,
    format: Format,
    class: Class,
    unlisted: Option<Arc<Unlisted>>,
}

#[derive(PartialEq, Eq)]
struct Unlisted {
    name: Box<str>,
    flags: OpFlags,
}

impl From<Op> for Opcode {
    fn from(op: Op) -> Self {
        Self { op, format: op.row().format, class: op.row().class, unlisted: None }
    }
}

impl Opcode {
    /// The table's opcode of this name, or else one classed by the family that the name suggests.
    pub fn named(name: &str) -> Self {
        Op::named(name).map(Self::from).unwrap_or_else(|| {
            let format = family::format(name);
            let unlisted = Some(Arc::new(Unlisted { name: name.into(), flags: family::flags(name) }));
            Self { op: Op::UNLISTED, format, class: family::class(name, format), unlisted }
        })
    }

    /// An opcode without flags, whatever its name.
    pub fn unlisted(name: &str, format: Format, class: Class) -> Self {
        let unlisted = Unlisted { name: name.into(), flags: OpFlags::empty() };
        Self { op: Op::UNLISTED, format, class, unlisted: Some(Arc::new(unlisted)) }
    }

    pub fn op(&self) -> Op {
        self.op
    }

    pub fn name(&self) -> &str {
        self.unlisted.as_ref().map_or(self.op.name(), |unlisted| &unlisted.name)
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn class(&self) -> Class {
        self.class
    }

    /// Whether it has any of `flags`.
    pub fn is(&self, flags: OpFlags) -> bool {
        self.unlisted.as_ref().map_or(self.op.row().flags, |unlisted| unlisted.flags).intersects(flags)
    }

    pub fn is_listed(&self) -> bool {
        self.op != Op::UNLISTED
    }

    pub fn generations(&self) -> Generations {
        self.op.generations()
    }

    /// Whether the table has it on other chips only.
    pub fn is_foreign_to(&self, gpu: &Gpu) -> bool {
        let (generations, cdna) = (self.generations(), self.op.cdna());
        let is_modelled = !generations.is_empty() || !cdna.is_empty();
        // The last chip before CDNA has a few of its opcodes already.
        let is_early =
            gpu.llvm_name == "gfx906" && matches!(self.op, Op::V_FMAC_F32 | Op::V_XNOR_B32 | Op::V_DOT8_I32_I4);
        is_modelled && !generations.contains(gpu.generation) && !cdna.contains(gpu) && !is_early
    }
}

impl fmt::Debug for Opcode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The table is the only sample of real names. A few of its rows may break the pattern.
    #[test]
    fn names_suggest_what_the_table_says() {
        let is_misjudged = |op: &Op| {
            let (name, row) = (op.name(), op.row());
            (family::format(name), family::class(name, row.format)) != (row.format, row.class)
                || !row.flags.contains(family::flags(name))
        };
        let misjudged: Vec<Op> = Op::all().filter(is_misjudged).collect();
        assert!(misjudged.len() * 100 < Op::all().len(), "{misjudged:?}");
    }

    #[test]
    fn an_unlisted_name_keeps_its_family() {
        let newer = Opcode::named("image_bvh99_intersect_ray");
        assert_eq!((newer.op(), newer.name()), (Op::UNLISTED, "image_bvh99_intersect_ray"));
        assert!(newer.format() == Format::Mimg && newer.is(OpFlags::BVH) && !newer.is(OpFlags::ATOMIC));
        assert_ne!(newer, Opcode::named("image_bvh98_intersect_ray"));
    }
}
