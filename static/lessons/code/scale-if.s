; gpu: navi31 wave: 32
s_mov_b32 s4, exec_lo
v_cmpx_gt_u32 s3, v0
v_lshlrev_b32 v1, 2, v0
global_load_b32 v2, v1, s[0:1]
s_waitcnt vmcnt(0)
v_mul_f32 v3, s2, v2
global_store_b32 v1, v3, s[0:1]
s_mov_b32 exec_lo, s4
s_endpgm
