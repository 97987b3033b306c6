//! Seeded random programs, with few registers, so that most instructions interfere.

use fastrand::Rng;

pub const TARGETS: [&str; 6] = ["vega10 64", "navi10 32", "navi21 32", "navi31 64", "gfx1150 32", "gfx1201 32"];

/// `V` and `S` stand for a VGPR and an SGPR, and `P` for a pair.
const SHAPES: [&str; 14] = [
    "V = v_add_f32 V, V",
    "V = v_mov_b32 S",
    "V = v_rcp_f32 V",
    "V = v_add_f32 V, V row_shr:1",
    "V = v_cndmask_b32 V, V, P",
    "S = v_readfirstlane_b32 V",
    "S = s_mov_b32 S",
    "exec_lo = s_mov_b32 -1",
    "S = s_load_dword P, 0",
    "V = global_load_dword V, P",
    "global_store_dword V, P, V",
    "V = ds_read_b32 V",
    "ds_write_b32 V, V",
    "exp V, V, V, V mrt0",
];

const SPARES: [&str; 6] = [
    "s_nop imm:1",
    "v_nop",
    "s_waitcnt vmcnt(0)",
    "s_waitcnt lgkmcnt(1)",
    "s_waitcnt_depctr va_vdst(0)",
    "s_waitcnt_depctr sa_sdst(0) vm_vsrc(0)",
];

/// A `wild` one has loops, and waits in random places.
pub fn program(random: &mut Rng, wild: bool) -> String {
    let mut text = String::new();
    for block in 0..5 {
        text += &format!("BB{block}\n");
        for _ in 0..random.usize(1..7) {
            for letter in SHAPES[random.usize(..SHAPES.len())].chars() {
                text += &match (letter, random.u8(..4)) {
                    ('V', number) => format!("v{number}"),
                    ('S', number) => format!("s{number}"),
                    ('P', number) => format!("s[{}-{}]", number / 2 * 2, number / 2 * 2 + 1),
                    _ => letter.into(),
                };
            }
            text += "\n";
            if wild && random.u8(..3) == 0 {
                text += &format!("{}\n", SPARES[random.usize(..SPARES.len())]);
            }
        }
        if random.bool() {
            text += &format!("s_cbranch_scc0 block:BB{}\n", random.usize(if wild { 0 } else { block + 1 }..6));
        }
    }
    text + "BB5\ns_endpgm\n"
}

pub fn cases(count: u64) -> impl Iterator<Item = (&'static str, Rng)> {
    (0..count).map(|seed| (TARGETS[seed as usize % TARGETS.len()], Rng::with_seed(seed)))
}

/// The same program in assembly.
pub fn as_assembly(aco: &str) -> String {
    let line = |line: &str| {
        let line =
            line.replace("[0-1]", "[0:1]").replace("[2-3]", "[2:3]").replace("imm:", "").replace("block:BB", ".L");
        let line = line.replace("va_vdst", "depctr_va_vdst").replace("sa_sdst(0) ", "depctr_sa_sdst(0) depctr_");
        match (line.split_once(" = "), &line.split([' ', ',']).collect::<Vec<_>>()[..]) {
            (Some((result, operation)), _) => format!("\t{}\n", operation.replacen(' ', &format!(" {result}, "), 1)),
            (_, ["global_store_dword", address, _, base, _, data]) => {
                format!("\tglobal_store_dword {address}, {data}, {base}\n")
            }
            (_, ["exp", ..]) => format!("\texp mrt0 {}\n", &line["exp ".len()..line.len() - " mrt0".len()]),
            _ => line.strip_prefix("BB").map_or(format!("\t{line}\n"), |number| format!(".L{number}:\n")),
        }
    };
    aco.lines().map(line).collect()
}
