	.amdgcn_target "amdgcn-amd-amdhsa--gfx908"
	.amdhsa_code_object_version 6
	.text
	.protected	ragged                  ; -- Begin function ragged
	.globl	ragged
	.p2align	8
	.type	ragged,@function
ragged:                                 ; @ragged
; %bb.0:
	s_load_dwordx2 s[6:7], s[4:5], 0x10
	s_load_dword s10, s[4:5], 0x18
	v_lshlrev_b32_e32 v6, 4, v0
	v_mov_b32_e32 v1, 0
	s_waitcnt lgkmcnt(0)
	global_load_dwordx4 v[2:5], v6, s[6:7]
	v_mov_b32_e32 v7, s7
	v_add_co_u32_e32 v6, vcc, s6, v6
	s_cmp_eq_u32 s10, 0
	v_addc_co_u32_e32 v7, vcc, 0, v7, vcc
	s_waitcnt vmcnt(0)
	v_accvgpr_write_b32 a0, v2
	v_accvgpr_write_b32 a1, v3
	v_accvgpr_write_b32 a2, v4
	v_accvgpr_write_b32 a3, v5
	s_cbranch_scc1 .LBB0_18
; %bb.1:
	s_load_dwordx4 s[0:3], s[4:5], 0x0
	v_cvt_f32_ubyte0_e32 v10, v0
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v11, s1
	s_branch .LBB0_3
.LBB0_2:                                ; %Flow17
                                        ;   in Loop: Header=BB0_3 Depth=1
	s_andn2_b64 vcc, exec, s[4:5]
	s_cbranch_vccz .LBB0_18
.LBB0_3:                                ; =>This Inner Loop Header: Depth=1
	v_lshlrev_b64 v[2:3], 3, v[0:1]
	global_load_dword v12, v1, s[2:3]
	v_add_co_u32_e32 v2, vcc, s0, v2
	v_addc_co_u32_e32 v3, vcc, v11, v3, vcc
	global_load_dwordx2 v[8:9], v[2:3], off
	v_accvgpr_read_b32 v2, a3
	v_accvgpr_read_b32 v14, a2
	v_accvgpr_read_b32 v3, a1
	v_accvgpr_write_b32 a7, v2
	v_accvgpr_read_b32 v2, a0
	v_accvgpr_write_b32 a6, v14
	v_accvgpr_write_b32 a5, v3
	v_accvgpr_write_b32 a4, v2
	s_waitcnt vmcnt(1)
	v_and_b32_e32 v13, 1, v12
	v_cmp_eq_u32_e32 vcc, 0, v13
	v_readfirstlane_b32 s1, v12
	s_cbranch_vccnz .LBB0_5
; %bb.4:                                ;   in Loop: Header=BB0_3 Depth=1
	s_waitcnt vmcnt(0)
	v_mfma_f32_16x16x16f16 a[4:7], v[8:9], v[8:9], a[0:3]
.LBB0_5:                                ;   in Loop: Header=BB0_3 Depth=1
	s_bitcmp0_b32 s1, 1
	s_cbranch_scc1 .LBB0_7
; %bb.6:                                ;   in Loop: Header=BB0_3 Depth=1
	s_waitcnt vmcnt(0)
	v_pk_add_f16 v3, v9, v9
	v_pk_add_f16 v2, v8, v8
	s_bitcmp0_b32 s1, 2
	s_mov_b64 s[8:9], 0
	v_mfma_f32_16x16x16f16 a[0:3], v[8:9], v[2:3], a[4:7]
	s_cselect_b64 s[4:5], -1, 0
	s_branch .LBB0_8
.LBB0_7:                                ;   in Loop: Header=BB0_3 Depth=1
	s_mov_b64 s[8:9], -1
	s_mov_b64 s[4:5], 0
                                        ; implicit-def: $agpr0_agpr1_agpr2_agpr3
.LBB0_8:                                ; %Flow14
                                        ;   in Loop: Header=BB0_3 Depth=1
	s_andn2_b64 vcc, exec, s[8:9]
	s_mov_b32 s11, 2
	s_cbranch_vccnz .LBB0_10
; %bb.9:                                ;   in Loop: Header=BB0_3 Depth=1
	v_accvgpr_read_b32 v14, a4
	v_accvgpr_read_b32 v2, a5
	v_accvgpr_read_b32 v3, a6
	v_accvgpr_write_b32 a0, v14
	v_accvgpr_read_b32 v14, a7
	s_bitcmp0_b32 s1, 3
	v_accvgpr_write_b32 a1, v2
	v_accvgpr_write_b32 a2, v3
	v_accvgpr_write_b32 a3, v14
	s_mov_b32 s11, 4
	s_cselect_b64 s[4:5], -1, 0
.LBB0_10:                               ; %Flow15
                                        ;   in Loop: Header=BB0_3 Depth=1
	s_andn2_b64 vcc, exec, s[4:5]
	s_cbranch_vccnz .LBB0_14
; %bb.11:                               ;   in Loop: Header=BB0_3 Depth=1
	s_nop 2
	v_accvgpr_read_b32 v5, a3
	v_accvgpr_read_b32 v2, a0
	v_accvgpr_read_b32 v4, a2
	v_accvgpr_read_b32 v3, a1
	v_cmp_gt_f32_e32 vcc, v2, v10
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB0_13
; %bb.12:                               ;   in Loop: Header=BB0_3 Depth=1
	s_waitcnt vmcnt(0)
	v_lshlrev_b64 v[8:9], 4, v[0:1]
	v_mov_b32_e32 v12, s7
	v_add_co_u32_e32 v8, vcc, s6, v8
	v_addc_co_u32_e32 v9, vcc, v12, v9, vcc
	global_store_dwordx4 v[8:9], v[2:5], off
.LBB0_13:                               ; %Flow
                                        ;   in Loop: Header=BB0_3 Depth=1
	s_or_b64 exec, exec, s[4:5]
	s_mov_b32 s11, 0
.LBB0_14:                               ; %NodeBlock
                                        ;   in Loop: Header=BB0_3 Depth=1
	s_mov_b64 s[4:5], -1
	s_cmp_gt_i32 s11, 3
	s_mov_b64 s[8:9], -1
	s_cbranch_scc0 .LBB0_16
; %bb.15:                               ; %Flow16
                                        ;   in Loop: Header=BB0_3 Depth=1
	s_andn2_b64 vcc, exec, s[8:9]
	s_cbranch_vccnz .LBB0_2
	s_branch .LBB0_17
.LBB0_16:                               ; %LeafBlock
                                        ;   in Loop: Header=BB0_3 Depth=1
	s_cmp_eq_u32 s11, 0
	s_cselect_b64 s[8:9], -1, 0
	s_andn2_b64 vcc, exec, s[8:9]
	s_cbranch_vccnz .LBB0_2
.LBB0_17:                               ;   in Loop: Header=BB0_3 Depth=1
	s_add_i32 s10, s10, -1
	s_add_u32 s2, s2, 4
	s_addc_u32 s3, s3, 0
	s_cmp_eq_u32 s10, 0
	v_add_u32_e32 v0, 0x100, v0
	s_cselect_b64 s[4:5], -1, 0
	s_branch .LBB0_2
.LBB0_18:
	v_accvgpr_read_b32 v0, a0
	v_accvgpr_read_b32 v1, a1
	v_accvgpr_read_b32 v2, a2
	v_accvgpr_read_b32 v3, a3
	v_add_f32_e32 v3, 1.0, v3
	v_add_f32_e32 v2, 1.0, v2
	v_add_f32_e32 v1, 1.0, v1
	v_add_f32_e32 v0, 1.0, v0
	global_store_dwordx4 v[6:7], v[0:3], off
	s_endpgm
