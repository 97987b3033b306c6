BB0:
	s_mov_b32 s0, s3                                            ; be800303
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[8:11], s[2:3], 0x10                        ; f4080201 fa000010
	s_wqm_b64 exec, exec                                        ; befe0a7e
	s_mov_b32 m0, s5                                            ; befc0305
	v_interp_mov_f32_e32 v2, p0, attr1.x                        ; c80a0402
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_load_dwordx4 v[4:7], v2, s[8:11], 0 offen            ; e0381000 80020402
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_mov_b64 s[6:7], exec                                      ; be86047e
	v_interp_p1_f32_e32 v3, v0, attr0.x                         ; c80c0000
	v_interp_p1_f32_e32 v8, v0, attr0.y                         ; c8200100
	v_interp_p2_f32_e32 v3, v1, attr0.x                         ; c80d0001
	v_interp_p2_f32_e32 v8, v1, attr0.y                         ; c8210101
	v_mov_b32_e32 v22, v3                                       ; 7e2c0303
	v_mov_b32_e32 v23, v8                                       ; 7e2e0308
BB1:
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_readfirstlane_b32 s5, v4                                  ; 7e0a0504
	v_readfirstlane_b32 s12, v6                                 ; 7e180506
	v_cmp_eq_i32_e32 vcc, s5, v4                                ; 7d040805
	v_cmp_eq_i32_e64 s[14:15], s12, v6                          ; d482000e 00020c0c
	s_and_b64 s[14:15], vcc, s[14:15]                           ; 878e0e6a
	s_and_saveexec_b64 s[14:15], s[14:15]                       ; be8e240e
	s_cbranch_execz BB9                                         ; bf88000a
BB2:
	s_lshl_b32 s12, s12, 4                                      ; 8f0c840c
	s_lshl_b32 s5, s5, 6                                        ; 8f058605
	s_clause 0x1                                                ; bfa10001
	s_load_dwordx4 s[16:19], s[2:3], s12 offset:0x20            ; f4080401 18000020
	s_load_dwordx8 s[24:31], s[0:1], s5                         ; f40c0600 0a000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	image_sample v[12:15], v[22:23], s[24:31], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D ; f0800f08 00860c16
BB9:
	s_waitcnt_depctr 0xffe3                                     ; bfa3ffe3
	s_andn2_wrexec_b64 s[14:15], s[14:15]                       ; be8e3a0e
	s_cbranch_scc1 BB1                                          ; bf85ffea
BB10:
	s_load_dwordx4 s[12:15], s[2:3], 0x20                       ; f4080301 fa000020
	s_mov_b64 exec, s[6:7]                                      ; befe0406
	v_subrev_f32_dpp v3, v3, v3 quad_perm:[0,0,0,0] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0a0606fa ff0c0003
	v_subrev_f32_dpp v8, v8, v8 quad_perm:[0,0,0,0] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0a1010fa ff0c0008
	v_interp_p1_f32_e32 v2, v0, attr0.z                         ; c8080200
	v_interp_p1_f32_e32 v0, v0, attr0.w                         ; c8000300
	v_interp_p2_f32_e32 v2, v1, attr0.z                         ; c8090201
	v_interp_p2_f32_e32 v0, v1, attr0.w                         ; c8010301
	s_mov_b64 s[16:17], exec                                    ; be90047e
	v_mov_b32_dpp v16, v3 quad_perm:[1,1,1,1] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 7e2002fa ff0c5503
	v_mov_b32_dpp v18, v3 quad_perm:[2,2,2,2] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 7e2402fa ff0caa03
	v_mov_b32_dpp v17, v8 quad_perm:[1,1,1,1] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 7e2202fa ff0c5508
	v_mov_b32_dpp v19, v8 quad_perm:[2,2,2,2] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 7e2602fa ff0caa08
	s_nop 0                                                     ; bf800000
	(then repeated 3 times)
BB11:
	v_readfirstlane_b32 s5, v5                                  ; 7e0a0505
	v_cmpx_eq_i32_e32 s5, v5                                    ; 7d240a05
	s_cbranch_execz BB19                                        ; bf880008
BB12:
	s_lshl_b32 s5, s5, 6                                        ; 8f058605
	s_load_dwordx8 s[24:31], s[0:1], s5                         ; f40c0600 0a000000
	v_mov_b32_e32 v20, v2                                       ; 7e280302
	v_mov_b32_e32 v21, v0                                       ; 7e2a0300
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	image_sample_d v[8:11], v[16:21], s[24:31], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_2D ; f0880f08 00660810
BB19:
	s_waitcnt_depctr 0xffe3                                     ; bfa3ffe3
	s_andn2_wrexec_b64 s[16:17], s[16:17]                       ; be903a10
	s_cbranch_scc1 BB11                                         ; bf85fff2
BB20:
	s_mov_b64 exec, s[6:7]                                      ; befe0406
	s_lshl_b32 s4, s4, 4                                        ; 8f048404
	s_buffer_load_dwordx4 s[4:7], s[8:11], s4                   ; f4280104 08000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_lshl_b32 s6, s6, 4                                        ; 8f068406
	s_lshl_b32 s4, s4, 6                                        ; 8f048604
	s_clause 0x1                                                ; bfa10001
	s_load_dwordx4 s[8:11], s[2:3], s6 offset:0x20              ; f4080201 0c000020
	s_load_dwordx8 s[16:23], s[0:1], s4                         ; f40c0400 08000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	image_sample v[0:3], [v0, v2], s[16:23], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D ; f0800f0a 00440000 00000002
	s_waitcnt vmcnt(1)                                          ; bf8c3f71
	v_sub_f32_e32 v8, v8, v12                                   ; 08101908
	v_sub_f32_e32 v9, v9, v13                                   ; 08121b09
	v_sub_f32_e32 v10, v10, v14                                 ; 08141d0a
	v_sub_f32_e32 v11, v11, v15                                 ; 08161f0b
	v_mac_f32_e32 v12, v7, v8                                   ; 3e181107
	v_mac_f32_e32 v13, v7, v9                                   ; 3e1a1307
	v_mac_f32_e32 v14, v7, v10                                  ; 3e1c1507
	v_mac_f32_e32 v15, v7, v11                                  ; 3e1e1707
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_sub_f32_e32 v0, v0, v12                                   ; 08001900
	v_sub_f32_e32 v1, v1, v13                                   ; 08021b01
	v_sub_f32_e32 v2, v2, v14                                   ; 08041d02
	v_sub_f32_e32 v3, v3, v15                                   ; 08061f03
	v_fma_mixlo_f16 v0, s7, v0, v12                             ; cc210000 04320007
	v_fma_mixhi_f16 v0, s7, v1, v13                             ; cc220000 04360207
	v_fma_mixlo_f16 v1, s7, v2, v14                             ; cc210001 043a0407
	v_fma_mixhi_f16 v1, s7, v3, v15                             ; cc220001 043e0607
	exp mrt0 v0, v0, v1, v1 done compr vm                       ; f8001c0f 80800100
	s_endpgm                                                    ; bf810000
