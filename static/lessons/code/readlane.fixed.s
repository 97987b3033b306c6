; gpu: vega10 wave: 64
v_readfirstlane_b32 s4, v1
v_mov_b32 v3, 0
s_nop 3
buffer_load_dword v2, v0, s[0:3], s4 offen
s_endpgm
