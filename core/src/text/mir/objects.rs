//! Follows pointers through a function's LLVM IR to the allocations that they lie in.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::module::definition;
use super::syntax::{cut, split};

/// A pointer that takes more steps than this to follow counts as unknown.
const MOST_STEPS: usize = 64;

enum Origin<'a> {
    /// A `noalias` argument or an `alloca`.
    Allocation,
    /// It points into whatever one of these does.
    Derived(SmallVec<[&'a str; 2]>),
}

#[derive(Default)]
pub struct Objects<'a> {
    /// By name, without the `%`.
    origins: FxHashMap<&'a str, Origin<'a>>,
    numbers: FxHashMap<String, u32>,
}

impl<'a> Objects<'a> {
    /// `lines` start with its `define`.
    pub fn of_function(mut lines: impl Iterator<Item = &'a str>) -> Self {
        let (_, arguments) = lines.next().and_then(definition).unwrap_or_default();
        let mut origins = FxHashMap::default();
        for argument in split(arguments, ",") {
            let name = split(argument, " ").find_map(|word| word.strip_prefix('%'));
            if let Some(name) = name.filter(|_| split(argument, " ").any(|word| word == "noalias")) {
                origins.insert(name.trim_end_matches(')'), Origin::Allocation);
            }
        }
        let definitions = lines.take_while(|&line| line != "}").filter_map(|line| cut(line.strip_prefix('%')?, "="));
        origins.extend(definitions.filter_map(|(name, operation)| Some((name, origin(operation)?))));
        Self { origins, numbers: FxHashMap::default() }
    }

    /// For a memory operand's value. Empty unless every way leads to an allocation or a global.
    pub fn behind(&mut self, value: &str) -> SmallVec<[u32; 2]> {
        let start = value.strip_prefix("%ir.").or_else(|| global_in(value));
        let (mut work, mut seen, mut found) = (Vec::from_iter(start), Vec::new(), SmallVec::new());
        while let Some(name) = work.pop() {
            if seen.contains(&name) {
                continue;
            }
            seen.push(name);
            match self.origins.get(name) {
                _ if seen.len() > MOST_STEPS => return SmallVec::new(),
                Some(Origin::Derived(sources)) => work.extend_from_slice(sources.as_slice()),
                None if !name.starts_with('@') => return SmallVec::new(),
                _ => {
                    let next = self.numbers.len() as u32;
                    found.push(*self.numbers.entry(name.to_owned()).or_insert(next));
                }
            }
        }
        found
    }
}

fn origin(operation: &str) -> Option<Origin<'_>> {
    let (opcode, rest) = operation.split_once(' ')?;
    let pieces = split(rest, ",");
    let sources = match opcode {
        "alloca" => return Some(Origin::Allocation),
        "getelementptr" => pieces.skip(1).take(1).map(pointer).collect(),
        "bitcast" | "addrspacecast" => [pointer(cut(rest, " to ")?.0)].into_iter().collect(),
        "select" => pieces.skip(1).take(2).map(pointer).collect(),
        "phi" => pieces.filter_map(|arm| Some(pointer(cut(arm.split_once('[')?.1, ",")?.0))).collect(),
        _ => return None,
    };
    Some(Origin::Derived(sources))
}

/// The name in `ptr addrspace(1) %src`, or the global in a constant. Anything else gives a name that nothing has.
fn pointer(operand: &str) -> &str {
    let local = split(operand, " ").last().and_then(|word| word.strip_prefix('%'));
    local.or_else(|| global_in(operand)).unwrap_or_default()
}

/// With its `@`.
fn global_in(constant: &str) -> Option<&str> {
    constant[constant.find('@')?..].split([',', ')', ' ', '`']).next()
}
