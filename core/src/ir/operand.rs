//! What an instruction reads and writes.

use compact_str::{CompactString, ToCompactString};
use serde::Serialize;

use super::{RegClass, RegRange};

const KILL: &str = "(kill)";

/// An SSA value or virtual register. Dense, so it can index a table; `Program::temp_name` has what the text calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Temp(pub u32);

impl Temp {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A temporary, a register, or a temporary that is fixed to a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub temp: Option<Temp>,
    pub reg: Option<RegRange>,
    pub class: RegClass,
}

impl From<RegRange> for Place {
    fn from(reg: RegRange) -> Self {
        Self { temp: None, reg: Some(reg), class: reg.class() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Definition {
    pub place: Place,
    /// As printed, such as `(precise)(kill)`. No pass depends on them.
    pub flags: CompactString,
}

impl Definition {
    pub fn new(place: impl Into<Place>) -> Self {
        Self { place: place.into(), flags: CompactString::default() }
    }

    pub fn temp(&self) -> Option<Temp> {
        self.place.temp
    }

    pub fn reg(&self) -> Option<RegRange> {
        self.place.reg
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Place(Place),
    /// As written: `4`, `0.5`, `0xffff8000`, a symbol.
    Constant(CompactString),
    Undefined(RegClass),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub value: Value,
    /// Few operands have more around them than a `(kill)`, and the passes are quicker the smaller an operand is.
    decorations: Option<Box<[CompactString; 2]>>,
    has_kill_alone: bool,
    /// Whether the next operand must lie in the registers that follow. ACO prints such a vector in brackets.
    pub joins_next: bool,
}

impl Operand {
    pub fn new(value: Value) -> Self {
        Self { value, decorations: None, has_kill_alone: false, joins_next: false }
    }

    /// What ACO prints in front of the value: for `-|hi((kill)%3)|`, `-|hi((kill)`.
    pub fn before(&self) -> &str {
        self.decorations.as_ref().map_or(if self.has_kill_alone { KILL } else { "" }, |both| &both[0])
    }

    pub fn after(&self) -> &str {
        self.decorations.as_ref().map_or("", |both| &both[1])
    }

    /// Replaces `before` and `after`.
    #[inline]
    pub fn between(mut self, before: &str, after: &str) -> Self {
        self.has_kill_alone = before == KILL && after.is_empty();
        let is_plain = self.has_kill_alone || (before.is_empty() && after.is_empty());
        self.decorations = (!is_plain).then(|| Box::new([before.into(), after.into()]));
        self
    }

    /// Gives `change` the texts before and after it.
    pub fn redecorate(&mut self, change: impl FnOnce(&mut String, &mut String)) {
        let (mut before, mut after) = (self.before().to_owned(), self.after().to_owned());
        change(&mut before, &mut after);
        *self = self.clone().between(&before, &after);
    }

    pub fn reading(place: impl Into<Place>) -> Self {
        Self::new(Value::Place(place.into()))
    }

    pub fn constant(number: i64) -> Self {
        Self::new(Value::Constant(number.to_compact_string()))
    }

    pub fn place(&self) -> Option<Place> {
        match self.value {
            Value::Place(place) => Some(place),
            _ => None,
        }
    }

    pub fn temp(&self) -> Option<Temp> {
        self.place()?.temp
    }

    pub fn reg(&self) -> Option<RegRange> {
        self.place()?.reg
    }

    /// A constant has none, since the text does not show its width.
    pub fn class(&self) -> Option<RegClass> {
        match self.value {
            Value::Place(Place { class, .. }) | Value::Undefined(class) => Some(class),
            Value::Constant(_) => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.value, Value::Constant(_))
    }

    pub fn is_undefined(&self) -> bool {
        matches!(self.value, Value::Undefined(_))
    }

    /// Whether it is a constant that the encoding has no short form for.
    pub fn is_literal(&self) -> bool {
        matches!(&self.value, Value::Constant(text) if text.starts_with("0x"))
    }

    pub fn integer(&self) -> Option<i64> {
        match &self.value {
            Value::Constant(text) => super::modifiers::integer(text),
            _ => None,
        }
    }

    /// A constant's bit pattern, where it is `bytes` wide. `1.0` has another one at each width.
    pub fn constant_bits(&self, bytes: u16) -> Option<u64> {
        let Value::Constant(text) = &self.value else { return None };
        let float = || if text == "1/(2*PI)" { Some(0.5 / std::f64::consts::PI) } else { text.parse::<f64>().ok() };
        self.integer().map(i64::cast_unsigned).or_else(|| match bytes {
            8 => float().map(f64::to_bits),
            4 => float().map(|number| (number as f32).to_bits().into()),
            // Keeps the sign, rebiases the exponent and cuts the mantissa. That is exact for the inline constants.
            2 => float().map(|number| u64::from((number as f32).to_bits())).map(|bits| {
                let magnitude = (bits % (1 << 31)).saturating_sub((127 - 15) << 23);
                (bits >> 31) << 15 | magnitude >> 13
            }),
            _ => None,
        })
    }

    /// Whether the text says that the value dies here.
    pub fn is_flagged_killed(&self) -> bool {
        self.before().contains(KILL) || self.before().contains("(lateKill)")
    }

    pub fn forget_kill(&mut self) {
        if self.is_flagged_killed() {
            self.redecorate(|before, _| *before = before.replace(KILL, "").replace("(lateKill)", ""));
        }
    }

    /// Whether it stands in `-x`, `neg(x)` or `|x|`.
    pub fn has_input_modifier(&self) -> bool {
        self.before().contains(['-', '|']) || self.before().contains("neg(")
    }

    /// Whether it stands in `hi(…)` or `lo(…)`.
    pub fn selects_half(&self) -> bool {
        self.selects_high_half() || self.before().contains("lo(")
    }

    pub fn selects_high_half(&self) -> bool {
        self.before().contains("hi(")
    }
}
