//! Relates a session's programs to each other, to the compiler's dumps, and to those of another session.

mod agreement;
mod comparison;
mod estimate;
mod fork;
mod identity;
mod measures;
mod own_values;
mod texts;
