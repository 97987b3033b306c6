	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 6
	.text
	.protected	attention               ; -- Begin function attention
	.globl	attention
	.p2align	8
	.type	attention,@function
attention:                              ; @attention
; %bb.0:
	s_load_dwordx2 s[2:3], s[0:1], 0x20
	s_load_dwordx8 s[4:11], s[0:1], 0x0
	v_mov_b32_e32 v7, 0
	s_waitcnt lgkmcnt(0)
	s_cmp_eq_u32 s2, 0
	s_cbranch_scc1 .LBB0_4
; %bb.1:
	v_lshlrev_b32_e32 v1, 3, v0
	global_load_dwordx2 v[12:13], v1, s[4:5]
	global_load_dwordx2 v[14:15], v1, s[4:5] offset:2048
	v_mov_b32_e32 v10, 0xf149f2ca
	v_mov_b32_e32 v1, 0
	v_mov_b32_e32 v2, 0
	v_mov_b32_e32 v3, 0
	v_mov_b32_e32 v4, 0
	v_mov_b32_e32 v5, 0
	v_mov_b32_e32 v6, v0
	v_mov_b32_e32 v8, v0
.LBB0_2:                                ; =>This Inner Loop Header: Depth=1
	v_lshl_add_u64 v[16:17], v[6:7], 3, s[6:7]
	global_load_dwordx2 v[20:21], v[16:17], off
	v_add_u32_e32 v18, 0x100, v6
	v_mov_b32_e32 v19, v7
	v_lshl_add_u64 v[16:17], v[18:19], 3, s[6:7]
	global_load_dwordx2 v[22:23], v[16:17], off
	v_mov_b32_e32 v9, v7
	v_lshl_add_u64 v[16:17], v[8:9], 3, s[8:9]
	global_load_dwordx2 v[24:25], v[16:17], off
	s_add_i32 s2, s2, -1
	v_add_u32_e32 v6, 0x200, v6
	v_add_u32_e32 v8, 0x100, v8
	s_cmp_lg_u32 s2, 0
	s_waitcnt vmcnt(2)
	v_mfma_f32_16x16x16_f16 v[16:19], v[12:13], v[20:21], 0
	s_waitcnt vmcnt(1)
	v_mfma_f32_16x16x16_f16 v[16:19], v[14:15], v[22:23], v[16:19]
	s_nop 6
	v_mul_f32_e32 v9, s3, v16
	v_mul_f32_e32 v11, s3, v17
	v_mul_f32_e32 v20, s3, v18
	v_mul_f32_e32 v21, s3, v19
	v_max3_f32 v9, v10, v9, v11
	v_max3_f32 v9, v9, v20, v21
	s_nop 1
	v_mov_b32_dpp v11, v9 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_max_f32_e32 v11, v11, v11
	v_max_f32_e32 v9, v9, v11
	s_nop 1
	v_mov_b32_dpp v11, v9 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_max_f32_e32 v11, v11, v11
	v_max_f32_e32 v9, v9, v11
	v_fma_f32 v16, v16, s3, -v9
	v_fma_f32 v17, v17, s3, -v9
	v_fma_f32 v18, v18, s3, -v9
	v_fma_f32 v19, v19, s3, -v9
	v_sub_f32_e32 v11, v10, v9
	v_mov_b32_e32 v10, v9
	v_exp_f32_e32 v9, v16
	v_exp_f32_e32 v20, v18
	v_exp_f32_e32 v21, v19
	v_exp_f32_e32 v17, v17
	v_cvt_f16_f32_e32 v18, v9
	v_cvt_f16_f32_e32 v19, v20
	v_cvt_f16_f32_e32 v22, v21
	v_cvt_f16_f32_e32 v23, v17
	v_exp_f32_e32 v16, v11
	v_pack_b32_f16 v19, v19, v22
	v_pack_b32_f16 v18, v18, v23
	v_mul_f32_e32 v1, v1, v16
	v_pk_mul_f32 v[4:5], v[4:5], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[2:3], v[2:3], v[16:17] op_sel_hi:[1,0]
	v_add_f32_e32 v1, v1, v9
	v_add_f32_e32 v1, v1, v17
	s_waitcnt vmcnt(0)
	v_mfma_f32_16x16x16_f16 v[2:5], v[18:19], v[24:25], v[2:5]
	v_add_f32_e32 v1, v1, v20
	v_add_f32_e32 v1, v1, v21
	s_cbranch_scc1 .LBB0_2
; %bb.3:                                ; %Flow
	s_nop 3
	v_mov_b32_e32 v7, v5
	s_branch .LBB0_5
.LBB0_4:
	v_mov_b32_e32 v4, 0
	v_mov_b32_e32 v3, 0
	v_mov_b32_e32 v2, 0
	v_mov_b32_e32 v1, 0
.LBB0_5:
	v_frexp_mant_f32_e32 v5, v1
	v_rcp_f32_e32 v5, v5
	v_frexp_exp_i32_f32_e32 v1, v1
	v_frexp_exp_i32_f32_e32 v6, v2
	v_frexp_mant_f32_e32 v2, v2
	v_mul_f32_e32 v2, v2, v5
	v_sub_u32_e32 v6, v6, v1
	v_ldexp_f32 v2, v2, v6
	v_frexp_exp_i32_f32_e32 v6, v3
	v_frexp_mant_f32_e32 v3, v3
	v_mul_f32_e32 v3, v3, v5
	v_sub_u32_e32 v6, v6, v1
	v_ldexp_f32 v3, v3, v6
	v_frexp_exp_i32_f32_e32 v6, v4
	v_frexp_mant_f32_e32 v4, v4
	v_mul_f32_e32 v4, v4, v5
	v_sub_u32_e32 v6, v6, v1
	v_ldexp_f32 v4, v4, v6
	v_frexp_exp_i32_f32_e32 v6, v7
	v_frexp_mant_f32_e32 v7, v7
	v_mul_f32_e32 v5, v7, v5
	v_sub_u32_e32 v1, v6, v1
	v_ldexp_f32 v5, v5, v1
	v_lshlrev_b32_e32 v0, 4, v0
	global_store_dwordx4 v0, v[2:5], s[10:11]
	s_endpgm
