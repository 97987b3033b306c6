//! Names what was pasted in place of machine code, and says how to get the right thing.

use super::container::Container;
use crate::error::Error;
use crate::text::Line;

const FROM_RADV: &str = "run the program with `RADV_DEBUG=shaders ACO_DEBUG=liveinfo,perfinfo` and \
    `MESA_SHADER_CACHE_DISABLE=true`, and paste all that it prints to standard error";
const FROM_LLC: &str = "`llc -mtriple=amdgcn -mcpu=gfx1100` prints its assembly, and with \
    `-stop-before=machine-scheduler` its MIR";
const FROM_CLANG: &str = "compile it with `clang -S` for your GPU, or `hipcc --save-temps`, and paste the assembly";

/// Each language, what to do about it, and what its lines contain.
const LANGUAGES: [(&str, &str, &[&str]); 6] = [
    (
        "NIR, which comes before ACO",
        FROM_RADV,
        &["MESA_SHADER_", "decl_var ", "decl_function ", " ssa_", "@load_", "@store_", "= load_const"],
    ),
    ("SPIR-V", FROM_RADV, &["; SPIR-V", "OpCapability", "OpEntryPoint", "= Op", "OpStore "]),
    (
        "LLVM IR",
        FROM_LLC,
        &[
            "target triple",
            "; ModuleID",
            "define amdgpu_",
            "@llvm.",
            "ret void",
            " i32 %",
            " float %",
            "ptr addrspace(",
        ],
    ),
    ("OpenCL or HIP source", FROM_CLANG, &["__kernel", "kernel void", "__global__", "get_global_id(", "get_local_id("]),
    ("GLSL source", FROM_RADV, &["#version ", "layout(", "layout (", "gl_", "void main(", "vec4 "]),
    ("HLSL source", FROM_RADV, &["[numthreads(", "SV_Target", "SV_Position", "cbuffer "]),
];

fn refusal(what: &str, cure: &str) -> Error {
    Error::new(format!("this looks like {what}, but Wavelens reads ACO's IR, AMDGPU assembly and MIR; {cure}"))
}

pub(super) fn language<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Error {
    let named = |line: Line| LANGUAGES.iter().find(|(.., marks)| marks.iter().any(|mark| line.text.contains(mark)));
    match lines.by_ref().take(10_000).find_map(named) {
        Some((what, cure, _)) => refusal(what, cure),
        None => Error::new("found no instructions in the text; Wavelens reads ACO's IR, AMDGPU assembly and MIR"),
    }
}

pub(super) fn binary(pasted: &str) -> Option<Error> {
    const UTF_16: &str = "if it is UTF-16 without a byte-order mark, save it as UTF-8";
    if let Some(container) = Container::of(pasted.as_bytes()) {
        return Some(Error::new(container.advice("FILE")));
    }
    let zeros = pasted.bytes().take(256).filter(|&byte| byte == 0).count();
    Some(match pasted.as_bytes() {
        [0x03, 0x02, 0x23, 0x07, ..] => refusal("a SPIR-V binary", FROM_RADV),
        [0x1f, 0xef, ..] | [b'P', b'K', 3, 4, ..] => refusal("a compressed file", "unpack it first"),
        _ if zeros > 4 => refusal("binary data", UTF_16),
        _ => return None,
    })
}
