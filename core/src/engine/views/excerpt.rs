//! One shader of a text, as a text of its own.
