//! LLVM's topological order, which is often far from program order and decides which loads meet.

use crate::compilers::llvm::regions::Dag;

pub fn of_nodes(dag: &Dag) -> Vec<usize> {
    let exit = dag.size();
    let mut waiting_for: Vec<usize> =
        dag.successors.iter().zip(&dag.nodes).map(|(edges, node)| edges.len() + usize::from(node.feeds_exit)).collect();
    let stack = std::iter::once(exit).chain((0..exit).filter(|&node| waiting_for[node] == 0)).collect();
    let predecessors = |node: usize| {
        let feeders = (0..if node == exit { exit } else { 0 }).rev().filter(|&node| dag.nodes[node].feeds_exit);
        dag.predecessors.get(node).into_iter().flatten().map(|edge| edge.node).chain(feeders)
    };
    let mut order = sort(stack, &mut waiting_for, predecessors);
    order.retain(|&node| node != exit);
    order
}

/// Fills the order from its end, always going on with the item that was freed last. Items on a cycle are left out.
pub fn sort<Items: Iterator<Item = usize>>(
    mut stack: Vec<usize>,
    successors_left: &mut [usize],
    predecessors: impl Fn(usize) -> Items,
) -> Vec<usize> {
    let mut order = Vec::with_capacity(successors_left.len());
    while let Some(item) = stack.pop() {
        order.push(item);
        for earlier in predecessors(item) {
            successors_left[earlier] -= 1;
            if successors_left[earlier] == 0 {
                stack.push(earlier);
            }
        }
    }
    order.reverse();
    order
}
