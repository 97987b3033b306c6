//! The blocks and their links, in words and as a diagram.

use rustc_hash::{FxHashMap, FxHashSet};

use super::history::History;
use super::words::headline;
use crate::explain::{Scene, count};
use crate::ir::Unit;
use crate::sorting::Arrange;
use crate::trace::si_blocks::{BlockShape, Colour};
use crate::view::{Cell, Diagram, Edge, EdgeKind, Evidence, Headline, Node, Panel, PanelBody, Role};

/// A larger graph is cut down to the blocks around the current step.
const DRAWN_BLOCKS: usize = 40;
const RECENT_BLOCKS: usize = 6;
const LISTED_BLOCKS: usize = 16;

pub fn formed(blocks: &[BlockShape]) -> Headline {
    let with_loads = blocks.iter().filter(|block| block.loads > 0).count();
    let sentence = match blocks.len() {
        1 => "All instructions have one colour, so they form one block.".to_owned(),
        all => {
            format!("Each colour becomes a block with the same number: {all} blocks, {with_loads} of them with a load.")
        }
    };
    headline("Blocks formed", sentence.into())
}

pub fn formed_evidence(scene: &Scene, blocks: &[BlockShape], evidence: &mut Evidence) {
    let row = |block: &BlockShape| {
        let first = block.nodes.first().map_or_else(Cell::default, |&first| Cell::new(scene.name(first)));
        vec![
            Cell::new(block.colour.to_string()),
            first,
            Cell::new(block.nodes.len().to_string()),
            Cell::new(block.height.to_string()),
        ]
    };
    let head = ["Block", "Starts with", "Size", "Height"].map(String::from).into();
    let table = PanelBody::Table { head, rows: blocks.iter().take(LISTED_BLOCKS).map(row).collect() };
    let title =
        if blocks.len() > LISTED_BLOCKS { format!("The first {LISTED_BLOCKS} blocks") } else { "Blocks".into() };
    let caption = "A block's height counts the instructions on the longest chain of blocks after it.";
    evidence.panels.push(Panel::new(title, table).captioned(caption));
}

pub fn diagram(scene: &Scene, history: &History) -> Option<Diagram> {
    let turns: FxHashMap<Colour, usize> = history.placed.iter().copied().zip(1..).collect();
    let unplaced = history.blocks.iter().filter(|block| !turns.contains_key(&block.colour));
    let blocked: FxHashSet<Colour> = unplaced.flat_map(|block| &block.links).map(|&(next, _)| next).collect();
    let node = |block: &BlockShape| {
        let (role, state) = match turns.get(&block.colour) {
            Some(turn) if history.current == Some(block.colour) => (Some(Role::Changed), format!(" · pick {turn}")),
            Some(turn) => (Some(Role::Context), format!(" · pick {turn}")),
            None if blocked.contains(&block.colour) => (None, String::new()),
            None => (Some(Role::Candidate), " · ready".to_owned()),
        };
        let instr = block.nodes.iter().find(|node| history.loads.contains(node)).or(block.nodes.first()).copied();
        let contents = match (block.loads, block.nodes.len() - block.loads) {
            (0, others) => count(others, "instruction"),
            (loads, 0) => count(loads, "load"),
            (loads, others) => format!("{} + {others} more", count(loads, "load")),
        };
        let unit = instr.filter(|_| block.loads > 0).map_or(Unit::Other, |load| scene.program[load].unit());
        Node {
            instr,
            label: format!("Block {}{state}", block.colour),
            note: contents,
            unit,
            role,
            group: Some(block.colour),
        }
    };
    let drawn = choose(history, &turns, &blocked);
    let places: FxHashMap<Colour, u32> = drawn.iter().map(|block| block.colour).zip(0..).collect();
    let mut edges = Vec::new();
    for (block, from) in drawn.iter().zip(0..) {
        for (to, is_data) in block.links.iter().filter_map(|(next, is_data)| Some((*places.get(next)?, *is_data))) {
            edges.push(Edge {
                from,
                to,
                kind: if is_data { EdgeKind::Data } else { EdgeKind::Order },
                label: String::new(),
            });
        }
    }
    (!drawn.is_empty()).then(|| Diagram { nodes: drawn.into_iter().map(node).collect(), edges })
}

/// The last blocks placed, then the ready ones, then those still blocked, and only then the ones placed long ago.
fn choose<'a>(
    history: &History<'a>,
    turns: &FxHashMap<Colour, usize>,
    blocked: &FxHashSet<Colour>,
) -> Vec<&'a BlockShape> {
    let mut chosen: Vec<(usize, &BlockShape)> = history.blocks.iter().enumerate().collect();
    chosen.arrange_by_key(|(_, block)| match turns.get(&block.colour).map(|turn| turns.len() - turn) {
        Some(age) if age < RECENT_BLOCKS => 0,
        None => 1 + usize::from(blocked.contains(&block.colour)),
        Some(age) => age,
    });
    chosen.truncate(DRAWN_BLOCKS);
    chosen.arrange_by_key(|&(index, _)| index);
    chosen.into_iter().map(|(_, block)| block).collect()
}
