; gpu: vega10 wave: 64
v_add_f32 v1, v0, v0
v_mov_b32 v3, 0
v_mov_b32_dpp v2, v1 row_shr:1 row_mask:0xf bank_mask:0xf
s_endpgm
