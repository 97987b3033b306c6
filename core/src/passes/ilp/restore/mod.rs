//! Puts back into a listing what the scheduler saw and later passes used up.
//!
//! The "After RA" dump still has it, among code that has since been lowered and paired. Memory accesses, `s_barrier`s
//! and discards keep their order through all that, so they are *landmarks* that pair off between the dump and the
//! listing. What was lost goes into the same gap between landmarks, where the arithmetic in the gap votes on its place.

mod barriers;
mod landmarks;
mod marks;
mod sinking;
mod votes;

pub use self::barriers::{Restored, restore_barriers};
pub(super) use self::landmarks::is_hardware_barrier;
pub use self::marks::{count_marked, count_switched, restore_marks};
