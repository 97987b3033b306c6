//! Random hardware code for wave64, without waits. It uses few registers, so that most instructions interfere.

use fastrand::Rng;

use super::skeleton::{self, Exit};
use crate::target::Generation;

pub fn generate(rng: &mut Rng, generation: Generation) -> String {
    let mut text = String::new();
    for (number, shape) in skeleton::generate(rng).iter().enumerate() {
        text += &shape.heading(number);
        for _ in 0..rng.usize(1..20) {
            text += &(instruction(rng, generation) + "\n");
        }
        text += &match shape.exit {
            Exit::Onward => String::new(),
            Exit::Branch(target) => format!("s_cbranch_scc1 block:BB{target}\n"),
            Exit::End => "s_endpgm\n".into(),
        };
    }
    text
}

fn instruction(rng: &mut Rng, generation: Generation) -> String {
    let [d, a, b] = [(); 3].map(|()| format!("v{}", rng.u32(..8)));
    let [s, t] = [(); 2].map(|()| format!("s{}", rng.u32(12..16)));
    let mask = if rng.bool() { "s[12-13]" } else { "vcc" };
    match rng.u32(..26) {
        0..=3 => format!("{d} = v_add_f32 {a}, {b}"),
        4 => format!("{d} = v_mul_f32 {s}, {b}"),
        5 => format!("{d} = v_rcp_f32 {a}"),
        6 => format!("{mask} = v_cmp_lt_f32 {a}, {b}"),
        7 => format!("{d} = v_cndmask_b32 {a}, {b}, {mask}"),
        8 => format!("{s} = v_readfirstlane_b32 {a}"),
        9 => format!("{d} = v_mov_b32 {a} row_shr:1"),
        10 | 11 => format!("{s}, scc = s_add_u32 {t}, 1"),
        12 => format!("exec = s_mov_b64 {mask}"),
        13 => format!("{s} = s_load_dword s[0-1], 0"),
        14..=16 => format!("{d} = buffer_load_dword s[0-3], {a}, {s} offen storage:buffer"),
        17 => format!("{d} = image_sample s[4-11], s[0-3], v1: undef, {a} 1d"),
        18 => format!("buffer_store_dword s[0-3], {a}, 0, {b} offen storage:buffer"),
        19 => format!("{d} = flat_load_dword v[8-9], s1: undef"),
        20 | 21 => format!("{d} = ds_read_b32 {a} storage:shared"),
        22 => format!("ds_write_b32 {a}, {b} storage:shared"),
        23 => format!("exp {a}, {b}, {a}, {b} mrt0"),
        24 if generation >= Generation::Gfx11 => format!("{d} = lds_param_load m0 attr0.x"),
        24 => format!("m0 = s_mov_b32 {s}"),
        _ => "p_barrier storage:buffer,shared semantics:acquire,release scope:device".into(),
    }
}
