//! Tells assembly from ACO's text, for code that has no heading.

use super::Line;

/// So many lines that take a side settle it.
const ENOUGH: u32 = 200;

/// Lines that read the same in both, such as `s_endpgm`, count for neither. ACO's text wins a draw.
pub fn is_assembly<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let (mut aco, mut assembly) = (0, 0);
    for line in lines {
        let code = line.text.split([';', '#']).next().unwrap_or_default();
        let code = code.split("//").next().unwrap_or_default().trim_end();
        if is_only_aco(code) {
            aco += 1;
        } else if is_only_assembly(&code.to_ascii_lowercase()) {
            assembly += 1;
        }
        if aco + assembly == ENOUGH {
            break;
        }
    }
    assembly > aco
}

fn is_only_aco(code: &str) -> bool {
    const MARKS: [&str; 8] = [" clk)", "/* logical", " imm:", " block:BB", ": undef", " storage:", "%0:", "ACO shader"];
    let is_opcode =
        |word: &str| word.split_once('_').is_some_and(|(family, _)| FAMILIES.contains(&family) || family == "p");
    let defines = code.split_once('=').is_some_and(|(_, operation)| is_opcode(operation.trim_start()));
    let is_range = |rest: &str| {
        rest.split_once(']')
            .and_then(|(range, _)| range.split_once('-'))
            .is_some_and(|(first, _)| first.parse::<u32>().is_ok())
    };
    let names_temp = code.split(" %").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    defines
        || names_temp
        || code.starts_with("p_")
        || MARKS.iter().any(|mark| code.contains(mark))
        || code.split("s[").skip(1).any(is_range)
}

const FAMILIES: [&str; 10] = ["v", "s", "ds", "lds", "buffer", "tbuffer", "image", "flat", "global", "scratch"];

/// ACO puts results before an `=`, and numbers after `imm:`.
fn is_only_assembly(code: &str) -> bool {
    let code = code.rsplit("*/").next().unwrap_or_default().trim_start();
    let (word, rest) = code.split_once(' ').map_or((code, ""), |(word, rest)| (word, rest.trim_start()));
    let (word, rest) = if word.ends_with(':') { rest.split_once(' ').unwrap_or((rest, "")) } else { (word, rest) };
    let has_range = rest.split('[').skip(1).any(|rest| rest.split(']').next().is_some_and(|range| range.contains(':')));
    match word.split_once('_') {
        _ if [".amdgcn_target", ".set", ".rept"].contains(&word) => true,
        _ if rest.is_empty() => false,
        None => matches!(word, "exp" | "export") && rest.contains(',') && !rest.starts_with('v'),
        Some(("v", _)) => true,
        Some((
            "s",
            "waitcnt"
            | "waitcnt_depctr"
            | "delay_alu"
            | "wait_loadcnt_dscnt"
            | "wait_storecnt_dscnt"
            | "wait_event"
            | "sendmsg",
        )) => {
            rest.starts_with(|c: char| c.is_ascii_digit())
                || ["&", "depctr_", "instid", "msg_"].iter().any(|mark| rest.contains(mark))
        }
        Some(("s", _)) => true,
        Some((family, name)) => {
            FAMILIES.contains(&family)
                && (has_range
                    || ["load", "read", "_b64", "_b128"].iter().any(|part| name.contains(part))
                    || rest.contains("off,")
                    || rest.ends_with("off")
                    || name.starts_with("store_b"))
        }
    }
}
