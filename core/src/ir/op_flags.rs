//! The families that an opcode may belong to.

bitflags::bitflags! {
    /// The table's `flags` column, which spells these in lower case.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct OpFlags: u64 {
        /// `s_cbranch_…`.
        const CONDITIONAL_BRANCH = 1 << 0;
        /// A branch on `scc`.
        const TESTS_SCC = 1 << 1;
        /// A branch on whether `vcc` is zero.
        const TESTS_VCC = 1 << 2;
        /// A branch on whether `exec` is zero.
        const TESTS_EXEC = 1 << 3;
        /// Begins or ends a loop that runs the halves of a wave64 one after the other.
        const SUBVECTOR_LOOP = 1 << 4;
        /// Calls a function: `s_swappc_b64` or `s_call_b64`.
        const CALL = 1 << 5;
        /// `s_endpgm` and its variants.
        const ENDS_PROGRAM = 1 << 6;
        /// Ends the wave if all its pixels were discarded: `p_exit_early_if…`.
        const EARLY_EXIT = 1 << 7;
        /// `s_barrier`, and the parts into which GFX12 splits it.
        const WORKGROUP_BARRIER = 1 << 8;
        /// Waits on memory counters. `s_waitcnt_depctr` does not.
        const COUNTER_WAIT = 1 << 9;
        /// `s_sendmsg…`.
        const MESSAGE = 1 << 10;
        /// A message that returns a value.
        const AWAITS_REPLY = 1 << 11;
        /// Reads or sets state that no operand names: a hardware register, or the modes that skip or index vectors.
        const HIDDEN_STATE = 1 << 12;
        /// Sets a hardware register.
        const SETREG = 1 << 13;
        /// A scalar or vector move whose registers `m0` selects.
        const MOVREL = 1 << 14;
        /// `v_cmp_…` or `v_cmpx_…`.
        const COMPARE = 1 << 15;
        /// A vector sum or difference whose third operand is a carry.
        const CARRY_IN = 1 << 16;
        /// `v_cndmask_…`, whose third operand is a lane mask. Its VOPD half is not included.
        const SELECT = 1 << 17;
        /// The step of a division that reads `vcc`.
        const DIV_FMAS = 1 << 18;
        /// `v_readlane_b32`, in either encoding.
        const READLANE = 1 << 19;
        /// `v_writelane_b32`, in either encoding.
        const WRITELANE = 1 << 20;
        /// Moves values between lanes: `v_permlane…`.
        const PERMLANE = 1 << 21;
        /// RDNA's matrix multiplications, dense or sparse.
        const WMMA = 1 << 22;
        /// An atomic operation on memory. Those on LDS are not included.
        const ATOMIC = 1 << 23;
        /// Intersects a ray with a node of a bounding volume hierarchy.
        const BVH = 1 << 24;
        /// A vector load that writes only the low 16 bits of its last register.
        const FILLS_LOW_HALF = 1 << 40;
        /// The same for the high 16 bits.
        const FILLS_HIGH_HALF = 1 << 41;
        /// Scalar memory through a buffer descriptor.
        const SCALAR_BUFFER = 1 << 25;
        /// The loads among those.
        const SCALAR_BUFFER_LOAD = 1 << 26;
        /// Drops the contents of a cache.
        const INVALIDATES_CACHE = 1 << 27;
        /// Writes a cache's changed lines to memory.
        const WRITES_BACK_CACHE = 1 << 28;
        /// Enters, polls or leaves GFX9's pixel interlock: `p_pops…`.
        const POPS = 1 << 29;
        /// The comparisons that write `exec`: `v_cmpx_…`.
        const SETS_EXEC = 1 << 30;
        /// Reads the register that it writes, as `v_fmac_f32` does. Assembly does not repeat that operand.
        const READS_RESULT = 1 << 31;
        /// An image instruction that takes a sampler.
        const USES_SAMPLER = 1 << 32;
        /// ACO gives its result the register of its third operand. Not all with `READS_RESULT` are treated so.
        const ACCUMULATES = 1 << 33;
        /// From GFX11, a second ALU can run the upper 32 lanes of a wave64 alongside the lower.
        const SECOND_ALU = 1 << 34;
        /// A dot product: `v_dot…`.
        const DOT = 1 << 35;
        /// Copies an accumulation register into a VGPR.
        const ACC_READ = 1 << 36;
        /// Copies a VGPR or a constant into an accumulation register.
        const ACC_WRITE = 1 << 37;
        /// Exchanges some lanes of two registers, so that it reads and writes both.
        const LANE_SWAP = 1 << 38;
        /// A conversion whose `op_sel` chooses the byte or the half of the result that it writes.
        const BYTE_SELECT = 1 << 39;
        /// The same for four bits.
        const NIBBLE_SELECT = 1 << 42;
        /// A matrix instruction on 32-bit floats, which have a unit of their own from CDNA3.
        const SGEMM = 1 << 43;
        /// A matrix instruction on 64-bit floats.
        const DGEMM = 1 << 44;
        /// A matrix instruction whose `cbsz` and `blgp` choose the formats of A and B.
        const MIXED_FORMATS = 1 << 45;
        /// It runs on `asynccnt` alone.
        const ASYNC = 1 << 56;
        /// It runs on `tensorcnt` alone, and names only SGPRs.
        const TENSOR = 1 << 57;
        /// A vector access that only warms a cache, and that no wait finishes.
        const PREFETCH = 1 << 58;
    }
}
