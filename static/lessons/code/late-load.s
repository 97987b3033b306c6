; gpu: navi31 wave: 32
; options: listing=unscheduled
v_mul_f32 v2, v1, v1
v_add_f32 v2, v2, v1
v_mul_f32 v2, v2, v2
v_add_f32 v2, v2, v1
v_mul_f32 v2, v2, v2
v_add_f32 v2, v2, v1
global_load_b32 v3, v0, s[0:1]
s_waitcnt vmcnt(0)
v_mul_f32 v4, v3, v2
s_endpgm
