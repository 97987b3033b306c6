//! Finds the shaders that a log has more than once. A program compiles a shader again for each pipeline that uses it.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::document::Document;
use super::options::Options;

/// It differs between the pipelines that share a shader, and no pass reads it.
const PIPELINE_HASH: &str = "Driver pipeline hash";

impl Document {
    /// An earlier shader that has the same text and the same options, and so gives the same results.
    #[doc(hidden)]
    #[inline(never)]
    pub fn original_of(&self, shader: usize, options: &Options) -> Option<usize> {
        let original = *self.originals.get_or_init(|| self.find_originals()).get(shader)?;
        (original != shader && self.options_of(shader, options) == self.options_of(original, options))
            .then_some(original)
    }

    fn find_originals(&self) -> Vec<usize> {
        let mut firsts = FxHashMap::default();
        let original = |shader| {
            let mut hasher = FxHasher::default();
            self.text_of(shader)?.for_each(|line| line.hash(&mut hasher));
            let first = *firsts.entry(hasher.finish()).or_insert(shader);
            (first != shader && self.text_of(first)?.eq(self.text_of(shader)?)).then_some(first)
        };
        (0..self.shader_count()).map(original).enumerate().map(|(own, first)| first.unwrap_or(own)).collect()
    }

    /// All that is read for a shader of a driver's log. What other code means depends on the text around it.
    fn text_of(&self, shader: usize) -> Option<impl Iterator<Item = &str>> {
        let (paste, entry) = self.entry(shader).ok()?;
        let stands_alone = entry.is_drivers() && entry.function.is_none() && paste.version.is_none();
        let parts = [entry.header.clone(), Some(entry.lines()), entry.statistics.clone()].into_iter().flatten();
        let lines = parts.flat_map(|part| paste.lines(part)).map(|line| line.text);
        let stage = entry.stage_line.map(|line| paste.line(line).text);
        let all =
            entry.name.as_deref().into_iter().chain(stage).chain(lines).filter(|line| !line.starts_with(PIPELINE_HASH));
        (stands_alone && paste.diagnostics_near(entry.lines()).is_empty()).then_some(all)
    }
}
