; gpu: navi31 wave: 32
v_mul_f32 v1, v0, v0
v_mul_f32 v2, v4, v4
v_mul_f32 v3, v5, v5
v_add_f32 v6, v2, v0
s_endpgm
