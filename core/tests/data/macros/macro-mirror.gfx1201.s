; Reverses two rows through LDS. Nested includes choose the waits, and a macro stands in for an opcode.
.amdgcn_target "amdgcn-amd-amdhsa--gfx1201"
.include "kernel.inc"
.include "portable.inc"
.ifndef ROW
    ROW = 512
.endif

.macro move row
    await loads=1-\row
    ds_store_b32 v1, v[2+\row] offset:ROW*\row
.endm

begin_kernel mirror
    s_load_b128 s[4:7], s[0:1], 0
    v_lshlrev_b32 v1, 2, v0
    v_sub_nc_u32 v4, ROW-4, v1
    await scalars=0
    global_load_b32 v2, v1, s[4:5]
    global_load_b32 v3, v1, s[4:5] offset:ROW
    move 0
    move 1
    await ,0
    s_barrier
    ds_load_b32 v5, v4
    ds_load_b32 v6, v4 offset:ROW
.purgem move
.macro move row
    await lds=1-\row
    global_store_b32 v1, v[5+\row], s[6:7] offset:ROW*\row
.endm
    move 0
    move 1
.ifdef TRACING
    this line is never read (
.endif
end_kernel mirror, 2*ROW
