//! Runs the instruction schedulers and hazard passes of AMD GPU compilers, and explains each decision.
//!
//! It models Mesa's ACO and LLVM's SI block scheduler, and reads RADV logs, ACO IR, AMDGPU assembly and MIR. Read a
//! text into a [`Document`], and run passes on one of its shaders to get a [`Session`]:
//!
//! ```
//! use wavelens::{Document, Options, Pass};
//!
//! let document = Document::read("v_rcp_f32 v1, v0\nv_mul_f32 v2, v1, v3\ns_endpgm\n")?;
//! let mut options = Options::default();
//! options.set("gpu", "navi31")?;
//!
//! let session = document.run(0, &[Pass::Hazards], &options)?;
//! assert!(session.output().contains("s_waitcnt_depctr"));
//!
//! let mut trace = Vec::new();
//! session.write_trace(&mut trace)?;
//! assert!(String::from_utf8(trace)?.contains("[valu-trans-use]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The items documented here are the library's whole interface. Turn off the default feature `cli` to leave out the
//! command's dependencies.

mod analysis;
mod check;
mod compilers;
mod effort;
mod engine;
mod error;
mod explain;
mod ir;
mod layout;
mod pass;
mod passes;
mod plural;
mod recovery;
mod rules;
mod sorting;
mod target;
#[cfg(test)]
mod testing;
mod text;
mod trace;

#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod saved;
#[doc(hidden)]
pub mod view;

#[doc(hidden)]
pub use engine::{Baseline, JSON_VERSION, Plan, catalogue, catalogue_with, decode, encoded};
pub use engine::{Document, Options, Session};
pub use error::Error;
#[doc(hidden)]
pub use explain::settings::settings;
#[doc(hidden)]
pub use layout::layout;
#[doc(hidden)]
pub use limits::BYTES as MAX_BYTES;
pub use pass::Pass;
#[doc(hidden)]
pub use plural::{count, percent, thousands};
#[doc(hidden)]
pub use sorting::Arrange;
#[doc(hidden)]
pub use text::asm::{Files, fold};
pub use text::{Diagnostic, Severity};
