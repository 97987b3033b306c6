//! Tells code from other text, and assembly from ACO's text, without reading it.

use super::words::{Cut, is_sentence};
use super::{Line, aco, asm};

/// What opcodes start with.
const FAMILIES: [&str; 11] = ["v", "s", "p", "ds", "lds", "buffer", "tbuffer", "image", "flat", "global", "scratch"];

pub fn has_family(word: &str) -> bool {
    word.cut("_").is_some_and(|(start, _)| FAMILIES.iter().any(|family| family.eq_ignore_ascii_case(start)))
}

pub fn is_opcode(word: &str) -> bool {
    has_family(word) && (word.starts_with("p_") || asm::is_mnemonic(word))
}

/// `v3` or `s[4:7]`, wherever it ends.
pub fn is_register(word: &str) -> bool {
    let number = word.strip_prefix(['v', 's', 'V', 'S']);
    number.is_some_and(|rest| rest.starts_with(|c: char| c == '[' || c.is_ascii_digit()))
}

/// Whether an instruction starts right at the start of `text`.
pub fn starts_code(text: &str) -> bool {
    let text = aco::without_column(text);
    let (word, rest) = text.cut(" ").map_or((text, ""), |(word, rest)| (word, rest.trim_start()));
    let defines = || {
        let is_result = is_register(word)
            || ["(", "lv", "vcc", "exec", "scc", "m0", "null"].iter().any(|start| word.starts_with(start));
        is_result && text.cut("= ").is_some_and(|(_, operation)| has_family(operation.up_to(" ")))
    };
    match word {
        "exp" | "export" => {
            rest.contains(',')
                && (rest.holds("off") || rest.split(' ').any(|word| is_register(word) || word.starts_with('%')))
        }
        _ if has_family(word) => (is_opcode(word) || is_register(rest) || rest.starts_with("a[")) && !is_sentence(text),
        _ => defines(),
    }
}

/// Whether the line holds an instruction, perhaps after a label, an address or a message.
pub fn is_code(text: &str) -> bool {
    let after = |mark: &str| text.cut(mark).is_some_and(|(_, rest)| starts_code(rest.trim_start()));
    let is_comment = text.starts_with([';', '#']) || text.starts_with("//");
    !is_comment && (starts_code(text) || after(":") || after("*/") || after("= "))
}

/// Whether the line defines a macro, starts a loop over values, includes a file, or gives machine words.
pub fn opens_expansion(line: Line) -> bool {
    [".macro ", ".irp ", ".irpc ", ".include \"", ".long "].iter().any(|start| line.text.starts_with(start))
}

/// Each line that only one of the two dialects can have is a vote for it. ACO's text wins a draw.
pub fn is_assembly<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    /// Only this many votes are counted.
    const ENOUGH: usize = 200;
    let vote = |line: Line| {
        let code = line.text.split([';', '#']).next()?.split("//").next()?.trim_end();
        if opens_expansion(line) {
            Some(ENOUGH as i32)
        } else if is_sentence(code) {
            None
        } else if is_only_aco(code) {
            Some(-1)
        } else {
            is_only_assembly(&code.to_ascii_lowercase()).then_some(1)
        }
    };
    let mut sum = 0;
    for (vote, left) in lines.filter_map(vote).zip((0..ENOUGH as i32).rev()) {
        sum += vote;
        // The votes that are left cannot outweigh these.
        if sum > left {
            break;
        }
    }
    sum > 0
}

/// What stands between each pair of square brackets.
fn ranges(code: &str) -> impl Iterator<Item = &str> {
    code.split('[').skip(1).filter_map(|rest| Some(rest.cut("]")?.0))
}

fn is_only_aco(code: &str) -> bool {
    const MARKS: [&str; 7] = [" clk)", "/* logical", " imm:", " block:BB", ": undef", " storage:", "ACO shader"];
    let is_dashed = |range: &str| range.cut("-").is_some_and(|(first, _)| first.parse::<u32>().is_ok());
    code.cut("=").is_some_and(|(_, operation)| is_opcode(operation.split_whitespace().next().unwrap_or_default()))
        || code.split(" %").skip(1).any(|rest| rest.starts_with(char::is_alphanumeric))
        || code.starts_with("p_")
        || MARKS.iter().any(|mark| code.contains(mark))
        || ranges(code).any(is_dashed)
}

/// Whether a wait's counts are spelt more freely than ACO's `vmcnt(0) lgkmcnt(1)`.
fn has_free_counts(code: &str) -> bool {
    // A remark may have parentheses of its own.
    let code = code.split(['<', '←', '⬅', '!']).next().unwrap_or(code).up_to(" -- ");
    let is_free = |(before, after): (&str, &str)| {
        let Some((count, rest)) = after.cut(")") else { return true };
        let is_number = count.bytes().all(|byte| byte.is_ascii_digit());
        before.ends_with([' ', '\t'])
            || before.ends_with("_sat")
            || !is_number
            || rest.starts_with(|c: char| !c.is_whitespace())
    };
    let pieces = || code.split('(');
    pieces().zip(pieces().skip(1)).any(is_free)
}

/// ACO puts results before an `=`, and numbers after `imm:`.
fn is_only_assembly(code: &str) -> bool {
    const DIRECTIVES: &str =
        ".amdgcn_target .amdhsa_kernel .long .set .rept .type .globl .section .subsection .pushsection";
    let mut words =
        code.rsplit("*/").next().unwrap_or_default().split_whitespace().skip_while(|word| word.ends_with(':'));
    let (Some(word), Some(first)) = (words.next(), words.next()) else { return false };
    let contains = |text: &str, marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    match word.cut("_") {
        _ if DIRECTIVES.split(' ').any(|name| name == word) => true,
        None => matches!(word, "exp" | "export") && code.contains(',') && !is_register(first),
        Some(("s", name)) if contains(name, &["wait", "delay_alu", "sendmsg"]) => {
            first.starts_with(|c: char| c.is_ascii_digit())
                || contains(code, &["&", ", 0x", "null,", " depctr_", "instid", "msg_"])
                || name.starts_with("wait") && has_free_counts(code)
        }
        Some(("s" | "v", _)) => true,
        Some((_, name)) => {
            let is_spelt_so = contains(name, &["load", "read", "store_b"]) && !name.holds("store_byte");
            let has_range = ranges(code).any(|range| range.contains(':'));
            has_family(word) && (is_spelt_so || has_range || words.any(|word| word.trim_end_matches(',') == "off"))
        }
    }
}
