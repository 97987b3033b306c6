//! Code that a function branches to, or calls with `s_call_b64`, though it stands in another function.
//!
//! No assembler takes such a branch without its target, and no calling convention holds across it. So a copy of the other
//! function is read after the first.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Allowance;
use super::statement::{Kind, Statement, is_local};
use crate::error::Error;

/// For each function that needs others, its statements followed by theirs.
pub(super) fn extend(
    statements: &[Statement],
    functions: &[Range<usize>],
    allowance: &mut Allowance,
) -> Result<Vec<Option<Vec<Statement>>>, Error> {
    if functions.len() < 2 {
        return Ok(Vec::new());
    }
    let own = |function: usize| &statements[functions[function].clone()];
    // A label that comes twice belongs to separate listings. So do those that tools number from 0 in each.
    let mut owners = FxHashMap::<&str, Option<usize>>::default();
    for function in 0..functions.len() {
        let labels = own(function).iter().filter(|label| label.kind == Kind::Label).map(|label| &*label.text);
        for name in labels.filter(|name| !is_local(name) || name.starts_with(".L") && !name.starts_with(".LBB")) {
            owners.entry(name).and_modify(|owner| *owner = None).or_insert(Some(function));
        }
    }
    let needs = |function| own(function).iter().filter_map(|branch| *owners.get(branch.destination()?)?);
    let is_closed = |function| {
        own(function)
            .iter()
            .rfind(|last| last.is_code() && !last.is_padding())
            .is_some_and(|last| !last.falls_through())
    };
    let mut extended = Vec::new();
    for function in 0..functions.len() {
        let (mut parts, mut seen, mut next) = (vec![function], FxHashSet::from_iter([function]), 0);
        while let Some(&part) = parts.get(next) {
            parts.extend(needs(part).filter(|&other| seen.insert(other)));
            next += 1;
            if next > 1 {
                let lines = own(part).iter().map(|statement| 1 + statement.copies()).sum();
                allowance.spend(lines, own(part).iter().map(|statement| statement.text.len()).sum());
                allowance.admit()?;
            }
        }
        // Code with an open end would seem to run into the next copy.
        let is_whole = parts.len() > 1 && parts[..parts.len() - 1].iter().all(|&part| is_closed(part));
        extended.push(is_whole.then(|| parts.into_iter().flat_map(own).cloned().collect()));
    }
    Ok(extended)
}
