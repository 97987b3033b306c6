//! Sets of 32-bit values, as a few ranges.

use crate::sorting::Arrange;

/// A set with more ranges is widened, which can only keep a path alive.
const MOST_RANGES: usize = 4;
const SIGN: u32 = 1 << 31;

/// Unsigned ranges in rising order, both ends included, with a gap between each two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Values(Vec<(u32, u32)>);

impl Values {
    pub fn only(value: u32) -> Self {
        Self(vec![(value, value)])
    }

    /// The values that lie below `bound`, at it and above it, as far as each is `wanted`.
    pub fn around(bound: u32, wanted: [bool; 3], is_signed: bool) -> Self {
        // Adding the sign bit turns the signed order into the unsigned one.
        let bias = if is_signed { SIGN } else { 0 };
        let bound = bound.wrapping_add(bias);
        let below = bound.checked_sub(1).map(|last| (0, last));
        let above = bound.checked_add(1).map(|first| (first, u32::MAX));
        let parts = [below, Some((bound, bound)), above].into_iter().zip(wanted);
        Self(parts.filter_map(|(range, is_wanted)| range.filter(|_| is_wanted)).collect()).shifted(bias)
    }

    fn of(mut ranges: Vec<(u32, u32)>) -> Self {
        ranges.arrange();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
            touches
        });
        while ranges.len() > MOST_RANGES {
            let nearest = (1..ranges.len()).min_by_key(|&at| ranges[at].0 - ranges[at - 1].1).unwrap_or(1);
            ranges[nearest - 1].1 = ranges.remove(nearest).1;
        }
        Self(ranges)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_everything(&self) -> bool {
        self.0 == [(0, u32::MAX)]
    }

    pub fn contains(&self, value: u32) -> bool {
        self.0.iter().any(|&(first, last)| first <= value && value <= last)
    }

    /// Each value plus `amount`, with wrap-around.
    pub fn shifted(&self, amount: u32) -> Self {
        let mut ranges = Vec::new();
        for &(first, last) in &self.0 {
            match (first.wrapping_add(amount), last.wrapping_add(amount)) {
                (first, last) if first <= last => ranges.push((first, last)),
                (first, last) => ranges.extend([(first, u32::MAX), (0, last)]),
            }
        }
        Self::of(ranges)
    }

    pub fn or(&self, other: &Self) -> Self {
        Self::of([&self.0[..], &other.0].concat())
    }

    pub fn and(&self, other: &Self) -> Self {
        let shared = self.0.iter().flat_map(|a| other.0.iter().map(|b| (a.0.max(b.0), a.1.min(b.1))));
        Self::of(shared.filter(|(first, last)| first <= last).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EDGES: [u32; 9] = [0, 1, 2, 7, SIGN - 1, SIGN, SIGN + 1, u32::MAX - 1, u32::MAX];

    #[test]
    fn a_comparison_and_a_shift_keep_exactly_the_right_values() {
        for (bound, value, amount) in
            EDGES.iter().flat_map(|&a| EDGES.iter().flat_map(move |&b| EDGES.map(|c| (a, b, c))))
        {
            let holds = |wanted, is_signed| {
                Values::around(bound, wanted, is_signed).shifted(amount).contains(value.wrapping_add(amount))
            };
            assert_eq!(holds([true, false, false], false), value < bound);
            assert_eq!(holds([false, true, true], true), value as i32 >= bound as i32);
            assert_eq!(holds([true, false, true], true), value != bound);
        }
    }

    #[test]
    fn a_fifth_range_closes_the_narrowest_gap() {
        let all = [0, 10, 13, 30, 50].map(Values::only).iter().fold(Values(Vec::new()), |all, one| all.or(one));
        assert_eq!(all, Values(vec![(0, 0), (10, 13), (30, 30), (50, 50)]));
    }
}
