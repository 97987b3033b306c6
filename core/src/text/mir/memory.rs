//! Reads a memory operand: `(volatile load (s32) from %ir.p + 4, addrspace 1)`.

use super::objects::Objects;
use super::syntax::split;
use crate::ir::MemoryOperand;

pub fn read(text: &str, objects: &mut Objects) -> Option<MemoryOperand> {
    let access = split(text.strip_prefix('(')?.strip_suffix(')')?, ",").next()?;
    let words: Vec<&str> = split(access, " ").collect();
    let (head, place) =
        words.split_at(words.iter().position(|&word| matches!(word, "from" | "into" | "on")).unwrap_or(words.len()));
    let has = |word: &str| head.contains(&word);
    let value = place.get(1).copied().filter(|&value| value != "unknown-address");
    let offset = match place {
        [_, _, "+", bytes] => bytes.parse().ok()?,
        [_, _, "-", bytes] => bytes.parse::<i64>().ok()?.checked_neg()?,
        _ => 0,
    };
    (has("load") || has("store")).then(|| MemoryOperand {
        ordered: ["volatile", "monotonic", "acquire", "release", "acq_rel", "seq_cst"].into_iter().any(has),
        constant: (has("dereferenceable") && has("invariant")) || value == Some("constant-pool"),
        // These are followed by a name, so the word alone does not identify a place.
        value: value.filter(|value| !matches!(*value, "custom" | "call-entry")).map(Into::into),
        offset,
        bytes: head.last().and_then(|size| bytes(size)),
        objects: value.map(|value| objects.behind(value)).unwrap_or_default(),
    })
}

/// Of `(s32)`, `(<4 x s32>)` or `(p1)`. Older releases print the number itself.
fn bytes(size: &str) -> Option<u32> {
    let Some(kind) = size.strip_prefix('(') else { return size.parse().ok() };
    let kind = kind.trim_matches(['<', '>', ')']);
    let (count, element) = kind.split_once(" x ").unwrap_or(("1", kind));
    let bits = match element {
        "p0" | "p1" | "p4" => 64,
        "p2" | "p3" | "p5" | "p6" => 32,
        _ => element.strip_prefix(['s', 'i', 'f'])?.parse().ok()?,
    };
    Some(count.parse::<u32>().ok()?.checked_mul(bits)?.div_ceil(8))
}
