; gpu: navi31 wave: 32
v_rsq_f32 v4, v3
v_mov_b32 v10, 0
v_mov_b32 v11, 0
v_mov_b32 v12, 0
v_mov_b32 v13, 0
v_mov_b32 v14, 0
v_mov_b32 v15, 0
v_mul_f32 v0, v0, v4
s_endpgm
