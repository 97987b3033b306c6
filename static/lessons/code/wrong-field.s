; gpu: navi31 wave: 32
v_rcp_f32 v1, v0
s_waitcnt_depctr 0xfffe
v_mul_f32 v2, v1, v3
s_endpgm
