//! Words for how well a load's latency is hidden.

use super::count;
use crate::compilers::aco::hiding::Hiding;
use crate::view::Prose;

/// The counts are of real instructions between the load and its first use.
pub fn distance(before: u32, after: u32) -> Prose {
    let change = if before == after {
        "the same as before scheduling".into()
    } else {
        format!("against {before} before scheduling")
    };
    format!("After the pre-RA scheduler its first use is {} away, {change}.", count(after, "instruction")).into()
}

pub fn cycles(Hiding { hidden, exposed, beyond_block }: Hiding) -> Prose {
    let total = hidden + exposed + beyond_block;
    let mut sentence = format!(
        "In the finished code, other work hides {hidden} of its {} ({}%), and the wave waits on memory for {exposed} \
            of them.",
        count(total, "cycle"),
        hidden * 100 / total.max(1)
    );
    if beyond_block > 0 {
        sentence += &format!(" The other {beyond_block} are still to go when the block ends.");
    }
    (sentence + " These are ACO's estimates, for one wave alone.").into()
}
