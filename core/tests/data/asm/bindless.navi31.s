BB0:
	s_mov_b32 s0, s3                                            ; be800003
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_b128 s[8:11], s[2:3], 0x10                           ; f4080201 f8000010
	s_wqm_b32 exec_lo, exec_lo                                  ; befe1c7e
	s_mov_b32 m0, s5                                            ; befd0005
	lds_param_load v2, attr1.x wait_vdst:15                     ; ce0f0402
	s_waitcnt expcnt(0)                                         ; bf89fff0
	v_mov_b32_dpp v2, v2 quad_perm:[0,0,0,0] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 7e0402fa ff0c0002
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	buffer_load_b128 v[4:7], v2, s[8:11], 0 offen               ; e05c0000 80420402
	lds_param_load v3, attr0.x wait_vdst:15                     ; ce0f0003
	lds_param_load v8, attr0.y wait_vdst:15                     ; ce0f0108
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_mov_b32 s5, exec_lo                                       ; be85007e
	v_interp_p10_f32 v9, v3, v0, v3 wait_exp:1                  ; cd000109 040e0103
	v_interp_p10_f32 v10, v8, v0, v8                            ; cd00000a 04220108
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_1) ; bf8700a2
	v_interp_p2_f32 v3, v3, v1, v9 wait_exp:7                   ; cd010703 04260303
	v_interp_p2_f32 v8, v8, v1, v10 wait_exp:7                  ; cd010708 042a0308
	v_dual_mov_b32 v95, v8 :: v_dual_mov_b32 v94, v3            ; ca100108 5f5e0103
	s_set_inst_prefetch_distance 0x2                            ; bf840002
	s_nop 0                                                     ; bf800000
	(then repeated 2 times)
BB1:
	s_waitcnt vmcnt(0)                                          ; bf8903f7
	v_readfirstlane_b32 s6, v4                                  ; 7e0c0504
	v_readfirstlane_b32 s7, v6                                  ; 7e0e0506
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(SALU_CYCLE_1) ; bf8704b2
	v_cmp_eq_i32_e32 vcc_lo, s6, v4                             ; 7c840806
	v_cmp_eq_i32_e64 s12, s7, v6                                ; d442000c 00020c07
	s_and_b32 s12, vcc_lo, s12                                  ; 8b0c0c6a
	s_and_saveexec_b32 s12, s12                                 ; be8c200c
	s_cbranch_execz BB9                                         ; bfa5000a
BB2:
	s_lshl_b32 s7, s7, 4                                        ; 84078407
	s_lshl_b32 s6, s6, 6                                        ; 84068606
	s_clause 0x1                                                ; bf850001
	s_load_b128 s[16:19], s[2:3], s7 offset:0x20                ; f4080401 0e000020
	s_load_b256 s[24:31], s[0:1], s6                            ; f40c0600 0c000000
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	image_sample v[12:15], v[94:95], s[24:31], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D ; f06c0f04 10060c5e
BB9:
	s_and_not1_wrexec_b32 s12, s12                              ; be8c360c
	s_cbranch_scc1 BB1                                          ; bfa2ffea
BB10:
	s_set_inst_prefetch_distance 0x3                            ; bf840003
	s_load_b128 s[12:15], s[2:3], 0x20                          ; f4080301 f8000020
	s_mov_b32 exec_lo, s5                                       ; befe0005
	lds_param_load v2, attr0.z wait_vdst:15                     ; ce0f0202
	lds_param_load v4, attr0.w wait_vdst:1                      ; ce010304
	v_subrev_f32_dpp v3, v3, v3 quad_perm:[0,0,0,0] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0a0606fa ff0c0003
	v_subrev_f32_dpp v8, v8, v8 quad_perm:[0,0,0,0] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0a1010fa ff0c0008
	s_mov_b32 s7, exec_lo                                       ; be87007e
	s_delay_alu instid0(VALU_DEP_2)                             ; bf870002
	v_mov_b32_dpp v16, v3 quad_perm:[1,1,1,1] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 7e2002fa ff0c5503
	v_mov_b32_dpp v18, v3 quad_perm:[2,2,2,2] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 7e2402fa ff0caa03
	v_mov_b32_dpp v17, v8 quad_perm:[1,1,1,1] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 7e2202fa ff0c5508
	v_mov_b32_dpp v19, v8 quad_perm:[2,2,2,2] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 7e2602fa ff0caa08
	v_interp_p10_f32 v6, v2, v0, v2 wait_exp:1                  ; cd000106 040a0102
	v_interp_p10_f32 v0, v4, v0, v4                             ; cd000000 04120104
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_1) ; bf8700a2
	v_interp_p2_f32 v3, v2, v1, v6 wait_exp:7                   ; cd010703 041a0302
	v_interp_p2_f32 v2, v4, v1, v0 wait_exp:7                   ; cd010702 04020304
	v_dual_mov_b32 v21, v2 :: v_dual_mov_b32 v20, v3            ; ca100102 15140103
	s_nop 0                                                     ; bf800000
	(then repeated 10 times)
BB11:
	v_readfirstlane_b32 s6, v5                                  ; 7e0c0505
	s_delay_alu instid0(VALU_DEP_1)                             ; bf870001
	v_cmpx_eq_i32_e32 s6, v5                                    ; 7d840a06
	s_cbranch_execz BB19                                        ; bfa50006
BB12:
	s_lshl_b32 s6, s6, 6                                        ; 84068606
	s_load_b256 s[16:23], s[0:1], s6                            ; f40c0400 0c000000
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	image_sample_d v[8:11], v[16:21], s[16:23], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_2D ; f0700f04 0c040810
BB19:
	s_and_not1_wrexec_b32 s7, s7                                ; be873607
	s_cbranch_scc1 BB11                                         ; bfa2fff4
BB20:
	s_mov_b32 exec_lo, s5                                       ; befe0005
	s_lshl_b32 s4, s4, 4                                        ; 84048404
	s_buffer_load_b128 s[4:7], s[8:11], s4                      ; f4280104 08000000
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	s_lshl_b32 s6, s6, 4                                        ; 84068406
	s_lshl_b32 s4, s4, 6                                        ; 84048604
	s_clause 0x1                                                ; bf850001
	s_load_b128 s[8:11], s[2:3], s6 offset:0x20                 ; f4080201 0c000020
	s_load_b256 s[16:23], s[0:1], s4                            ; f40c0400 08000000
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	image_sample v[0:3], v[2:3], s[16:23], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D ; f06c0f04 08040002
	s_waitcnt vmcnt(1)                                          ; bf8907f7
	v_sub_f32_e32 v8, v8, v12                                   ; 08101908
	v_dual_sub_f32 v10, v10, v14 :: v_dual_sub_f32 v11, v11, v15 ; c94a1d0a 0a0a1f0b
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2) ; bf870122
	v_dual_fmac_f32 v12, v7, v8 :: v_dual_sub_f32 v9, v9, v13   ; c80a1107 0c081b09
	v_fmac_f32_e32 v15, v7, v11                                 ; 561e1707
	v_dual_fmac_f32 v14, v10, v7 :: v_dual_fmac_f32 v13, v7, v9 ; c8000f0a 0e0c1307
	s_waitcnt vmcnt(0)                                          ; bf8903f7
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2) ; bf870121
	v_dual_sub_f32 v1, v1, v13 :: v_dual_sub_f32 v0, v0, v12    ; c94a1b01 01001900
	v_dual_sub_f32 v3, v3, v15 :: v_dual_sub_f32 v2, v2, v14    ; c94a1f03 03021d02
	v_fma_mixlo_f16 v0, s7, v0, v12                             ; cc210000 04320007
	v_fma_mixhi_f16 v0, s7, v1, v13                             ; cc220000 04360207
	v_fma_mixlo_f16 v1, s7, v2, v14                             ; cc210001 043a0407
	v_fma_mixhi_f16 v1, s7, v3, v15                             ; cc220001 043e0607
	exp mrt0 v0, v1, off, off done                              ; f8000803 80800100
	s_nop 0                                                     ; bf800000
	s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)                        ; bfb60003
	s_endpgm                                                    ; bfb00000
