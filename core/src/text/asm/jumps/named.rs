//! The labels that branches and long jumps lead to, as far as that shows before any instruction is read.

use rustc_hash::FxHashSet;

use super::super::expression::symbols_in;
use super::super::mnemonic::lower_case;
use super::super::statement::{Encoding, Kind, Statement, first_word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Certainty {
    /// Also those whose address is only taken, as that of a table is.
    Maybe,
    /// Only those whose address is taken right before a jump, a call or a branch.
    Likely,
}

/// An address that is being made after `s_getpc_b64`.
#[derive(Default)]
struct Making<'a> {
    labels: Vec<&'a str>,
    /// In a disassembly: what `s_getpc_b64` gave, and the sum of the numbers since.
    address: Option<u64>,
    distance: i32,
}

pub fn labels_jumped_to(statements: &[Statement], certainty: Certainty) -> FxHashSet<&str> {
    let mut named: FxHashSet<&str> = statements.iter().filter_map(Statement::destination).collect();
    let (mut making, mut addresses, mut has_read_counter) = (None::<Making>, Vec::new(), false);
    for statement in statements {
        let Kind::Instruction(Encoding { address, bytes }) = statement.kind else { continue };
        if !has_read_counter && !statement.text.starts_with(['s', 'S']) {
            continue;
        }
        let starts =
            |start: &str| statement.text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
        if starts("s_getpc") || starts("s_get_pc") || starts("s_add_pc") {
            let address = address.zip(bytes).map(|(address, bytes)| address.wrapping_add(bytes));
            (making, has_read_counter) = (Some(Making { address, ..Making::default() }), true);
        }
        if !has_read_counter {
            continue;
        }
        let (word, rest) = first_word(&statement.text);
        let is_sum = ["s_add_", "s_mov_", "s_cselect_"].into_iter().any(starts) && !lower_case(word).contains("_ci_");
        if is_sum && certainty == Certainty::Maybe {
            named.extend(symbols_in(rest));
        }
        let Some(made) = making.as_mut() else { continue };
        if is_sum {
            made.labels.extend(symbols_in(rest));
            made.distance = rest.split(',').filter_map(number).fold(made.distance, i32::wrapping_add);
        }
        let jumps = ["s_setpc", "s_set_pc", "s_add_pc"].into_iter().any(starts);
        if jumps || ["s_swap", "s_branch"].into_iter().any(starts) {
            named.extend(&made.labels);
            addresses.extend(made.address.filter(|_| jumps).map(|from| from.wrapping_add_signed(made.distance.into())));
            making = None;
        } else if !starts("s_") || starts("s_load") {
            making = None;
        }
    }
    let addresses: FxHashSet<u64> = addresses.into_iter().collect();
    let mut is_target = false;
    for statement in statements.iter().rev().take_while(|_| !addresses.is_empty()) {
        match statement.kind {
            Kind::Entry | Kind::Label => named.extend(is_target.then_some(&*statement.text)),
            Kind::Instruction(Encoding { address: Some(address), .. }) => is_target = addresses.contains(&address),
            _ => is_target = false,
        }
    }
    named
}

/// As a disassembler writes it: `4`, `0x1f0`, `lit(0x38)`.
fn number(word: &str) -> Option<i32> {
    let word = word.trim_end_matches(')').rsplit(['(', ' ']).next()?;
    let wide = word
        .strip_prefix("0x")
        .map_or(word.parse().ok(), |digits| u64::from_str_radix(digits, 16).ok().map(u64::cast_signed));
    wide.map(|wide: i64| wide as i32)
}
