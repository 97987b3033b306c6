//! The two pictures that are graphs: a block's dependencies, and a pass's own diagram. The engine lays both out.

mod axis;
mod camera;
mod canvas;
mod dependencies;
mod diagram;
mod edges;
mod gestures;
mod lighting;
mod modes;
mod nodes;
mod pane;
mod resizing;
mod save;

pub use dependencies::{DependencyGraph, GraphOf};
pub use diagram::{DiagramAt, PassDiagram};

use crate::engine::Answerer;

pub const QUESTIONS: &[Answerer] = &[Answerer::of::<GraphOf>(), Answerer::of::<DiagramAt>()];
