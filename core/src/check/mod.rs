//! Checkers of pasted code and of the results of passes. They share no walk and no bookkeeping with the passes.
pub mod code;
