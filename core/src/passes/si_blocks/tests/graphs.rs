//! Colouring, on graphs that come from no dialect.

use super::super::blocks::Blocks;
use super::super::sink::Sink;
use super::super::{colours, topological};
use crate::compilers::llvm::regions::{Dag, Dependence, DependenceKind, Latency, Node, Region};
use crate::compilers::{Colouring, Grouping};
use crate::ir::{InstrId, Program};
use crate::trace::Trace;
use crate::trace::si_blocks::{Event, PairVerdict};

/// In `chains`, `a>b` is a data edge and `a=b` an order edge.
fn graph(loads: &[usize], chains: &str) -> Dag {
    let mut successors: Vec<Vec<Dependence>> = Vec::new();
    for chain in chains.split(' ') {
        let nodes: Vec<usize> = chain.split(['>', '=']).map(|node| node.parse().unwrap()).collect();
        for (pair, arrow) in nodes.windows(2).zip(chain.matches(['>', '='])) {
            let kind = if arrow == ">" { DependenceKind::Data } else { DependenceKind::Memory };
            successors.resize(successors.len().max(pair[1] + 1), Vec::new());
            successors[pair[0]].push(Dependence { node: pair[1], kind, register: None, cycles: 0 });
        }
    }
    let node = |index: usize| Node {
        instr: InstrId(index as u32),
        latency: if loads.contains(&index) { Latency::High } else { Latency::Ordinary },
        is_export: false,
        is_copy: false,
        debug_lines: 0,
        feeds_exit: false,
    };
    Dag::new((0..successors.len()).map(node).collect(), successors)
}

fn words(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

/// The colours after the loads are grouped, then the blocks; and the verdicts on the way.
fn grouped(dag: &Dag, grouping: Grouping) -> (String, Vec<PairVerdict>) {
    let (mut program, mut trace) = (Program::default(), Trace::new(true));
    let colours = colours::colour(
        dag,
        Colouring::Grouped,
        grouping,
        &mut Sink::new(&Region::default(), &mut program, &mut trace),
    );
    let (mut reserved, mut verdicts) = (vec![0; dag.size()], Vec::new());
    for step in trace.steps() {
        match &step.event {
            Event::Opened { load, colour, .. } => reserved[load.index()] = *colour,
            Event::Joined { load, colour, absorbed, .. } => {
                absorbed.iter().chain([load]).for_each(|id| reserved[id.index()] = *colour)
            }
            Event::Tested(test) => verdicts.push(test.verdict),
            _ => {}
        }
    }
    let blocks = Blocks::new(dag, &colours).unwrap().all.into_iter().map(|block| format!("{{{}}}", words(block.nodes)));
    (format!("{}; {}", words(reserved), words(blocks)), verdicts)
}

fn check(dag: &Dag, top_down: &str, old: &str, new: &str, verdicts: &[PairVerdict]) {
    assert_eq!(words(topological::of_nodes(dag)), top_down);
    assert_eq!(grouped(dag, Grouping::Order).0, old);
    assert_eq!(grouped(dag, Grouping::Data), (new.to_owned(), verdicts.to_vec()));
}

#[test]
fn the_rules_meet_independent_loads_in_different_orders() {
    let dag = graph(&[0, 1, 2], "0>3 1>3 2>3");
    check(&dag, "2 1 0 3", "1 1 2 0; {0 1} {2} {3}", "2 1 1 0; {0} {1 2} {3}", &[PairVerdict::Independent]);
}

#[test]
fn ordered_loads_pair_up_under_the_new_rule_only() {
    let dag = graph(&[0, 1, 2, 3], "0=1=2=3 0>4 1>4 2>5 3>5 4>6 5>6");
    let (old, new) = ("1 2 3 4 0 0 0; {0} {1} {2} {3} {4} {5} {6}", "1 1 2 2 0 0 0; {0 1} {2 3} {4} {5} {6}");
    check(&dag, "0 1 2 3 5 4 6", old, new, &[PairVerdict::OrderOnly; 2]);
}

#[test]
fn a_store_between_is_absorbed() {
    let dag = graph(&[1, 3], "0>2 1=2=3 1>4 3>4");
    check(&dag, "1 0 2 3 4", "0 1 0 2 0; {0 2 3} {1} {4}", "0 1 1 1 0; {0 1 2 3} {4}", &[PairVerdict::OrderOnly]);
}

#[test]
fn a_refused_load_opens_a_group_with_room_for_three() {
    let dag = graph(&[0, 1, 2, 3], "0>1 1=2 1=3 1>4 2>4 3>4");
    let verdicts = [PairVerdict::DataDirect, PairVerdict::OrderOnly, PairVerdict::OrderOnly, PairVerdict::Independent];
    check(&dag, "0 1 3 2 4", "1 2 3 3 0; {0} {1} {2 3} {4}", "1 2 2 2 0; {0} {1 2 3} {4}", &verdicts);
}

#[test]
fn data_through_an_address_and_a_member_between_both_refuse() {
    let dag = graph(&[0, 2, 3, 4], "0>1>2=3=4 2>5 3>5 4>5");
    let verdicts = [PairVerdict::DataBetween, PairVerdict::OrderOnly, PairVerdict::LoadBetween];
    check(&dag, "0 1 2 3 4 5", "1 0 2 3 4 0; {0} {1 2} {3} {4} {5}", "1 0 2 2 3 0; {0} {1 2 3} {4} {5}", &verdicts);
}

#[test]
fn five_may_lie_between_but_not_six() {
    let five = graph(&[0, 6], "0=1=2=3=4=5=6 0>7 6>7");
    let (old, new) = ("1 0 0 0 0 0 2 0; {0} {1 2 3 4 5 6} {7}", "1 1 1 1 1 1 1 0; {0 1 2 3 4 5 6} {7}");
    check(&five, "0 1 2 3 4 5 6 7", old, new, &[PairVerdict::OrderOnly]);
    let six = graph(&[0, 7], "0=1=2=3=4=5=6=7 0>8 7>8");
    let apart = "1 0 0 0 0 0 0 2 0; {0} {1 2 3 4 5 6 7} {8}";
    check(&six, "0 1 2 3 4 5 6 7 8", apart, apart, &[PairVerdict::TooManyBetween]);
}

#[test]
fn groups_grow_with_the_number_of_loads() {
    for (count, size) in [(6, 2), (7, 3), (12, 3), (13, 4)] {
        let loads: Vec<usize> = (0..count).collect();
        let dag = graph(&loads, &words(loads.iter().map(|load| format!("{load}>{count}"))));
        let first_group = format!("; {{{}}}", words(0..size));
        assert!(grouped(&dag, Grouping::Order).0.contains(&first_group), "{count} loads");
    }
}

#[test]
fn colours_that_depend_on_each_other_make_no_blocks() {
    assert!(Blocks::new(&graph(&[], "0>1>2"), &[1, 2, 1]).is_none());
}
