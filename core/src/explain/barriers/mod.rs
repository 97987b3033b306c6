//! Words for the barrier view: what each access or barrier of a block is, what it may not cross, and what it has crossed.

mod crossings;
mod focus;
mod picture;
mod rows;

pub use picture::Picture;
pub use rows::column_name;
