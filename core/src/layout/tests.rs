use super::*;
use crate::view::{Diagram, Drawing, EDGE_LABEL_SIZE, Edge, EdgeKind, Node, PlacedNode, Point, Unit, text_width};

fn diagram(count: u32, edges: impl IntoIterator<Item = (u32, u32)>) -> Diagram {
    let node = |index: u32| Node {
        instr: None,
        label: format!("v_add %{index}"),
        note: if index % 7 == 6 { "waits 12 cycles".into() } else { String::new() },
        unit: Unit::Vector,
        role: None,
        group: None,
    };
    let edge = |(from, to): (u32, u32)| {
        let kind = if (from + to) % 5 == 4 { EdgeKind::Barrier } else { EdgeKind::Data };
        Edge { from, to, kind, label: "release: shared".into() }
    };
    Diagram { nodes: (0..count).map(node).collect(), edges: edges.into_iter().map(edge).collect() }
}

/// Two edges into each node, from anywhere among the `span` before it.
fn random_edges(count: u32, span: u32, seed: u64) -> Vec<(u32, u32)> {
    let mut random = fastrand::Rng::with_seed(seed);
    (1..count).flat_map(|to| [to, to]).map(|to| (random.u32(to.saturating_sub(span)..to), to)).collect()
}

/// Left, top, right and bottom.
fn sides(node: &PlacedNode) -> [f32; 4] {
    let Point { x, y } = node.centre;
    [x - node.width / 2.0, y - node.height / 2.0, x + node.width / 2.0, y + node.height / 2.0]
}

fn overlap(a: [f32; 4], b: [f32; 4]) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

fn assert_sound(drawing: &Drawing) {
    let mut boxes: Vec<_> = drawing.nodes.iter().map(sides).collect();
    for routed in &drawing.edges {
        let (from, to) = (boxes[routed.edge.from as usize], boxes[routed.edge.to as usize]);
        let (first, last) = (routed.points[0], routed.points[routed.points.len() - 1]);
        assert!(first.y == from[3] && from[0] < first.x && first.x < from[2], "leaves its node's bottom");
        assert!(last.y == to[1] && to[0] < last.x && last.x < to[2], "ends on its node's top");
        for pair in routed.points.windows(2) {
            assert!(pair[0].y < pair[1].y, "runs downwards");
            // A curve stays within the box of its ends.
            let hull = [pair[0].x.min(pair[1].x), pair[0].y, pair[0].x.max(pair[1].x), pair[1].y];
            assert!(!boxes.iter().any(|&node| overlap(hull, node)), "avoids every node");
        }
    }
    boxes.extend(drawing.edges.iter().filter(|routed| routed.label_fits).map(|routed| {
        let (Point { x, y }, reach) = (routed.label_at, text_width(&routed.edge.label, EDGE_LABEL_SIZE) / 2.0);
        [x - reach, y - EDGE_LABEL_SIZE / 2.0, x + reach, y + EDGE_LABEL_SIZE / 2.0]
    }));
    for (index, &one) in boxes.iter().enumerate() {
        assert!(one[0] >= 0.0 && one[1] >= 0.0 && one[2] <= drawing.width && one[3] <= drawing.height);
        assert!(!boxes[..index].iter().any(|&other| overlap(one, other)), "nodes and labels keep apart");
    }
}

#[test]
fn random_graphs_in_any_node_order_are_drawn_soundly() {
    for seed in 0..60 {
        let count = 1 + seed as u32;
        let mut names: Vec<u32> = (0..count).collect();
        if seed % 2 == 0 {
            fastrand::Rng::with_seed(seed).shuffle(&mut names);
        }
        let edges = random_edges(count, 3 + count % 20, seed);
        let input = diagram(count, edges.iter().map(|&(from, to)| (names[from as usize], names[to as usize])));
        let drawing = layout(input.clone());
        assert_eq!((drawing.nodes.len(), drawing.edges.len()), (input.nodes.len(), input.edges.len()));
        assert_sound(&drawing);
        assert_eq!(drawing, layout(input));
    }
}

#[test]
fn a_chain_is_one_straight_line() {
    let drawing = layout(diagram(6, (0..5).map(|from| (from, from + 1))));
    assert!(drawing.nodes.iter().all(|node| node.centre.x == drawing.nodes[0].centre.x));
    assert!(drawing.edges.iter().all(|routed| routed.points.len() == 2));
}

#[test]
fn crossed_pairs_are_untangled() {
    let drawing = layout(diagram(6, [(0, 5), (1, 4), (2, 3)]));
    let is_left = |a: usize, b: usize| drawing.nodes[a].centre.x < drawing.nodes[b].centre.x;
    assert_eq!([is_left(0, 1), is_left(1, 2)], [is_left(5, 4), is_left(4, 3)]);
}

#[test]
fn a_wide_graph_grows_downwards_and_fits_the_pane() {
    let drawing = layout(diagram(41, (1..41).map(|to| (0, to))));
    assert_sound(&drawing);
    assert!(drawing.width <= 470.0 && drawing.height > drawing.width, "{} by {}", drawing.width, drawing.height);
}

#[test]
fn cycles_and_loose_edges_are_left_out() {
    let drawing = layout(diagram(3, [(0, 1), (1, 2), (2, 0), (1, 1), (0, 9)]));
    let edges: Vec<_> = drawing.edges.iter().map(|routed| (routed.edge.from, routed.edge.to)).collect();
    assert_eq!(edges, [(0, 1), (1, 2)]);
    assert_sound(&drawing);
    assert!(layout(Diagram::default()).nodes.is_empty());
}

#[test]
fn a_neighbourhood_has_its_focus_and_distant_inputs_but_not_all_of_a_hub() {
    let edges = (1..1000).map(|to| (0, to)).chain([(20, 500)]);
    let neighbours = Neighbours::of(&diagram(1000, edges));
    let part = neighbours.around(&[500, 900], 30);
    assert_eq!(part.len(), 30);
    assert!([0, 20, 499, 500, 501, 899, 900, 901].iter().all(|node| part.contains(node)), "{part:?}");
    assert_eq!(neighbours.around(&[], 1000).len(), 1000);
}
