; Evaluates a polynomial. Alternate macro syntax, macros that define macros, and recursion.
.amdgcn_target "amdgcn-amd-amdhsa--gfx906"
.include "kernel.inc"
TERMS = 5
.altmacro

.macro name_term index, register
    .macro fetch_term\index
        global_load_dword v\register, v1, s[6:7] offset:256*\index
    .endm
    .set term\index, \register
.endm

.macro fetch_one index
    fetch_term\index
.endm

.macro fold index, younger
    s_waitcnt vmcnt(younger)
    v_fma_f32 v3, v3, v2, v[term\index]
    .ifeq younger
        .exitm
    .endif
    fold %index+1, %younger-1
.endm

.macro twice what
    what
    what
.endm

n = 0
.rept TERMS
    name_term %n, %8+2*n
    n = n + 1
.endr

begin_kernel horner
    s_load_dwordx4 s[4:7], s[0:1], 0
    v_lshlrev_b32 v1, 2, v0
    v_mov_b32 v3, 0
    s_waitcnt lgkmcnt(0)
    global_load_dword v2, v1, s[4:5]
    n = 0
    .rept TERMS
        fetch_one %n
        n = n + 1
    .endr
    fold 0, %TERMS-1
    twice <v_mul_f32 v3, v3, v3>
.noaltmacro
    global_store_dword v1, v3, s[4:5]
end_kernel horner
