//! The LLVM IR at the top of a MIR file. It is read once, however many functions follow it.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::target::{Gpu, WaveSize};
use crate::text::{Line, Paste, Stated};

#[derive(Debug, Default)]
pub struct Module {
    /// Indices of lines.
    pub lines: Range<usize>,
    /// As it is printed again.
    pub(super) text: Arc<str>,
    pub gpu: Option<Stated<&'static Gpu>>,
    pub wave: Option<Stated<WaveSize>>,
    /// By a function's name, the index of its `define` line.
    definitions: FxHashMap<String, usize>,
}

impl Module {
    pub(super) fn read(paste: &Paste, lines: Range<usize>) -> Self {
        let all = paste.lines(lines.clone());
        let text = indented(all.clone()).map(|line| line + "\n").chain(["...\n".to_owned()]).collect::<String>().into();
        let mut module = Self { lines: lines.clone(), text, ..Self::default() };
        for (index, line) in lines.zip(all) {
            module.gpu = module.gpu.or_else(|| Some(Stated { value: target_cpu(&line)?, line: line.number }));
            module.wave = module.wave.or_else(|| Some(Stated { value: wave_size(&line)?, line: line.number }));
            if let Some((name, _)) = definition(line.text) {
                module.definitions.entry(name.into()).or_insert(index);
            }
        }
        module
    }

    /// Its lines from the function's `define` on.
    pub(super) fn lines_from(&self, name: &str) -> Range<usize> {
        self.definitions.get(name).map_or(0..0, |&start| start..self.lines.end)
    }
}

/// The name on a `define` line, and the rest from its first argument on.
pub(super) fn definition(line: &str) -> Option<(&str, &str)> {
    let (_, rest) = line.strip_prefix("define ")?.split_once('@')?;
    rest.strip_prefix('"').map_or(rest.split_once('('), |quoted| quoted.split_once("\"("))
}

/// From an `attributes` line.
fn target_cpu(line: &Line) -> Option<&'static Gpu> {
    Gpu::named(line.text.split_once("\"target-cpu\"=\"")?.1.split('"').next()?)
}

fn wave_size(line: &Line) -> Option<WaveSize> {
    let sizes = [("+wavefrontsize32", WaveSize::Wave32), ("+wavefrontsize64", WaveSize::Wave64)];
    sizes.into_iter().find(|(feature, _)| line.text.contains(feature)).map(|(_, size)| size)
}

/// YAML needs its indentation back.
pub(super) fn indented<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> impl Iterator<Item = String> {
    let margin = lines.clone().filter(|line| !line.text.is_empty()).map(|line| line.offset).min().unwrap_or(0);
    lines
        .map(move |line| " ".repeat(if line.text.is_empty() { 0 } else { (line.offset - margin) as usize }) + line.text)
}
