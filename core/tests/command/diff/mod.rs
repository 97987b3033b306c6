//! `diff`, and the schedulers' constants as switches.

mod constants;
mod listings;
mod pairing;
mod texts;
