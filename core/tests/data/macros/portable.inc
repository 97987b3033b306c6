; One spelling for the waits and barriers of every generation.
.include "kernel.inc"
.if .amdgcn.gfx_generation_number >= 12
    .macro await loads=-1, lds=-1, scalars=-1
        .ifge \loads
            s_wait_loadcnt \loads
        .endif
        .ifge \lds
            s_wait_dscnt \lds
        .endif
        .ifge \scalars
            s_wait_kmcnt \scalars
        .endif
    .endm
    .macro s_barrier
        s_barrier_signal -1
        s_barrier_wait -1
    .endm
.else
    .macro await loads=-1, lds=-1, scalars=-1
        .ifge \loads
            s_waitcnt vmcnt(\loads)
        .endif
        .if \scalars >= 0
            s_waitcnt lgkmcnt(0)
        .elseif \lds >= 0
            s_waitcnt lgkmcnt(\lds)
        .endif
    .endm
.endif
