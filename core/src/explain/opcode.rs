//! What an opcode does, in a line.

use crate::ir::{Class, Format, Instr};

/// By the start of the name. The first that fits counts.
const SPECIAL: &[(&str, &str)] = &[
    ("p_startpgm", "Marks the start, and defines the registers that the hardware fills in."),
    (
        "p_logical_start",
        "Marks where the shader's own work in this block begins, after the code that steers the wave \
        as a whole.",
    ),
    (
        "p_logical_end",
        "Marks where the shader's own work in this block ends, before the code that steers the wave as \
        a whole.",
    ),
    ("p_phi", "Takes, for each lane, the value from the block that the lane came through."),
    ("p_linear_phi", "Takes the value from the block that the wave came through."),
    ("p_parallelcopy", "Copies all its operands to its results at once."),
    ("p_create_vector", "Joins values into consecutive registers. Often it costs nothing."),
    ("p_split_vector", "Splits a value into its parts. Often it costs nothing."),
    ("p_extract_vector", "Takes one part of a value. Often it costs nothing."),
    (
        "p_barrier",
        "Orders memory accesses of the storage classes that it names. It becomes waits, and perhaps an s_barrier.",
    ),
    ("p_pops", "Enters, waits for or leaves the part of the shader in which overlapping pixels take turns."),
    ("p_spill", "Puts a scalar value away in a lane of a VGPR."),
    ("p_reload", "Fetches a scalar value that was put away."),
    ("s_waitcnt_depctr", "Holds the wave until work inside the shader core, such as register writes, has finished."),
    (
        "s_wait_event",
        "Holds the wave until earlier pixels at the same place have left the part of the shader in \
        which they take turns.",
    ),
    (
        "s_wait_xcnt",
        "Holds the wave until at most the given number of accesses could still be run again after a page \
        fault.",
    ),
    ("s_set_vgpr_msb", "Chooses, for each operand of what follows, one of the four banks of 256 VGPRs."),
    ("global_prefetch", "Asks for memory to be brought into a cache. Nothing waits for that."),
    ("s_wait", "Holds the wave until at most the given number of memory operations are unfinished."),
    ("s_delay_alu", "A hint that an instruction needs a recent result, so that another wave can run meanwhile."),
    ("s_clause", "A hint that the next memory instructions should issue with no other wave's between them."),
    (
        "s_nop",
        "Does nothing, to keep other instructions apart. s_nop 0 gives one wait state, s_nop 1 gives two, and \
        so on.",
    ),
    ("v_nop", "Does nothing, in the vector unit."),
    ("s_barrier", "Makes the waves of a workgroup wait for each other."),
    ("s_sendmsg", "Sends a message to a part of the GPU that does not run shaders."),
    ("s_setprio", "Sets the wave's priority against the other waves of its SIMD."),
    ("s_endpgm", "Ends the wave."),
    ("v_cmpx", "Compares in each lane, and switches off the lanes in which the result is false."),
    ("v_cmp", "Compares in each lane, and writes a mask with one bit per lane."),
    ("v_cndmask", "Chooses one of two values in each lane, by that lane's bit of a mask."),
    ("v_readfirstlane", "Copies the first active lane's value to a scalar register."),
    ("v_readlane", "Copies one lane's value to a scalar register."),
    ("v_writelane", "Copies a scalar value into one lane."),
    ("v_permlane", "Exchanges values between lanes."),
    ("v_interp", "Works out a value at this pixel, such as a colour, from its values at the triangle's corners."),
    ("ds_swizzle", "Exchanges values between lanes through the LDS unit, without touching its memory."),
    ("ds_bpermute", "Fetches values from other lanes through the LDS unit, without touching its memory."),
    ("image_sample", "Samples a texture, with filtering. The result takes hundreds of cycles."),
];

pub fn about(instr: &Instr) -> String {
    let name = instr.name();
    let special = SPECIAL.iter().find(|(start, _)| name.starts_with(start));
    special.map_or_else(|| by_format(instr), |(_, words)| (*words).into())
}

fn by_format(instr: &Instr) -> String {
    let access = |memory: &str, time: &str| match (
        instr.name().to_ascii_lowercase().contains("atomic"),
        instr.definitions.is_empty(),
    ) {
        (true, _) => format!("Reads and changes {memory} in one step."),
        (false, false) => format!("Reads {memory}. The result takes {time}."),
        (false, true) if instr.operands.is_empty() => "Controls a cache.".into(),
        (false, true) => format!("Writes {memory}. The wave does not wait for that by itself."),
    };
    let words = match (instr.format(), instr.class()) {
        (Format::Smem, _) => {
            return access("memory once for the whole wave, through the scalar cache", "tens of cycles or more");
        }
        (Format::Mubuf | Format::Mtbuf, _) => return access("a buffer, at an address per lane", "hundreds of cycles"),
        (Format::Mimg, _) => return access("an image, at a position per lane", "hundreds of cycles"),
        (Format::Flat | Format::Global, _) => return access("memory through a pointer per lane", "hundreds of cycles"),
        (Format::Scratch, _) => return access("each lane's private memory", "hundreds of cycles"),
        (Format::Ds, _) => return access("LDS, the memory that a workgroup shares", "tens of cycles"),
        (Format::Ldsdir, _) => "Loads from LDS straight into a VGPR, mostly a triangle's attributes.",
        (Format::Exp, _) => "Hands results, such as a position or a colour, to the next stage.",
        (Format::Unknown, _) => "Wavelens does not know this instruction, and moves nothing across it.",
        (Format::PseudoBranch, _) | (_, Class::Branch) => "A branch: the whole wave goes one way.",
        (Format::Vopd, _) => "Two vector operations packed into one instruction, which run at the same time.",
        (_, Class::Wmma | Class::Mfma) => "Multiplies small matrices that are spread over the lanes.",
        _ if instr.is_pseudo() => "A pseudo-instruction: the compiler replaces it with real ones later.",
        _ if instr.is_transcendental() => {
            "A transcendental function in each lane. It runs in a slower unit of its own."
        }
        _ if instr.is_salu() => "Scalar arithmetic or control: done once for the whole wave.",
        _ if instr.is_dpp() => "Vector arithmetic whose first operand comes from another lane.",
        _ => "Vector arithmetic: done in each active lane.",
    };
    words.into()
}
