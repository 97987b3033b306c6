//! The phrases that the steps of `waits` share.

use crate::analysis::memory_events::MemoryEvent;
use crate::explain::{Scene, code, prose, rule_link};
use crate::ir::{BlockId, Counter};
use crate::rules::WaitRule;
use crate::target::{Generation, HardwareStage};
use crate::trace::waits::Held;
use crate::view::{Prose, Span};

/// The end of a sentence that cites `rule`.
pub fn citing(rule: WaitRule) -> Prose {
    prose![" (", rule_link(rule.rule()), ")."]
}

pub fn block_name(scene: &Scene, block: BlockId) -> Span {
    code(scene.program[block].name())
}

/// `vmcnt(2)`.
pub fn count_code(counter: Counter, count: u8, scene: &Scene) -> Span {
    code(format_args!("{}({count})", counter.name(scene.target.generation())))
}

pub fn held(held: Held) -> Prose {
    match held {
        Held::Register(reg) => code(reg).into(),
        Held::Storage(class) | Held::Observation(class) | Held::Debt(_, class) => prose![code(class), " memory"],
    }
}

pub fn kind_name(event: MemoryEvent, scene: &Scene) -> &'static str {
    let (generation, paths) = (scene.target.generation(), scene.model.load_paths);
    match event {
        MemoryEvent::Smem => "scalar memory access",
        MemoryEvent::Message => "message",
        MemoryEvent::MessageReturn => "message with an answer",
        MemoryEvent::Lds => "LDS access",
        MemoryEvent::Gds | MemoryEvent::GdsRead => "GDS access",
        MemoryEvent::LdsDirect => "direct LDS load",
        MemoryEvent::ExportColour => "colour export",
        MemoryEvent::ExportPosition => "position export",
        MemoryEvent::ExportPrimitive if scene.target.stage.hardware == HardwareStage::Pixel => "dual-source export",
        MemoryEvent::ExportPrimitive => "primitive export",
        MemoryEvent::ExportOther if paths.has_finer_events => "parameter export",
        MemoryEvent::ExportOther => "parameter or primitive export",
        MemoryEvent::Flat => "flat access",
        MemoryEvent::Store => "vector store",
        MemoryEvent::Sample => "sampler load",
        MemoryEvent::Bvh => "ray-tracing (BVH) load",
        MemoryEvent::Vmem if generation < Generation::Gfx10 => "vector memory access",
        MemoryEvent::Vmem => "vector load",
        MemoryEvent::AsyncLoad | MemoryEvent::TensorLoad => "copy into LDS",
        MemoryEvent::AsyncStore | MemoryEvent::TensorStore => "copy from LDS",
    }
}
