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
    use crate::view::Contrast;

    fn matrix_contrast(text: &str, key: &str, values: [&str; 2]) -> Contrast {
        let document = Document::read(text).unwrap();
        let [before, after] = values.map(|value| {
            let mut options = Options::default();
            options.set(key, value).unwrap();
            document.run(0, &[Pass::Waits, Pass::Hazards, Pass::Delays], &options).unwrap()
        });
        before.contrast(&after, None, None).unwrap()
    }

    const MATRIX: &str = "; gpu: gfx942\nv_mfma_f32_16x16x16_f16 v[0:3], v[6:7], v[4:5], 0\ns_nop 6\n\
        v_mov_b32 v8, v2\ns_endpgm";

    #[test]
    fn a_gpu_that_lacks_the_instructions_is_a_what_if_and_no_note_is_given_twice() {
        let notes = |gpus| matrix_contrast(MATRIX, "gpu", gpus).change.notes;
        let warns = |gpus| notes(gpus).iter().any(|note| note.starts_with("This is a what-if: navi31 lacks"));
        assert!(warns(["gfx942", "navi31"]) && warns(["navi31", "gfx942"]));
        assert!(!notes(["gfx942", "gfx950"]).concat().contains("what-if"));
        let notes = matrix_contrast(&format!("; compiler: llvm\n{MATRIX}"), "gpu", ["gfx942", "navi31"]).change.notes;
        let borrowed: Vec<_> = notes.iter().filter_map(|note| Some(note.split_once(" is ACO's, from")?.0)).collect();
        assert_eq!(borrowed, ["The pass “Waits”", "The pass “Delays and clauses”"]);
    }

    #[test]
    fn llvm_against_mesa_shows_the_final_code_if_it_is_the_same_and_else_the_hazards() {
        let same = matrix_contrast(MATRIX, "compiler", ["llvm", "mesa-26.2"]);
        assert_eq!((same.pass, same.change.instructions_changed, same.first_difference), (Pass::Delays, 0, None));
        let short = matrix_contrast(&MATRIX.replace("s_nop 6", "s_nop 2"), "compiler", ["llvm", "mesa-26.2"]);
        assert_eq!((short.pass, short.first_difference.map(|fork| fork.pass)), (Pass::Hazards, Some(Pass::Hazards)));
    }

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
