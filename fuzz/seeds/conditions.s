.equ wide, 1<<1
.equiv late, later+1
.macro pick kind:req, name="a b", n=alignto(3, 4)
    .ifc \kind, load
        ds_read_b32 v\n, v0
    .elseif \n > 3 && !(wide ! 1)
        v_rcp_f32 v1, v0
    .else
        .exitm
    .endif
    .ifeqs "\name", "stop"
        .error "stopped"
    .endif
    .ifnes "\name", "a b"
        v_mul_f32 v2, v1, v3
    .endif
.endm
pick load, n=1
pick n=4, kind=alu, name=x
.if UNKNOWN
    .purgem pick
.elseif .option.machine_version_major >= 10
    s_waitcnt_depctr 0xfff
.endif
.ifnotdef later
    v_mov_b32 v[late], v1 /* a comment
    that goes on */
.endif
later = 2
.iflt late-9
    pick alu, , 2
.endif
#if 0
.err
#endif
s_endpgm
.end
