; gpu: gfx90a
.set base, 4
.macro fetch first, rest:vararg
    global_load_dword v[base+\first], v0, s[0:1] offset:4*\first
    .ifnb \rest
        fetch \rest
    .endif
.endm
f:
fetch 0, 1, 2
.irp r, 4, 5, 6
    s_waitcnt vmcnt(2-\+)
    v_add_f32 v1, v\r, v1
.endr
.irpc c, 012
.Lround\c\()_\@:
    v_readfirstlane_b32 s\c, v[.amdgcn.next_free_vgpr-1]
    s_cbranch_scc1 .Lround\c\()_\@
.endr
.rep 2
    .rept max(1, base>>1)
        v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]
    .endr
.endr
s_nop 0
(then repeated 2 times)
s_endpgm
