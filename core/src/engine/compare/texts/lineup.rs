//! Two programs row by row, and the first place where they part.

use super::matching;
use crate::view::{Difference, ItemKind, OutlineItem, Parting, PartingKind, Quoted};

pub struct Lineup<'a> {
    sides: [&'a [OutlineItem]; 2],
    twins: [Vec<Option<usize>>; 2],
    /// For each item of a side, the row that it is on.
    rows_of: [Vec<u32>; 2],
    pub rows: Vec<([Option<usize>; 2], Difference)>,
}

impl<'a> Lineup<'a> {
    pub fn of(sides: [&'a [OutlineItem]; 2]) -> Self {
        let matching::Matches { steady, twins } = matching::of(sides);
        let (mut rows, mut next) = (Vec::new(), [0, 0]);
        for (left, right) in steady.into_iter().chain([(sides[0].len(), sides[1].len())]) {
            let apart = |twin: Option<usize>| if twin.is_some() { Difference::Moved } else { Difference::Alone };
            rows.extend((next[0]..left).map(|place| ([Some(place), None], apart(twins[0][place]))));
            rows.extend((next[1]..right).map(|place| ([None, Some(place)], apart(twins[1][place]))));
            if let Some((ours, theirs)) = sides[0].get(left).zip(sides[1].get(right)) {
                let difference = if ours.exact == theirs.exact { Difference::Same } else { Difference::Rewritten };
                rows.push(([Some(left), Some(right)], difference));
            }
            next = [left + 1, right + 1];
        }
        let rows_of = [0, 1].map(|side| {
            rows.iter().zip(0..).filter(|((places, _), _)| places[side].is_some()).map(|(_, row)| row).collect()
        });
        Self { sides, twins, rows_of, rows }
    }

    /// The instructions that moved, came, went or were rewritten. One that moved has two rows, and counts once.
    pub fn changed(&self) -> u32 {
        let counts = |&(places, difference): &([Option<usize>; 2], Difference)| match difference {
            Difference::Same => false,
            Difference::Moved => places[1].is_some(),
            _ => self.kind(places) != ItemKind::Label,
        };
        self.rows.iter().filter(|row| counts(row)).count() as u32
    }

    /// Each moved instruction's row on the left, and on the right.
    pub fn moves(&self) -> Vec<(u32, u32)> {
        let rows = self.twins[0].iter().zip(&self.rows_of[0]);
        rows.filter_map(|(twin, &row)| Some((row, self.rows_of[1][(*twin)?]))).filter(|(from, to)| from != to).collect()
    }

    pub fn parting(&self) -> Option<Parting> {
        let first_changed = |kind: ItemKind| {
            let mut rows = self.rows.iter();
            Some(rows.find(|&&(places, difference)| difference != Difference::Same && self.kind(places) == kind)?.0)
        };
        let (kind, places) = (self.first_out_of_order().map(|places| (PartingKind::Order, places)))
            .or_else(|| Some((PartingKind::Operands, first_changed(ItemKind::Work)?)))
            .or_else(|| Some((PartingKind::Waits, first_changed(ItemKind::Filler)?)))?;
        let row = [0, 1].into_iter().filter_map(|side| Some(self.rows_of[side][places[side]?])).min()?;
        let quote = |side: usize| {
            let item = &self.sides[side][places[side]?];
            Some(Quoted { line: item.line, text: item.text.clone() })
        };
        Some(Parting { kind, row, sides: [0, 1].map(quote) })
    }

    /// Walks down both programs in step, past labels and waits, until they have different instructions.
    fn first_out_of_order(&self) -> Option<[Option<usize>; 2]> {
        let mut work = self.sides.map(|side| (0..side.len()).filter(move |&place| side[place].kind == ItemKind::Work));
        loop {
            match [work[0].next(), work[1].next()] {
                [None, None] => return None,
                [Some(left), Some(right)] if self.twins[0][left] == Some(right) => {}
                places => return Some(places),
            }
        }
    }

    fn kind(&self, places: [Option<usize>; 2]) -> ItemKind {
        let item = [0, 1].into_iter().find_map(|side| Some(&self.sides[side][places[side]?]));
        item.map_or(ItemKind::Label, |item| item.kind)
    }
}
