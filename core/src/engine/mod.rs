//! The one door for the page and the command: text and options in; stages, traces and views out.

mod alignment;
mod catalogue;
mod check;
mod comparison;
mod document;
mod export;
mod facts;
mod graph;
mod identity;
mod listing;
mod llc;
mod narrative;
mod options;
mod overview;
mod pipeline;
mod prepare;
mod search;
mod session;
mod settings;
mod stage;
mod statistics;
mod story;
mod subject;
mod timeline;
mod trial;
mod unschedule;
mod verdict;

pub use catalogue::catalogue;
pub use document::Document;
pub use export::JSON_VERSION;
pub use options::Options;
pub use pipeline::Plan;
pub use session::Session;
pub use settings::settings;
