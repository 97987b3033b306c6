//! What people write into the code that they paste.

/// Cuts off a remark such as `<-- why?`.
pub fn without_remark(text: &str) -> &str {
    const POINTERS: [&str; 6] = ["<-", "<==", "<<<", "←", "⬅", " -- "];
    if text.is_ascii() && !text.contains('<') && !text.contains(" -- ") {
        return text;
    }
    let end = POINTERS.iter().filter_map(|pointer| text.find(pointer)).min();
    text[..end.unwrap_or(text.len())].trim_end()
}

/// Whether the line says that code was left out: a row of dots, `[snip]`, or an instruction that trails off.
pub fn is_elision(text: &str) -> bool {
    let inner = text.trim_matches(['[', ']', '(', ')', '<', '>', '-', '*', '/', ';', '#', ' ']);
    let is_dots = |dots: &&str| inner.starts_with(dots);
    ["...", "…", "⋮", ". . ."].iter().any(is_dots)
        || ["snip", "snipped", "truncated", "omitted"].iter().any(|word| inner.eq_ignore_ascii_case(word))
        || (inner.len() < text.len() && (inner.ends_with(" omitted") || inner.ends_with(" more lines")))
}

/// Whether an instruction's operands were left out, as in `v_fma_f32 ...`.
pub fn trails_off(code: &str) -> bool {
    code.contains("...") || code.contains('…')
}

pub const GAP: &str = "code is left out here, so nothing is moved across this line and distances across it are unknown";
pub const SKIPPED: &str = "this does not look like an instruction, and is skipped";
