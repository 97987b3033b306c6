//! Which part of a drawing the pane shows, and how large.

use wavelens::view::{PlacedNode, Point};

const MIN_SCALE: f32 = 0.03;
const MAX_SCALE: f32 = 3.0;
/// The camera stays between these of its own accord: below the first, labels cannot be read.
const READABLE_SCALE: f32 = 0.78;
const NATURAL_SCALE: f32 = 1.1;
/// The room around a node, for its tags and the labels of its edges.
const SURROUND: Point = Point { x: 10.0, y: 26.0 };
/// How much of the pane the drawing must still cover after a drag, in pixels.
const LEAST_IN_SIGHT: f32 = 80.0;

/// A point `p` of the drawing appears at `p * scale + offset` in the pane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub offset: Point,
    pub scale: f32,
    /// The sizes of the two.
    pub pane: Point,
    pub drawing: Point,
}

impl Camera {
    /// Shows all of the drawing if that can be read, and otherwise its top.
    pub fn new(pane: Point, drawing: Point) -> Self {
        let mut camera = Self::fitted(pane, drawing);
        if camera.scale < READABLE_SCALE {
            camera.scale = (pane.x / drawing.x).clamp(READABLE_SCALE, 1.0);
            camera.look_at(Point { x: drawing.x / 2.0, y: 0.0 });
        }
        camera
    }

    pub fn fitted(pane: Point, drawing: Point) -> Self {
        let mut camera = Self { offset: Point::default(), scale: 1.0, pane, drawing };
        camera.fit();
        camera
    }

    /// Keeps its place while the drawing grows, and brings in sight a width that can be read.
    pub fn grown_to(self, drawing: Point) -> Self {
        let fresh = Self::new(self.pane, drawing);
        let y = self.offset.y.min(0.0) / self.scale * fresh.scale;
        Self {
            offset: Point { y: if fresh.offset.y > 0.0 { fresh.offset.y } else { y.round() }, ..fresh.offset },
            ..fresh
        }
    }

    pub fn scaled_like(mut self, other: Self) -> Self {
        self.scale = other.scale;
        self.look_at(Point { x: self.drawing.x / 2.0, y: 0.0 });
        self
    }

    pub fn fit(&mut self) {
        self.scale = NATURAL_SCALE.min(self.pane.x / self.drawing.x).min(self.pane.y / self.drawing.y).max(MIN_SCALE);
        self.look_at(Point::default());
    }

    pub fn pan(&mut self, by: Point) {
        let keep = |offset: f32, pane: f32, length: f32| offset.min(pane - LEAST_IN_SIGHT).max(LEAST_IN_SIGHT - length);
        self.offset.x = keep(self.offset.x + by.x, self.pane.x, self.drawing.x * self.scale);
        self.offset.y = keep(self.offset.y + by.y, self.pane.y, self.drawing.y * self.scale);
    }

    /// What lies at `pivot` in the pane stays there.
    pub fn zoom(&mut self, factor: f32, pivot: Point) {
        let scale = (self.scale * factor).clamp(MIN_SCALE, MAX_SCALE);
        let growth = scale / self.scale - 1.0;
        self.scale = scale;
        self.pan(Point { x: (self.offset.x - pivot.x) * growth, y: (self.offset.y - pivot.y) * growth });
    }

    /// Brings as many of `nodes` into sight as fit together, the first ones first. It stays put if they are.
    pub fn follow<'a>(&mut self, nodes: impl Iterator<Item = &'a PlacedNode>) {
        let mut wanted: Option<Area> = None;
        for node in nodes.map(Area::around) {
            let both = wanted.map_or(node, |wanted| wanted.union(node));
            let size = both.size();
            if wanted.is_none() || (size.x * self.scale <= self.pane.x && size.y * self.scale <= self.pane.y) {
                wanted = Some(both);
            }
        }
        if let Some(Area { least, most }) = wanted.filter(|&area| !self.shows(area)) {
            self.look_at(Point { x: least.x.midpoint(most.x), y: least.y.midpoint(most.y) });
        }
    }

    fn shows(&self, Area { least, most }: Area) -> bool {
        let is_within = |least: f32, most: f32, offset: f32, pane: f32| {
            least.max(0.0) * self.scale + offset >= -1.0 && most * self.scale + offset <= pane + 1.0
        };
        is_within(least.x, most.x.min(self.drawing.x), self.offset.x, self.pane.x)
            && is_within(least.y, most.y.min(self.drawing.y), self.offset.y, self.pane.y)
    }

    /// Centres `point`, as far as that leaves no needless blank beside the drawing.
    fn look_at(&mut self, point: Point) {
        let offset = |at: f32, pane: f32, length: f32| match pane - length * self.scale {
            spare if spare >= 0.0 => spare / 2.0,
            short => (pane / 2.0 - at * self.scale).min(0.0).max(short),
        };
        self.offset = Point {
            x: offset(point.x, self.pane.x, self.drawing.x).round(),
            y: offset(point.y, self.pane.y, self.drawing.y).round(),
        };
    }
}

#[derive(Clone, Copy)]
struct Area {
    least: Point,
    most: Point,
}

impl Area {
    fn around(node: &PlacedNode) -> Self {
        let (Point { x, y }, across, down) =
            (node.centre, node.width / 2.0 + SURROUND.x, node.height / 2.0 + SURROUND.y);
        Self { least: Point { x: x - across, y: y - down }, most: Point { x: x + across, y: y + down } }
    }

    fn union(self, other: Self) -> Self {
        Self {
            least: Point { x: self.least.x.min(other.least.x), y: self.least.y.min(other.least.y) },
            most: Point { x: self.most.x.max(other.most.x), y: self.most.y.max(other.most.y) },
        }
    }

    fn size(self) -> Point {
        Point { x: self.most.x - self.least.x, y: self.most.y - self.least.y }
    }
}
