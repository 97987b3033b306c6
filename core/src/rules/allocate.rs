//! The rules of `allocate`. They are Wavelens's own, and not ACO's.

use super::rule::catalogue;

catalogue! { AllocateRule, "allocate":
    Illustration = "allocate-illustration" {
        title: "An illustration, not ACO's allocation",
        when: "The text has SSA but no final listing, so its values have no registers.",
        effect: "A plain allocator gives each value one register for its whole life and turns pseudo-instructions into \
            real ones. ACO would choose other registers and make fewer moves, so its waits and hazards would differ.",
        why: "The later passes work on registers, and could not be shown at all without some.",
    }
    LowestFree = "allocate-lowest-free" {
        title: "The lowest free register",
        when: "An instruction defines a value. Registers whose values it reads for the last time count as free.",
        effect: "The value gets the lowest free registers, unless sharing one with a copy or a phi saves a move. Scalar \
            pairs start at an even number, and wider ones at a multiple of 4. Linear VGPRs are kept apart from the rest.",
        why: "Fewer registers per wave leave room for more waves.",
    }
    FixedRegister = "allocate-fixed-register" {
        title: "Values that must be in one register",
        when: "An operand or a result is fixed to a register, such as `scc` or `m0`.",
        effect: "The value stays there if all its readers want it there, in the same block and before anything \
            overwrites it. Otherwise it lives in an ordinary register, and is moved in and out.",
        why: "Many values need these few registers in turn.",
    }
    TiedOperand = "allocate-tied-operand" {
        title: "A result that replaces an operand",
        when: "The encoding has one register for both an operand and the result, as in `v_fmac_f32`.",
        effect: "The result takes over the operand's register. If the operand is still needed, it is copied first.",
        why: "The instruction destroys that operand.",
    }
    Copy = "allocate-copy" {
        title: "Vectors and copies become moves",
        when: "A pseudo-instruction builds a vector, takes one apart or copies values.",
        effect: "Each register that is not in place gets a move. Values narrower than 32 bits have a VGPR of their \
            own, and are shifted in and out of vectors.",
        why: "To the hardware a vector is only a run of neighbouring registers.",
    }
    Phi = "allocate-phi" {
        title: "Phis become moves in the predecessors",
        when: "A block starts with `p_phi` or `p_linear_phi`.",
        effect: "Each predecessor moves its operand into the result's register: a logical one at `p_logical_end`, while \
            its lanes are still active, and a linear one just before its branch.",
        why: "No instruction can ask which way a lane or the wave has come.",
    }
    Branch = "allocate-branch" {
        title: "Pseudo-branches become real ones",
        when: "A block ends in `p_branch`, `p_cbranch_z` or `p_cbranch_nz`.",
        effect: "It becomes `s_branch`, or an `s_cbranch` on `scc`, `vcc` or `exec`. A jump to the next block is dropped.",
        why: "A real branch names one target and otherwise runs on.",
    }
    Marker = "allocate-marker" {
        title: "Markers are dropped",
        when: "The phis have their moves.",
        effect: "`p_logical_start` and `p_logical_end` are taken out. `p_barrier` stays, for the pass that inserts waits.",
        why: "They only tell the compiler where a block's per-lane code begins and ends.",
    }
    Pinned = "allocate-pinned" {
        title: "Other pseudo-instructions stay",
        when: "A pseudo-instruction is none of the above, such as `p_reduce`.",
        effect: "It gets registers and stays as one line that nothing is scheduled across. The instructions that ACO \
            would make of it, and their waits and hazards, are missing.",
        why: "Expanding each of them would take a large part of a compiler.",
    }
    NoSpilling = "allocate-no-spilling" {
        title: "No spilling",
        when: "The values need more registers than the hardware has.",
        effect: "Allocation goes on with registers that do not exist. Extra SGPRs are numbered from `s128`.",
        why: "Spill code would hide the program that the illustration is meant to show.",
    }
}
