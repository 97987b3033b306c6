//! The Overview. `row` is cheap, since a log has hundreds; the rest is for the one shader that the user looks at.

mod causes;
mod findings;
mod obstacles;
mod peak;
mod residence;
mod row;
mod time_map;
mod timed;
