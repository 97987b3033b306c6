//! The results of two runs of one shader, side by side.

use std::sync::Arc;

use super::listing::side_by_side;
use crate::engine::run::Session;
use crate::pass::Pass;
use crate::view::{Around, Contrast, Difference};

impl Session {
    /// The results of the pass `from` in both runs, around a row or else around their first difference.
    #[doc(hidden)]
    pub fn contrast(&self, after: &Self, from: Option<Pass>, row: Option<u32>) -> Option<Contrast> {
        let mut kept = self.contrasted.borrow_mut();
        if !kept.as_ref().is_some_and(|kept| kept.from == from && Arc::ptr_eq(&kept.with, &after.identity)) {
            *kept = self.contrasted(after, from);
        }
        let kept = kept.as_ref()?;
        let (ours, theirs) = (&self.stage(kept.pass)?.output, &after.stage(kept.pass)?.output);
        let first_difference = || kept.alignment.pairs.iter().position(|pair| pair.difference != Difference::Same);
        let around = Around::Row(row.unwrap_or_else(|| first_difference().unwrap_or(0) as u32));
        Some(Contrast {
            pass: kept.pass,
            change: kept.change.clone(),
            programs: side_by_side(ours, theirs, &kept.alignment, None, None, around),
            differing: kept.differing.clone(),
            first_difference: kept.fork.clone(),
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::{Document, Options};
    use crate::pass::Pass;

    #[test]
    fn a_contrast_is_kept_only_for_the_same_session_and_pass() {
        let document = Document::read("; gpu: navi31\nv_mov_b32 v0, 0\nv_mov_b32 v1, 0\ns_endpgm").unwrap();
        let run = |forced| {
            let mut options = Options::default();
            options.set("force-waitdeps", forced).unwrap();
            document.run(0, &[Pass::Waits, Pass::Hazards], &options).unwrap()
        };
        let before = run("off");
        let (same, forced) = (run("off"), run("on"));
        for (after, pass) in [(&same, Pass::Hazards), (&forced, Pass::Hazards), (&forced, Pass::Waits)] {
            for row in [None, Some(2)] {
                assert_eq!(before.contrast(after, Some(pass), row), run("off").contrast(after, Some(pass), row));
            }
        }
        assert_ne!(
            before.contrast(&same, Some(Pass::Hazards), None),
            before.contrast(&forced, Some(Pass::Hazards), None)
        );
    }
}
