//! Compares two texts. Nothing ties an instruction of one to an instruction of the other, so both the pairs of shaders
//! and the pairs of instructions are found from what the code does.

mod diff;
mod gaps;
mod items;
mod likeness;
mod lineup;
mod matching;
mod pairing;
