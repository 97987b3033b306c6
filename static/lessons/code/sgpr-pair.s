; gpu: gfx1201 wave: 32
v_mov_b32 v0, s0
s_mov_b32 s1, 7
s_mov_b32 s2, 9
v_mov_b32 v2, s2
v_mov_b32 v1, s1
s_endpgm
