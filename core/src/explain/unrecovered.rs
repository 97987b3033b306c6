//! Words for a block that a scheduler passes over, since the order that it started from is not known.

use super::scene::Scene;
use super::words::{code, prose};
use crate::view::{Evidence, Headline, Role};

pub(super) fn headline(scene: &Scene) -> Headline {
    let sentence = prose![
        "No order was found from which this pass gives ",
        code(scene.program[scene.block].name()),
        " as the listing has it. The block stays as it is listed, and its decisions are not shown."
    ];
    Headline { badge: "Order not recovered".into(), sentence }
}

pub(super) fn evidence(scene: &Scene) -> Evidence {
    let detail = "That happens where a copy of many registers was split into moves in an order that the dump does \
        not show, where the listing has \
        something that no pass explains, or where the GPU or the release is not the one that wrote the log. A switch of this \
        pass does not act on such a block.";
    let mut evidence = Evidence { detail: detail.into(), ..Evidence::default() };
    scene.program[scene.block]
        .instrs
        .iter()
        .take(1)
        .for_each(|&first| evidence.mark(first, Role::Context, "as listed"));
    evidence
}
