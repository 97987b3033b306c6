//! A list of numbers for each index, in one allocation.

pub struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// From pairs of an index below `count` and an item.
    pub fn new(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; count + 2];
        pairs.clone().for_each(|(index, _)| starts[index as usize + 2] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut items = vec![0; starts[count + 1] as usize];
        for (index, item) in pairs {
            let next = &mut starts[index as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        Self { starts, items }
    }

    pub fn of(&self, index: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.items[self.starts[index] as usize..self.starts[index + 1] as usize].iter().map(|&item| item as usize)
    }
}
