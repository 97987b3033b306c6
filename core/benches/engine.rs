//! What `./dev bench` times inside the process. Each mode prints one JSON object.
//!
//!     engine passes FILE        reading a log and running every ACO pass, with the traces recorded
//!     engine layout NODES DOT   laying out a random graph, which it also writes to DOT for Graphviz

use std::hint::black_box;
use std::time::Instant;
use std::{env, fs};

use serde_json::json;
use wavelens::view::{Diagram, Edge, EdgeKind, Node, Unit};
use wavelens::{Document, Options};

/// As in the command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const RUNS: usize = 7;
/// How far back a node's two inputs may lie.
const EDGE_SPAN: u32 = 30;

fn median_ms<T>(work: impl Fn() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        let result = black_box(work());
        let elapsed = start.elapsed();
        drop(result);
        elapsed.as_secs_f64() * 1000.0
    };
    let mut times: Vec<f64> = (0..RUNS).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

/// The process's own peak. What its parent learns when it ends includes the parent's memory from before the start.
fn peak_mb() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"))?;
    Some(kilobytes.parse::<f64>().ok()? / 1000.0)
}

fn random_graph(count: u32) -> Diagram {
    let mut random = fastrand::Rng::with_seed(1);
    let node = |n| Node {
        instr: None,
        label: format!("v_add %{n}"),
        note: String::new(),
        unit: Unit::Vector,
        role: None,
        group: None,
    };
    let edge = |to: u32| Edge {
        from: random.u32(to.saturating_sub(EDGE_SPAN)..to),
        to,
        kind: EdgeKind::Data,
        label: String::new(),
    };
    Diagram { nodes: (0..count).map(node).collect(), edges: (1..count).flat_map(|to| [to, to]).map(edge).collect() }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match &arguments[..] {
        [mode, file] if mode == "passes" => {
            let text = fs::read_to_string(file)?;
            let run = || Document::read(&text)?.run(0, &[], &Options::default());
            let steps: usize = run()?.overview().stages.iter().map(|stage| stage.outcomes.len()).sum();
            println!("{}", json!({ "ms": median_ms(run), "steps": steps, "mb": peak_mb() }));
        }
        [mode, count, dot] if mode == "layout" => {
            let graph = random_graph(count.parse()?);
            let edges: Vec<String> = graph.edges.iter().map(|edge| format!("{} -> {};", edge.from, edge.to)).collect();
            fs::write(dot, format!("digraph {{ node [shape=box, label=\"v_add %\\N\"]; {} }}", edges.join(" ")))?;
            println!("{}", json!({ "ms": median_ms(|| wavelens::layout(graph.clone())) }));
        }
        _ => eprintln!("This is run by ./dev bench."),
    }
    Ok(())
}
