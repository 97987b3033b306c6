//! Turns `data/opcodes.tsv` into the enum `Op` and its table, which `src/ir/op.rs` includes. It also
//! collects what each release changed about a rule, which a comparison needs before the page has fetched the rules' texts.
//!
//! Cells become names of Rust items, so the compiler rejects an unknown format, class, flag or generation.

use std::path::Path;
use std::{env, fs, io};

const SOURCE: &str = "data/opcodes.tsv";
const TEXTS: &str = "data/rules";

fn main() -> io::Result<()> {
    write("opcodes.rs", opcodes()?)?;
    write("changes.md", changes()?)
}

fn write(name: &str, contents: String) -> io::Result<()> {
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join(name), contents)
}

/// The sections of `data/rules/`, cut down to their items on what a release changed.
fn changes() -> io::Result<String> {
    println!("cargo::rerun-if-changed={TEXTS}");
    let mut sections = Vec::new();
    for file in fs::read_dir(TEXTS)? {
        for section in fs::read_to_string(file?.path())?.split("## ") {
            let mut items = section.trim_end().split("\n- ");
            let id = items.next().unwrap_or_default();
            let changes: String =
                items.filter(|it| it.starts_with("Changed in ")).flat_map(|it| ["\n- ", it]).collect();
            sections.extend((!changes.is_empty()).then(|| format!("## {id}{changes}\n")));
        }
    }
    sections.sort();
    Ok(sections.concat())
}

fn opcodes() -> io::Result<String> {
    println!("cargo::rerun-if-changed={SOURCE}");
    let (mut variants, mut rows) = (String::new(), String::new());
    for line in fs::read_to_string(SOURCE)?.lines().skip(1) {
        let cells: Vec<&str> = line.split('\t').collect();
        let cells: [&str; 8] = cells.try_into().unwrap_or_else(|_| panic!("{SOURCE}: not 8 columns: {line}"));
        variants += &format!("{},\n", cells[0].to_uppercase());
        rows += &row(cells);
    }
    let code = format!(
        "/// An opcode of the table, under ACO's name in capitals.
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Op {{\n{variants}/// Any opcode that the table lacks.\nUNLISTED }}
        static TABLE: [Row; Op::UNLISTED as usize + 1] = [\n{rows}UNLISTED_ROW];"
    );
    Ok(code)
}

fn row([name, format, class, flags, on, assembly, definitions, operands]: [&str; 8]) -> String {
    let (class, passes) = class.split_once(':').unwrap_or((class, "0,0,0,0"));
    let cdna = each(on, ',', |entry| entry.strip_prefix("cdna").map_or(String::new(), |number| format!("{number},")));
    let (op, format, class, on) = (name.to_uppercase(), camel_case(format), camel_case(class), generations(on));
    let flags = each(flags, ',', |flag| format!(".union(OpFlags::{})", flag.to_uppercase()));
    let mnemonics = each(assembly, ' ', |entry| {
        let (mnemonic, on) = entry.split_once('@').unwrap_or_else(|| panic!("{SOURCE}: no `@` in {entry}"));
        format!("({mnemonic:?}, {}),", generations(on))
    });
    let signature = match definitions {
        "*" => "None".into(),
        _ => format!("Some(&Signature {{ results: &[{}], operands: &[{}] }})", slots(definitions), slots(operands)),
    };
    format!(
        "Row {{ op: Op::{op}, name: {name:?}, format: Format::{format}, class: Class::{class}, \
        flags: OpFlags::empty(){flags}, generations: {on}, cdna: CdnaSet::of(&[{cdna}]), passes: [{passes}], \
        mnemonics: &[{mnemonics}], signature: {signature} }},\n"
    )
}

fn generations(cell: &str) -> String {
    let member = |number: &str| match number {
        // Wavelens does not model these.
        "6" | "7" => String::new(),
        _ if number.starts_with("cdna") => String::new(),
        "12" => "Generation::Gfx12, Generation::Gfx12_5,".into(),
        "12.0" => "Generation::Gfx12,".into(),
        _ => format!("Generation::Gfx{},", number.replace('.', "_")),
    };
    if cell == "pseudo" {
        "Generations::ALL".into()
    } else {
        format!("Generations::of(&[{}])", each(cell, ',', member))
    }
}

fn slots(cell: &str) -> String {
    each(cell, ',', |slot| match slot {
        _ if slot.parse::<u8>().is_ok() => "Slot::Value,".into(),
        "mask" => "Slot::LaneMask,".into(),
        register => format!("Slot::{},", camel_case(register)),
    })
}

/// The code for each entry of a cell. `-` has no entries.
fn each(cell: &str, separator: char, code: impl Fn(&str) -> String) -> String {
    cell.split(separator).filter(|entry| *entry != "-").map(code).collect()
}

fn camel_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..].to_lowercase()).collect()
}
