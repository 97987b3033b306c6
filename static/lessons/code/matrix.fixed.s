; gpu: gfx942 wave: 64
v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], 0
v_mfma_f32_16x16x16_f16 v[0:3], v[8:9], v[10:11], v[0:3]
s_nop 6
v_add_f32 v12, v0, v13
s_endpgm
