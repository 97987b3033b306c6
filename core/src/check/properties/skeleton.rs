//! Random control flow: nested `if`s and loops.

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Onward,
    /// A conditional branch to this block.
    Branch(usize),
    End,
}

pub struct Shape {
    pub preds: Vec<usize>,
    /// The nearest block that runs before this one on every path.
    pub dominator: Option<usize>,
    pub kind: &'static str,
    pub exit: Exit,
}

impl Shape {
    pub fn heading(&self, number: usize) -> String {
        let preds: Vec<String> = self.preds.iter().map(|pred| format!("BB{pred}, ")).collect();
        let (preds, kind) = (preds.concat(), self.kind);
        format!("BB{number}\n/* logical preds: {preds}/ linear preds: {preds}/ kind: uniform, {kind}*/\n")
    }
}

pub fn generate(rng: &mut Rng) -> Vec<Shape> {
    let mut shapes = vec![Shape { preds: Vec::new(), dominator: None, kind: "top-level, ", exit: Exit::End }];
    extend(rng, &mut shapes, 2);
    shapes
}

/// Appends a block that the last one falls into.
fn follow(shapes: &mut Vec<Shape>, kind: &'static str) -> usize {
    let last = shapes.len() - 1;
    shapes[last].exit = Exit::Onward;
    shapes.push(Shape { preds: vec![last], dominator: Some(last), kind, exit: Exit::End });
    last + 1
}

fn extend(rng: &mut Rng, shapes: &mut Vec<Shape>, depth: usize) {
    for _ in 0..rng.usize(..=depth) {
        let (before, is_loop) = (shapes.len() - 1, rng.bool());
        let first = follow(shapes, if is_loop { "loop-header, " } else { "" });
        extend(rng, shapes, depth - 1);
        let after = follow(shapes, if is_loop { "loop-exit, " } else { "" });
        if is_loop {
            shapes[after - 1].exit = Exit::Branch(first);
            shapes[first].preds.push(after - 1);
        } else {
            shapes[before].exit = Exit::Branch(after);
            shapes[after].preds.insert(0, before);
            shapes[after].dominator = Some(before);
        }
    }
}
