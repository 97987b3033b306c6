; gpu: navi31 wave: 64
v_cndmask_b32 v2, v0, v1, s[4:5]
s_mov_b64 s[4:5], s[6:7]
s_waitcnt_depctr 0xfffe
s_and_b64 s[8:9], s[4:5], exec
s_endpgm
