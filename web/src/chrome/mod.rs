//! What surrounds every view: the header, the pipeline's tabs, notices and dialogs.

mod breadcrumb;
mod dialogs;
mod gallery;
mod header;
mod intake;
mod notices;
mod pipeline;
mod settings;
mod theme;
mod welcome;

pub use dialogs::KeysDialog;
pub use header::Header;
pub use intake::use_paste_and_drop;
pub use notices::{Notices, Refusal};
pub use pipeline::PipelineTabs;
pub use settings::{ResetOptions, TargetForm};
pub use welcome::{Tour, Welcome};
