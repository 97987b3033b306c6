; gpu: navi31 wave: 32
; options: listing=unscheduled
ds_load_b32 v1, v0
v_mul_f32 v2, v1, v1
v_mul_f32 v4, v3, v3
v_add_f32 v4, v4, v3
v_mul_f32 v4, v4, v4
v_add_f32 v4, v4, v3
v_add_f32 v5, v2, v4
s_endpgm
