// Moves the parts of the engine that a first visit does not use into a second module, which is fetched on its first call.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';

/**
 * The functions through which those parts are entered. Whatever only they lead to goes with them. A wrong entry here
 * cannot break the page: at worst the second module is fetched at once, and the test of the first load's size fails.
 */
const DOORS = [
  /^wavelens::text::asm::(listing::Listing::new|(body|clues)::.*::(read|clues)|print::\w+|register::register|size::likely_size)::h/,
  /^wavelens::(text::mir::(function::read|print::compact)|compilers::llvm::regions::(regions_within|aliasing::may_conflict))::h/,
  /^wavelens::passes::(si_blocks::run|allocate::allocate|float_mode::run|hazards::llvm::.*)::h/,
  /^wavelens::(explain::(si_blocks|allocate|hazards::llvm)|engine::compare::(comparison|fork|texts|estimate|own_values))::(?!.*closure)/,
  /^wavelens::recovery::(disassembly::with_compilers_blocks|repair::repair)::h/,
  /^wavelens::(passes::vopd::run(_on_block)?|engine::run::checkers::(allocation|pairs|lanes|rounding)|explain::vopd::(verdict::verdict|reasons::\w+))::h/,
  /^wavelens::engine::views::(check|repair|contrast|export|trial|pairing|excerpt|story|decoder|exercise|timeline|statistics|pressure|barriers|accept)::/,
  /^wavelens::engine::views::survey::.*::(row|tally|profile|time_map)::h/,
  /^wavelens::engine::views::(graph::(path::draw|block::draw|waits::with_waits|.*::diagram)|listing::strides::.*::summed_up)::h/,
  /^wavelens::engine::run::(source_lines::.*::carry_from|repeats::.*::original_of)::h/,
  /^wavelens::(check::code::paths::refutes_on|explain::(pre_ra::summary::sum_up|check::(story::\w+|Checked::gaps)))::h/,
  /Narrative>::(event_json|headline|evidence)::h/,
];

/** The passes' words are entered through functions of one name. Those of `pre-ra`, which call these, are needed at once. */
const FIRST_WORDS = /^wavelens::explain::pre_ra::(?!summary)/;

const run = (program: string, ...options: string[]) => execFileSync(program, options, { maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'pipe'] });

function behindDoors(graph: string): string[] {
  const callees = new Map([...graph.matchAll(/^ {2}"(.*)" \[style="filled", fillcolor="white"/gm)].map((node) => [node[1] ?? '', [] as string[]]));
  for (const [, caller = '', callee = ''] of graph.matchAll(/^ {2}"(.*)" -> "(.*)";/gm)) callees.get(caller)?.push(callee);
  // What is exported or in the table can be called from anywhere.
  const roots = [...graph.matchAll(/^ {2}"(.*)" \[style="filled(?:, rounded"|", fillcolor="gray")/gm)].map((node) => node[1] ?? '');
  const isDoor = (name: string) => DOORS.some((door) => door.test(name)) && !callees.get(name)?.some((callee) => FIRST_WORDS.test(callee));
  const reached = (passes: (name: string) => boolean) => {
    const found = new Set(roots.filter(passes));
    for (const name of found) callees.get(name)?.filter(passes).forEach((callee) => found.add(callee));
    return found;
  };
  const first = reached((name) => !isDoor(name));
  return [...reached(() => true)].filter((name) => callees.has(name) && !first.has(name));
}

/** `wasm-split` would have dropped them. They are the section that is called `name`. */
function withoutNames(module: Buffer): Buffer {
  const kept = [module.subarray(0, 8)];
  for (let start = 8; start < module.length; ) {
    let [at, size] = [start + 1, 0];
    for (let shift = 0, part = 128; part >= 128; shift += 7) size |= ((part = module[at++] ?? 0) & 127) << shift;
    if (module[start] !== 0 || module.toString('latin1', at, at + 5) !== '\x04name') kept.push(module.subarray(start, at + size));
    start = at + size;
  }
  return Buffer.concat(kept);
}

/** The first module and the rest. The file `module` has its functions' names, and is used up. */
export function split(module: string): [Buffer, Buffer?] {
  // Other versions name and place the placeholders in other ways.
  if (!/version 121\b/.test(String(spawnSync('wasm-split', ['--version']).stdout))) {
    console.warn('Without wasm-split of Binaryen 121, the first load holds the whole engine.');
    return [withoutNames(readFileSync(module))];
  }
  const [list, rest] = [`${module}.txt`, `${module}.rest`];
  writeFileSync(list, behindDoors(run('wasm-opt', module, '--print-call-graph').toString()).join('\n'));
  run('wasm-split', module, `--split-funcs=@${list}`, '--export-prefix=%', '-o1', module, '-o2', rest);
  const parts: [Buffer, Buffer] = [readFileSync(module), readFileSync(rest)];
  [list, rest].forEach((file) => rmSync(file));
  return parts;
}
