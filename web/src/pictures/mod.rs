//! The pictures of the middle pane. Each takes what it needs from the contexts, and asks its own question.

pub mod barriers;
pub mod graph;
pub mod pressure;
pub mod statistics;
pub mod timeline;
pub mod window;

use yew::prelude::*;

use crate::state::{Bench, State};

pub struct Picture {
    /// Links and examples hold it, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    pub is_offered: fn(&Bench) -> bool,
    pub draw: fn() -> Html,
}

/// In the order of their tabs. The first two are both a pass's own picture, and no step has both.
const PICTURES: &[Picture] = &[
    Picture {
        id: "diagram",
        title: "Diagram",
        is_offered: |bench| bench.evidence().is_some_and(|evidence| evidence.diagram.is_some()),
        draw: || html! { <graph::PassDiagram /> },
    },
    Picture {
        id: "diagram",
        title: "Window",
        is_offered: |bench| bench.evidence().is_some_and(|evidence| evidence.window.is_some()),
        draw: || html! { <window::WindowPicture /> },
    },
    Picture {
        id: "graph",
        title: "Dependency graph",
        is_offered: |_| true,
        draw: || html! { <graph::DependencyGraph /> },
    },
    Picture {
        id: "barriers",
        title: "Barriers",
        is_offered: |_| true,
        draw: || html! { <barriers::BarrierPicture /> },
    },
    timeline::PICTURE,
    Picture {
        id: "pressure",
        title: "Pressure",
        is_offered: |bench| bench.frame.as_ref().is_some_and(|frame| frame.listing.pressure_scale > 0),
        draw: || html! { <pressure::PressurePicture /> },
    },
    statistics::PICTURE,
];

/// The pictures on offer, and the one to show.
pub fn choose(state: &State, bench: &Bench) -> (Vec<&'static Picture>, Option<&'static Picture>) {
    let offered: Vec<_> = PICTURES.iter().filter(|picture| (picture.is_offered)(bench)).collect();
    let chosen = offered.iter().find(|picture| Some(picture.id) == state.work.picture.as_deref());
    let shown = chosen.or(offered.first()).copied();
    (offered, shown)
}
