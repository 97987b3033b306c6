; gpu: navi31 wave: 32
v_mul_f32 v11, v0, v1
v_mul_f32 v12, v2, v3
v_add_f32 v13, v4, v5
s_endpgm
