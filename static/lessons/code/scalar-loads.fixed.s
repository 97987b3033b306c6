; gpu: navi31 wave: 32
s_load_b32 s4, s[0:1], 0x0
s_load_b32 s5, s[2:3], 0x0
s_waitcnt lgkmcnt(0)
v_mul_f32 v1, s4, v0
s_endpgm
