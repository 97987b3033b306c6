//! `run`, `trace` and `rules`.

use crate::harness::{data, wavelens};

const LOG: &str = "tiny-interlock.navi31.w64.log";

#[test]
fn lists_the_other_shaders_of_a_log() {
    let outcome = wavelens("run -", data(LOG));
    assert_eq!(outcome.status, 0);
    assert!(outcome.stdout.contains("PIXEL_SHADER"));
    assert!(outcome.stderr.contains("(vertex, line "), "{}", outcome.stderr);
}
