//! One shader of a text on its own, its name, and its source lines.
