//! What a text calls a shader, and the hash by which it can be found in another log.

use super::Entry;
use crate::target::{SoftwareStages, Stage};
use crate::text::{Line, Paste, aco};

/// What identifies a shader stands at the top of its NIR, or of its first dump.
const SEARCHED_LINES: usize = 12;
const NIR_START: &str = "shader: MESA_SHADER_";

pub struct Identity {
    pub name: Option<String>,
    /// The first 64 bits of its source's hash. Those of merged stages are joined by `+`.
    pub source_hash: Option<String>,
    /// The `Hash:` of its statistics, which is of the machine code.
    pub code_hash: Option<String>,
    pub stage: Option<&'static str>,
}

impl Entry {
    pub fn identity(&self, paste: &Paste) -> Identity {
        let stage = self.stage_line.and_then(|line| aco::stage(paste.line(line).text));
        let stage = stage.or(self.named_stage.map(|stage| stage.value));
        let header = self.header.clone().unwrap_or_default();
        // Only a merged shader, or one of an unknown stage, can have a second NIR.
        let is_single = stage.is_some_and(|stage| stage.software.bits().count_ones() == 1);
        let starts = header.clone().take(if is_single { 1 } else { usize::MAX });
        let (mut names, mut hashes) = (Vec::new(), Vec::new());
        for start in starts.filter(|&start| paste.line(start).text.starts_with(NIR_START)) {
            let top = paste.lines(start..header.end).take(SEARCHED_LINES);
            let stated = |key: &str| top.clone().find_map(|line| telling(line.text.strip_prefix(key)?));
            names.extend(stated("label:").or_else(|| stated("name:")));
            hashes.extend(top.clone().find_map(source_hash));
        }
        let is_stage_name = self.function.is_none() && self.name.as_ref().is_some_and(|name| name.contains("Shader"));
        let is_kernel = self.function.as_ref().is_some_and(|source| source.function().kernel().is_some());
        let given = self.name.clone().filter(|_| !is_stage_name && (self.function.is_some() || names.is_empty()));
        let mut statistics = paste.lines(self.statistics.clone().unwrap_or_default());
        Identity {
            name: given.or_else(|| joined(&names, " + ")).or_else(|| self.source_file(paste)),
            source_hash: joined(&hashes, "+"),
            code_hash: statistics.find_map(|line| Some(line.number_after::<u32>("Hash:")?.to_string())),
            stage: stage.or(is_kernel.then_some(Stage::COMPUTE)).map(short_name),
        }
    }

    /// Where its debug information says that the code starts.
    fn source_file(&self, paste: &Paste) -> Option<String> {
        let mut top = paste.lines(self.sections.first()?.lines.clone()).take(4 * SEARCHED_LINES);
        top.find_map(|line| telling(aco::position(line.text)?.0)).map(Into::into)
    }
}

fn joined(parts: &[impl AsRef<str>], between: &str) -> Option<String> {
    parts.iter().map(|part| part.as_ref().to_string()).reduce(|all, part| all + between + &part)
}

fn telling(name: &str) -> Option<&str> {
    Some(name.trim()).filter(|name| !matches!(*name, "" | "main" | "(null)"))
}

/// `source_blake3: {0xe7728adb, 0x853ab66f, …}`, or `source_sha1`. A driver that does not work it out prints zeros.
fn source_hash(line: Line) -> Option<String> {
    let words = line.text.strip_prefix("source_blake3: {").or(line.text.strip_prefix("source_sha1: {"))?;
    let mut words = words.split(", ").map(|word| u32::from_str_radix(word.strip_prefix("0x")?, 16).ok());
    let (first, second) = (words.next()??, words.next()??);
    (first | second != 0).then(|| format!("{first:08x}{second:08x}"))
}

/// Merged stages go by the later one, as in the driver's statistics.
fn short_name(stage: Stage) -> &'static str {
    const NAMES: [(SoftwareStages, &str); 8] = [
        (SoftwareStages::GS, "geometry"),
        (SoftwareStages::TCS, "tess-control"),
        (SoftwareStages::TES, "tess-eval"),
        (SoftwareStages::VS, "vertex"),
        (SoftwareStages::FS, "pixel"),
        (SoftwareStages::TS, "task"),
        (SoftwareStages::MS, "mesh"),
        (SoftwareStages::RT, "ray-tracing"),
    ];
    NAMES.iter().find(|(software, _)| stage.software.contains(*software)).map_or("compute", |&(_, name)| name)
}
