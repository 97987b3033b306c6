; gpu: navi31 wave: 32
again:
v_add_f32 v2, v2, v1
v_sqrt_f32 v1, v2
s_sub_u32 s0, s0, 1
s_cmp_lg_u32 s0, 0
s_cbranch_scc1 again
s_endpgm
