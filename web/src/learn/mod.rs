//! The course: its list of lessons, and the open lesson's panel beside the workbench.

mod course;
mod list;
mod panel;
mod progress;
mod tasks;

pub use course::NthFiring;
pub use list::LessonsButton;
pub use panel::Classroom;
pub use tasks::Judge;
