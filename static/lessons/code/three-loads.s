; gpu: navi31 wave: 32
global_load_b32 v1, v0, s[0:1]
global_load_b32 v2, v0, s[2:3]
global_load_b32 v3, v0, s[4:5]
v_mul_f32 v4, v1, v1
v_mul_f32 v5, v3, v3
v_mul_f32 v6, v2, v2
s_endpgm
