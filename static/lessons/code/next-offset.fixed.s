; gpu: navi10 wave: 32
buffer_load_dword v1, v0, s[0:3], s4 offen
s_waitcnt_depctr 0xffe3
s_add_u32 s4, s4, 64
s_endpgm
