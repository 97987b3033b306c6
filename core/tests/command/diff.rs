//! `diff`, and the schedulers' constants as switches.
