//! Texts to compare, and the command run on two of them.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::harness::{Outcome, wavelens};

/// `before` is standard input, and `after` a file.
pub fn diff(before: &str, after: &str, flags: &str) -> Outcome {
    static FILES: AtomicU32 = AtomicU32::new(0);
    let name = format!("diff-{}-{}.s", std::process::id(), FILES.fetch_add(1, Ordering::Relaxed));
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, after).unwrap();
    let outcome = wavelens(&format!("diff - {} {flags}", path.display()), before);
    std::fs::remove_file(path).unwrap();
    outcome
}

/// A file of assembly with these functions, each a name and a body.
pub fn assembly(functions: impl IntoIterator<Item = (String, String)>) -> String {
    let function = |(name, body)| format!(".globl {name}\n.type {name},@function\n{name}:\n{body}s_endpgm\n");
    format!("; gpu: navi31 wave: 32\n.text\n{}", functions.into_iter().map(function).collect::<String>())
}

/// Arithmetic that depends on `seed` alone. Its registers are counted from `first`, which leaves its meaning as it is.
pub fn body(seed: u64, first: u32) -> String {
    const OPCODES: [&str; 6] = ["v_add_f32", "v_mul_f32", "v_max_f32", "v_and_b32", "v_xor_b32", "v_sub_f32"];
    let mut random = fastrand::Rng::with_seed(seed);
    let line = |made: u32| {
        let (opcode, constant) = (OPCODES[random.usize(..OPCODES.len())], random.u32(100..100_000));
        let source = if made == 0 { 0 } else { first + random.u32(..made) };
        format!("{opcode} v{}, {constant:#x}, v{source}\n", first + made)
    };
    (0..20).map(line).collect()
}
