	.amdgcn_target "amdgpu12.50-amd-amdhsa-unknown-gfx1250"
	.amdhsa_code_object_version 5
	.text
	.globl	project                         ; -- Begin function project
	.p2align	8
	.type	project,@function
project:                                ; @project
.Lfunc_begin0:
	.file	1 "." "tiles.py"
	.loc	1 9 0                           ; tiles.py:9:0
	.cfi_sections .debug_frame
	.cfi_startproc
; %bb.0:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1 ;  msbs: dst=0 src0=0 src1=0 src2=0
	s_mov_b64 s[64:65], 0
	v_nop
	global_prefetch_b8 v0, s[64:65] scope:SCOPE_SE
	.cfi_escape 0x0f, 0x04, 0x30, 0x36, 0xe9, 0x02 ; CFA is 0 in private_wave aspace
	.cfi_undefined 16
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
.Ltmp0:
	.loc	1 20 5 prologue_end             ; tiles.py:20:5
	s_bfe_u32 s12, ttmp8, 0x50019
	s_clause 0x1
	s_load_b64 s[2:3], s[0:1], 0x20 nv
	s_load_b256 s[4:11], s[0:1], 0x0 nv
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	.loc	1 12 49                         ; tiles.py:12:49
	v_and_b32_e32 v2 /*v258*/, 31, v0
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 14 13                         ; tiles.py:14:13
	v_lshlrev_b32_e32 v3, 3, v0
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	.loc	1 12 49                         ; tiles.py:12:49
	v_and_b32_e32 v0 /*v256*/, 15, v0
	v_and_b32_e32 v7 /*v263*/, 16, v0
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	v_dual_lshlrev_b32 v2, 8, v0 :: v_dual_lshlrev_b32 v1, 1, v0
	.loc	1 14 13                         ; tiles.py:14:13
	v_and_b32_e32 v3, 24, v3
	s_set_vgpr_msb 4                        ;  msbs: dst=0 src0=0 src1=1 src2=0
	.loc	1 13 48                         ; tiles.py:13:48
	v_lshlrev_b32_e32 v4, 3, v0 /*v256*/
	.loc	1 12 12                         ; tiles.py:12:12
	s_abs_i32 s0, ttmp9
	s_mov_b32 s13, 0
	.loc	1 11 14                         ; tiles.py:11:14
	s_wait_kmcnt 0x0
	s_ashr_i32 s1, s3, 31
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
	s_lshr_b32 s1, s1, 25
	s_add_co_i32 s1, s3, s1
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
	s_ashr_i32 s1, s1, 7
	.loc	1 12 12                         ; tiles.py:12:12
	s_abs_i32 s14, s1
	s_xor_b32 s15, ttmp9, s1
	s_cvt_f32_u32 s16, s14
	s_ashr_i32 s15, s15, 31
	s_sub_co_i32 s17, 0, s14
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(TRANS32_DEP_1)
	v_s_rcp_f32 s16, s16
	s_mul_f32 s16, s16, 0x4f7ffffe
	s_delay_alu instid0(SALU_CYCLE_3) | instskip(NEXT) | instid1(SALU_CYCLE_3)
	s_cvt_u32_f32 s16, s16
	s_mul_i32 s17, s17, s16
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
	s_mul_hi_u32 s17, s16, s17
	s_add_co_i32 s16, s16, s17
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
	s_mul_hi_u32 s16, s0, s16
	s_mul_i32 s17, s16, s14
	s_add_co_i32 s18, s16, 1
	s_sub_co_i32 s0, s0, s17
	s_delay_alu instid0(SALU_CYCLE_1)
	s_sub_co_i32 s17, s0, s14
	s_cmp_ge_u32 s0, s14
	s_cselect_b32 s16, s18, s16
	s_cselect_b32 s0, s17, s0
	s_add_co_i32 s17, s16, 1
	s_cmp_ge_u32 s0, s14
	s_cselect_b32 s0, s17, s16
	.loc	1 12 49 is_stmt 0               ; tiles.py:12:49
	s_lshl_b32 s14, s12, 5
	.loc	1 12 12                         ; tiles.py:12:12
	s_xor_b32 s0, s0, s15
	s_set_vgpr_msb 0x445                    ;  msbs: dst=1 src0=1 src1=1 src2=0
	.loc	1 12 49                         ; tiles.py:12:49
	v_or_b32_e32 v1 /*v257*/, s14, v2 /*v258*/
	.loc	1 13 48 is_stmt 1               ; tiles.py:13:48
	v_bitop3_b32 v3 /*v259*/, v2 /*v258*/, 0x7f, s14 bitop3:0xc8
	s_set_vgpr_msb 0x4505                   ;  msbs: dst=0 src0=1 src1=1 src2=0
	.loc	1 17 16                         ; tiles.py:17:16
	v_bitop3_b32 v5, v2 /*v258*/, 0x70, s14 bitop3:0xc8
	s_delay_alu instid0(VALU_DEP_3)
	.loc	1 12 49                         ; tiles.py:12:49
	v_bfe_u32 v6, v1 /*v257*/, 2, 5
	.loc	1 14 13                         ; tiles.py:14:13
	v_bfe_u32 v7, v1 /*v257*/, 4, 3
	.loc	1 17 16                         ; tiles.py:17:16
	v_dual_lshlrev_b32 v8, 4, v3 /*v259*/ :: v_dual_lshlrev_b32 v9, 1, v1 /*v257*/
	s_set_vgpr_msb 0x540                    ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	.loc	1 17 24 is_stmt 0               ; tiles.py:17:24
	v_mad_u32 v8 /*v264*/, s2, v6, v3
	.loc	1 18 25 is_stmt 1               ; tiles.py:18:25
	v_mad_u32 v9 /*v265*/, s3, v7, v4
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 12 49                         ; tiles.py:12:49
	v_or_b32_e32 v10, 32, v6
	v_or_b32_e32 v11, 64, v6
	v_or_b32_e32 v12, 0x60, v6
	v_or_b32_e32 v13, 0x80, v6
	v_or_b32_e32 v14, 0xa0, v6
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	.loc	1 17 24                         ; tiles.py:17:24
	v_mad_u32 v10 /*v266*/, s2, v10, v3
	v_mad_u32 v11 /*v267*/, s2, v11, v3
	v_mad_u32 v12 /*v268*/, s2, v12, v3
	v_mad_u32 v13 /*v269*/, s2, v13, v3
	v_mad_u32 v14 /*v270*/, s2, v14, v3
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 12 49                         ; tiles.py:12:49
	v_or_b32_e32 v10, 0xc0, v6
	v_or_b32_e32 v6, 0xe0, v6
	.loc	1 14 13                         ; tiles.py:14:13
	v_or_b32_e32 v11, 8, v7
	v_or_b32_e32 v12, 16, v7
	v_or_b32_e32 v7, 24, v7
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	.loc	1 17 24                         ; tiles.py:17:24
	v_mad_u32 v15 /*v271*/, s2, v10, v3
	v_mad_u32 v16 /*v272*/, s2, v6, v3
	.loc	1 18 25                         ; tiles.py:18:25
	v_mad_u32 v17 /*v273*/, s3, v11, v4
	v_mad_u32 v18 /*v274*/, s3, v12, v4
	v_mad_u32 v19 /*v275*/, s3, v7, v4
	.loc	1 17 16                         ; tiles.py:17:16
	v_add_nc_u32_e32 v20 /*v276*/, v8, v5
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 18 17                         ; tiles.py:18:17
	v_and_b32_e32 v3, 0xe0, v9
	s_set_vgpr_msb 4                        ;  msbs: dst=0 src0=0 src1=1 src2=0
	s_delay_alu instid0(VALU_DEP_2)
	.loc	1 17 16                         ; tiles.py:17:16
	v_add_nc_u32_e32 v28, 0, v20 /*v276*/
	s_set_vgpr_msb 0x440                    ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(SALU_CYCLE_1)
	.loc	1 18 17                         ; tiles.py:18:17
	v_add_nc_u32_e32 v21 /*v277*/, v3, v8
	.loc	1 12 12                         ; tiles.py:12:12
	s_sub_co_i32 s12, s0, s15
	.loc	1 12 11 is_stmt 0               ; tiles.py:12:11
	s_lshl_b32 s0, s12, 8
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 17 16 is_stmt 1               ; tiles.py:17:16
	v_add_nc_u32_e32 v3, 0x880, v28
	v_add_nc_u32_e32 v29, 0x1100, v28
	v_add_nc_u32_e32 v30, 0x1980, v28
	v_add_nc_u32_e32 v31, 0x2200, v28
	v_add_nc_u32_e32 v32, 0x2a80, v28
	v_add_nc_u32_e32 v33, 0x3300, v28
	v_add_nc_u32_e32 v34, 0x3b80, v28
	s_set_vgpr_msb 4                        ;  msbs: dst=0 src0=0 src1=1 src2=0
	.loc	1 18 17                         ; tiles.py:18:17
	v_add_nc_u32_e32 v20, 0, v21 /*v277*/
	.loc	1 17 24                         ; tiles.py:17:24
	s_mul_i32 s15, s0, s2
	.loc	1 13 12                         ; tiles.py:13:12
	s_mul_i32 s12, s12, s1
	.loc	1 17 24                         ; tiles.py:17:24
	v_dual_add_nc_u32 v4, s15, v8 /*v264*/ :: v_dual_add_nc_u32 v6, s15, v10 /*v266*/
	v_dual_add_nc_u32 v8, s15, v11 /*v267*/ :: v_dual_add_nc_u32 v10, s15, v12 /*v268*/
	v_add_nc_u32_e32 v12, s15, v13 /*v269*/
	s_set_vgpr_msb 0x400                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_3)
	.loc	1 17 16 is_stmt 0               ; tiles.py:17:16
	v_ashrrev_i32_e32 v5, 31, v4
	s_set_vgpr_msb 4                        ;  msbs: dst=0 src0=0 src1=1 src2=0
	.loc	1 17 24                         ; tiles.py:17:24
	v_dual_add_nc_u32 v14, s15, v14 /*v270*/ :: v_dual_add_nc_u32 v16, s15, v15 /*v271*/
	v_add_nc_u32_e32 v18, s15, v16 /*v272*/
	s_set_vgpr_msb 0x400                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 17 16                         ; tiles.py:17:16
	v_ashrrev_i32_e32 v7, 31, v6
	v_lshl_add_u64 v[4:5], v[4:5], 1, s[4:5]
	v_dual_ashrrev_i32 v9, 31, v8 :: v_dual_ashrrev_i32 v11, 31, v10
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_lshl_add_u64 v[6:7], v[6:7], 1, s[4:5]
	v_ashrrev_i32_e32 v13, 31, v12
	v_lshl_add_u64 v[8:9], v[8:9], 1, s[4:5]
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_lshl_add_u64 v[10:11], v[10:11], 1, s[4:5]
	v_lshl_add_u64 v[12:13], v[12:13], 1, s[4:5]
	v_dual_ashrrev_i32 v15, 31, v14 :: v_dual_ashrrev_i32 v17, 31, v16
	v_ashrrev_i32_e32 v19, 31, v18
	.loc	1 18 17 is_stmt 1               ; tiles.py:18:17
	v_add_nc_u32_e32 v35, 0x87f0, v20
	v_add_nc_u32_e32 v36, 0x90f0, v20
	s_delay_alu instid0(VALU_DEP_4)
	.loc	1 17 16                         ; tiles.py:17:16
	v_lshl_add_u64 v[14:15], v[14:15], 1, s[4:5]
	v_lshl_add_u64 v[16:17], v[16:17], 1, s[4:5]
	v_lshl_add_u64 v[18:19], v[18:19], 1, s[4:5]
	.loc	1 18 17                         ; tiles.py:18:17
	v_add_nc_u32_e32 v37, 0x99f0, v20
	v_add_nc_u32_e32 v38, 0xa2f0, v20
	.loc	1 13 12                         ; tiles.py:13:12
	s_sub_co_i32 s1, ttmp9, s12
	s_delay_alu instid0(SALU_CYCLE_1)
	.loc	1 13 11 is_stmt 0               ; tiles.py:13:11
	s_lshl_b32 s1, s1, 7
	.loc	1 16 5 is_stmt 1                ; tiles.py:16:5
	s_cmp_gt_i32 s2, 0
	s_set_vgpr_msb 4                        ;  msbs: dst=0 src0=0 src1=1 src2=0
	.loc	1 18 25                         ; tiles.py:18:25
	v_add_nc_u32_e32 v20, s1, v9 /*v265*/
	v_dual_add_nc_u32 v22, s1, v17 /*v273*/ :: v_dual_add_nc_u32 v24, s1, v18 /*v274*/
	v_add_nc_u32_e32 v26, s1, v19 /*v275*/
	s_set_vgpr_msb 0x400                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	.loc	1 18 17 is_stmt 0               ; tiles.py:18:17
	v_dual_ashrrev_i32 v21, 31, v20 :: v_dual_ashrrev_i32 v23, 31, v22
	v_dual_ashrrev_i32 v25, 31, v24 :: v_dual_ashrrev_i32 v27, 31, v26
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_lshl_add_u64 v[20:21], v[20:21], 1, s[6:7]
	v_lshl_add_u64 v[22:23], v[22:23], 1, s[6:7]
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshl_add_u64 v[24:25], v[24:25], 1, s[6:7]
	v_lshl_add_u64 v[26:27], v[26:27], 1, s[6:7]
	.loc	1 16 5 is_stmt 1                ; tiles.py:16:5
	s_cselect_b32 vcc_lo, -1, 0
	s_sub_co_i32 s16, s2, 32
	.loc	1 17 16                         ; tiles.py:17:16
	v_dual_cndmask_b32 v28, 0x7fffffff, v28 :: v_dual_cndmask_b32 v3, 0x7fffffff, v3
	v_dual_cndmask_b32 v29, 0x7fffffff, v29 :: v_dual_cndmask_b32 v30, 0x7fffffff, v30
	v_dual_cndmask_b32 v31, 0x7fffffff, v31 :: v_dual_cndmask_b32 v32, 0x7fffffff, v32
	v_dual_cndmask_b32 v33, 0x7fffffff, v33 :: v_dual_cndmask_b32 v34, 0x7fffffff, v34
	.loc	1 18 17                         ; tiles.py:18:17
	v_dual_cndmask_b32 v35, 0x7fffffff, v35 :: v_dual_cndmask_b32 v36, 0x7fffffff, v36
	v_dual_cndmask_b32 v37, 0x7fffffff, v37 :: v_dual_cndmask_b32 v38, 0x7fffffff, v38
	.loc	1 17 16                         ; tiles.py:17:16
	s_wait_alu depctr_va_vdst(0)
	global_load_async_to_lds_b128 v28, v[4:5], off
	global_load_async_to_lds_b128 v3, v[6:7], off
	global_load_async_to_lds_b128 v29, v[8:9], off
	global_load_async_to_lds_b128 v30, v[10:11], off
	global_load_async_to_lds_b128 v31, v[12:13], off
	global_load_async_to_lds_b128 v32, v[14:15], off
	global_load_async_to_lds_b128 v33, v[16:17], off
	global_load_async_to_lds_b128 v34, v[18:19], off
	.loc	1 18 17                         ; tiles.py:18:17
	global_load_async_to_lds_b128 v35, v[20:21], off
	global_load_async_to_lds_b128 v36, v[22:23], off
	global_load_async_to_lds_b128 v37, v[24:25], off
	global_load_async_to_lds_b128 v38, v[26:27], off
	.loc	1 16 5                          ; tiles.py:16:5
	s_cmp_gt_i32 s16, 0
	s_cbranch_scc1 .LBB0_2
; %bb.1:                                ; %.._crit_edge_crit_edge
	.loc	1 0 5 is_stmt 0                 ; tiles.py:0:5
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	.loc	1 17 16 is_stmt 1               ; tiles.py:17:16
	v_and_b32_e32 v23 /*v279*/, 16, v0
	.loc	1 18 17                         ; tiles.py:18:17
	v_and_b32_e32 v4 /*v260*/, 0x700, v2
	s_and_b32 s12, s14, 32
	s_mov_b32 s17, 0
	v_mov_b32_e32 v22 /*v278*/, s12
	s_set_vgpr_msb 0x4004                   ;  msbs: dst=0 src0=0 src1=1 src2=0
	v_lshlrev_b32_e32 v0, 7, v23 /*v279*/
	s_set_vgpr_msb 0x440                    ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1)
	v_and_or_b32 v5 /*v261*/, v1, 16, v0
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	s_branch .LBB0_3
.LBB0_2:
	.loc	1 0 17 is_stmt 0                ; tiles.py:0:17
	s_mov_b32 s17, -1
                                        ; implicit-def: $vgpr279
                                        ; implicit-def: $vgpr260
                                        ; implicit-def: $vgpr278
                                        ; implicit-def: $vgpr261
.LBB0_3:                                ; %Flow277
	s_and_b32 s12, s14, 64
	s_and_b32 s17, s17, exec_lo
	s_cselect_b32 s17, 1, 0
	s_set_vgpr_msb 0x44                     ;  msbs: dst=1 src0=0 src1=1 src2=0
	v_lshlrev_b32_e32 v6 /*v262*/, 6, v0 /*v256*/
	s_cmp_lg_u32 s17, 1
	s_set_vgpr_msb 0x4400                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	s_cbranch_scc1 .LBB0_7
; %bb.4:                                ; %.lr.ph
	s_set_vgpr_msb 0x50                     ;  msbs: dst=1 src0=0 src1=0 src2=1
	v_lshl_or_b32 v22 /*v278*/, s12, 4, v6 /*v262*/
	v_and_b32_e32 v4 /*v260*/, 0x700, v2
	s_set_vgpr_msb 0x5004                   ;  msbs: dst=0 src0=0 src1=1 src2=0
	v_dual_lshlrev_b32 v0, 7, v7 /*v263*/ :: v_dual_mov_b32 v248, 0
	s_set_vgpr_msb 0x444                    ;  msbs: dst=1 src0=0 src1=1 src2=0
	v_lshrrev_b32_e32 v23 /*v279*/, 4, v22 /*v278*/
	s_delay_alu instid0(VALU_DEP_2)
	v_and_or_b32 v5 /*v261*/, v1, 16, v0
	s_set_vgpr_msb 0x4400                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	v_dual_mov_b32 v249, v248 :: v_dual_mov_b32 v250, v248
	v_dual_mov_b32 v251, v248 :: v_dual_mov_b32 v252, v248
	v_dual_mov_b32 v253, v248 :: v_dual_mov_b32 v254, v248
	v_dual_mov_b32 v255, v248 :: v_dual_mov_b32 v240, v248
	v_dual_mov_b32 v241, v248 :: v_dual_mov_b32 v242, v248
	v_dual_mov_b32 v243, v248 :: v_dual_mov_b32 v244, v248
	v_dual_mov_b32 v245, v248 :: v_dual_mov_b32 v246, v248
	v_dual_mov_b32 v247, v248 :: v_dual_mov_b32 v232, v248
	v_dual_mov_b32 v233, v248 :: v_dual_mov_b32 v234, v248
	v_dual_mov_b32 v235, v248 :: v_dual_mov_b32 v236, v248
	v_dual_mov_b32 v237, v248 :: v_dual_mov_b32 v238, v248
	v_dual_mov_b32 v239, v248 :: v_dual_mov_b32 v224, v248
	v_dual_mov_b32 v225, v248 :: v_dual_mov_b32 v226, v248
	v_dual_mov_b32 v227, v248 :: v_dual_mov_b32 v228, v248
	v_dual_mov_b32 v229, v248 :: v_dual_mov_b32 v230, v248
	v_dual_mov_b32 v231, v248 :: v_dual_mov_b32 v216, v248
	v_dual_mov_b32 v217, v248 :: v_dual_mov_b32 v218, v248
	v_dual_mov_b32 v219, v248 :: v_dual_mov_b32 v220, v248
	v_dual_mov_b32 v221, v248 :: v_dual_mov_b32 v222, v248
	v_dual_mov_b32 v223, v248 :: v_dual_mov_b32 v208, v248
	v_dual_mov_b32 v209, v248 :: v_dual_mov_b32 v210, v248
	v_dual_mov_b32 v211, v248 :: v_dual_mov_b32 v212, v248
	v_dual_mov_b32 v213, v248 :: v_dual_mov_b32 v214, v248
	v_dual_mov_b32 v215, v248 :: v_dual_mov_b32 v200, v248
	v_dual_mov_b32 v201, v248 :: v_dual_mov_b32 v202, v248
	v_dual_mov_b32 v203, v248 :: v_dual_mov_b32 v204, v248
	v_dual_mov_b32 v205, v248 :: v_dual_mov_b32 v206, v248
	v_dual_mov_b32 v207, v248 :: v_dual_mov_b32 v192, v248
	v_dual_mov_b32 v193, v248 :: v_dual_mov_b32 v194, v248
	v_dual_mov_b32 v195, v248 :: v_dual_mov_b32 v196, v248
	v_dual_mov_b32 v197, v248 :: v_dual_mov_b32 v198, v248
	v_dual_mov_b32 v199, v248 :: v_dual_mov_b32 v184, v248
	v_dual_mov_b32 v185, v248 :: v_dual_mov_b32 v186, v248
	v_dual_mov_b32 v187, v248 :: v_dual_mov_b32 v188, v248
	v_dual_mov_b32 v189, v248 :: v_dual_mov_b32 v190, v248
	v_dual_mov_b32 v191, v248 :: v_dual_mov_b32 v176, v248
	v_dual_mov_b32 v177, v248 :: v_dual_mov_b32 v178, v248
	v_dual_mov_b32 v179, v248 :: v_dual_mov_b32 v180, v248
	v_dual_mov_b32 v181, v248 :: v_dual_mov_b32 v182, v248
	v_dual_mov_b32 v183, v248 :: v_dual_mov_b32 v168, v248
	v_dual_mov_b32 v169, v248 :: v_dual_mov_b32 v170, v248
	v_dual_mov_b32 v171, v248 :: v_dual_mov_b32 v172, v248
	v_dual_mov_b32 v173, v248 :: v_dual_mov_b32 v174, v248
	v_dual_mov_b32 v175, v248 :: v_dual_mov_b32 v160, v248
	v_dual_mov_b32 v161, v248 :: v_dual_mov_b32 v162, v248
	v_dual_mov_b32 v163, v248 :: v_dual_mov_b32 v164, v248
	v_dual_mov_b32 v165, v248 :: v_dual_mov_b32 v166, v248
	v_dual_mov_b32 v167, v248 :: v_dual_mov_b32 v152, v248
	v_dual_mov_b32 v153, v248 :: v_dual_mov_b32 v154, v248
	v_dual_mov_b32 v155, v248 :: v_dual_mov_b32 v156, v248
	v_dual_mov_b32 v157, v248 :: v_dual_mov_b32 v158, v248
	v_dual_mov_b32 v159, v248 :: v_dual_mov_b32 v144, v248
	v_dual_mov_b32 v145, v248 :: v_dual_mov_b32 v146, v248
	v_dual_mov_b32 v147, v248 :: v_dual_mov_b32 v148, v248
	v_dual_mov_b32 v149, v248 :: v_dual_mov_b32 v150, v248
	v_dual_mov_b32 v151, v248 :: v_dual_mov_b32 v136, v248
	v_dual_mov_b32 v137, v248 :: v_dual_mov_b32 v138, v248
	v_dual_mov_b32 v139, v248 :: v_dual_mov_b32 v140, v248
	v_dual_mov_b32 v141, v248 :: v_dual_mov_b32 v142, v248
	v_dual_mov_b32 v143, v248 :: v_dual_mov_b32 v128, v248
	v_dual_mov_b32 v129, v248 :: v_dual_mov_b32 v130, v248
	v_dual_mov_b32 v131, v248 :: v_dual_mov_b32 v132, v248
	v_dual_mov_b32 v133, v248 :: v_dual_mov_b32 v134, v248
	v_dual_mov_b32 v135, v248 :: v_dual_mov_b32 v120, v248
	v_dual_mov_b32 v121, v248 :: v_dual_mov_b32 v122, v248
	v_dual_mov_b32 v123, v248 :: v_dual_mov_b32 v124, v248
	v_dual_mov_b32 v125, v248 :: v_dual_mov_b32 v126, v248
	v_dual_mov_b32 v127, v248 :: v_dual_mov_b32 v112, v248
	v_dual_mov_b32 v113, v248 :: v_dual_mov_b32 v114, v248
	v_dual_mov_b32 v115, v248 :: v_dual_mov_b32 v116, v248
	v_dual_mov_b32 v117, v248 :: v_dual_mov_b32 v118, v248
	v_dual_mov_b32 v119, v248 :: v_dual_mov_b32 v104, v248
	v_dual_mov_b32 v105, v248 :: v_dual_mov_b32 v106, v248
	v_dual_mov_b32 v107, v248 :: v_dual_mov_b32 v108, v248
	v_dual_mov_b32 v109, v248 :: v_dual_mov_b32 v110, v248
	v_dual_mov_b32 v111, v248 :: v_dual_mov_b32 v96, v248
	v_dual_mov_b32 v97, v248 :: v_dual_mov_b32 v98, v248
	v_dual_mov_b32 v99, v248 :: v_dual_mov_b32 v100, v248
	v_dual_mov_b32 v101, v248 :: v_dual_mov_b32 v102, v248
	v_dual_mov_b32 v103, v248 :: v_dual_mov_b32 v88, v248
	v_dual_mov_b32 v89, v248 :: v_dual_mov_b32 v90, v248
	v_dual_mov_b32 v91, v248 :: v_dual_mov_b32 v92, v248
	v_dual_mov_b32 v93, v248 :: v_dual_mov_b32 v94, v248
	v_dual_mov_b32 v95, v248 :: v_dual_mov_b32 v80, v248
	v_dual_mov_b32 v81, v248 :: v_dual_mov_b32 v82, v248
	v_dual_mov_b32 v83, v248 :: v_dual_mov_b32 v84, v248
	v_dual_mov_b32 v85, v248 :: v_dual_mov_b32 v86, v248
	v_dual_mov_b32 v87, v248 :: v_dual_mov_b32 v72, v248
	v_dual_mov_b32 v73, v248 :: v_dual_mov_b32 v74, v248
	v_dual_mov_b32 v75, v248 :: v_dual_mov_b32 v76, v248
	v_dual_mov_b32 v77, v248 :: v_dual_mov_b32 v78, v248
	v_dual_mov_b32 v79, v248 :: v_dual_mov_b32 v64, v248
	v_dual_mov_b32 v65, v248 :: v_dual_mov_b32 v66, v248
	v_dual_mov_b32 v67, v248 :: v_dual_mov_b32 v68, v248
	v_dual_mov_b32 v69, v248 :: v_dual_mov_b32 v70, v248
	v_dual_mov_b32 v71, v248 :: v_dual_mov_b32 v56, v248
	v_dual_mov_b32 v57, v248 :: v_dual_mov_b32 v58, v248
	v_dual_mov_b32 v59, v248 :: v_dual_mov_b32 v60, v248
	v_dual_mov_b32 v61, v248 :: v_dual_mov_b32 v62, v248
	v_dual_mov_b32 v63, v248 :: v_dual_mov_b32 v48, v248
	v_dual_mov_b32 v49, v248 :: v_dual_mov_b32 v50, v248
	v_dual_mov_b32 v51, v248 :: v_dual_mov_b32 v52, v248
	v_dual_mov_b32 v53, v248 :: v_dual_mov_b32 v54, v248
	v_dual_mov_b32 v55, v248 :: v_dual_mov_b32 v40, v248
	v_dual_mov_b32 v41, v248 :: v_dual_mov_b32 v42, v248
	v_dual_mov_b32 v43, v248 :: v_dual_mov_b32 v44, v248
	v_dual_mov_b32 v45, v248 :: v_dual_mov_b32 v46, v248
	s_wait_alu depctr_vm_vsrc(6)
	v_dual_mov_b32 v47, v248 :: v_dual_mov_b32 v32, v248
	s_wait_alu depctr_vm_vsrc(4)
	v_dual_mov_b32 v33, v248 :: v_dual_mov_b32 v34, v248
	s_wait_alu depctr_vm_vsrc(2)
	v_dual_mov_b32 v35, v248 :: v_dual_mov_b32 v36, v248
	s_wait_alu depctr_vm_vsrc(0)
	v_dual_mov_b32 v37, v248 :: v_dual_mov_b32 v38, v248
	v_dual_mov_b32 v39, v248 :: v_dual_mov_b32 v24, v248
	v_dual_mov_b32 v25, v248 :: v_dual_mov_b32 v26, v248
	v_dual_mov_b32 v27, v248 :: v_dual_mov_b32 v28, v248
	v_dual_mov_b32 v29, v248 :: v_dual_mov_b32 v30, v248
	v_dual_mov_b32 v31, v248 :: v_dual_mov_b32 v16, v248
	v_dual_mov_b32 v17, v248 :: v_dual_mov_b32 v18, v248
	v_dual_mov_b32 v19, v248 :: v_dual_mov_b32 v20, v248
	v_dual_mov_b32 v21, v248 :: v_dual_mov_b32 v22, v248
	v_dual_mov_b32 v23, v248 :: v_dual_mov_b32 v8, v248
	v_dual_mov_b32 v9, v248 :: v_dual_mov_b32 v10, v248
	v_dual_mov_b32 v11, v248 :: v_dual_mov_b32 v12, v248
	v_dual_mov_b32 v13, v248 :: v_dual_mov_b32 v14, v248
	v_dual_mov_b32 v15, v248 :: v_dual_mov_b32 v0, v248
	v_dual_mov_b32 v1, v248 :: v_dual_mov_b32 v2, v248
	v_dual_mov_b32 v3, v248 :: v_dual_mov_b32 v4, v248
	v_dual_mov_b32 v5, v248 :: v_dual_mov_b32 v6, v248
	v_mov_b32_e32 v7, v248
	s_set_vgpr_msb 0x55                     ;  msbs: dst=1 src0=1 src1=1 src2=1
	v_and_b32_e32 v23 /*v279*/, 0x70, v23 /*v279*/
	s_and_b32 s17, s14, 32
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_or3_b32 v24 /*v280*/, v5 /*v261*/, s17, v4 /*v260*/
	v_lshrrev_b32_e32 v25 /*v281*/, 3, v24 /*v280*/
	s_mov_b32 s14, 0x87f0
	s_mov_b32 s18, 0
	s_delay_alu instid0(VALU_DEP_1)
	v_and_b32_e32 v25 /*v281*/, 0x1e0, v25 /*v281*/
	s_mov_b32 s19, 0
	s_set_vgpr_msb 0x5500                   ;  msbs: dst=0 src0=0 src1=0 src2=0
.LBB0_5:                                ; =>This Inner Loop Header: Depth=1
	.loc	1 17 16 is_stmt 1               ; tiles.py:17:16
	s_wait_asynccnt 0x0
	s_barrier_signal -1
	.loc	1 16 5                          ; tiles.py:16:5
	s_add_co_i32 s18, s18, 1
	s_delay_alu instid0(SALU_CYCLE_1)
	s_cmp_lt_i32 s18, 2
	s_set_vgpr_msb 0x55                     ;  msbs: dst=1 src0=1 src1=1 src2=1
	.loc	1 17 16                         ; tiles.py:17:16
	v_add_nc_u32_e32 v26 /*v282*/, s13, v22 /*v278*/
	v_nop
	v_nop
	v_nop
	s_delay_alu instid0(VALU_DEP_4)
	v_add3_u32 v86 /*v342*/, v26 /*v282*/, v7 /*v263*/, v23 /*v279*/
	.loc	1 16 5                          ; tiles.py:16:5
	s_cselect_b32 s18, s18, 0
	s_add_co_i32 s19, s19, 32
	.loc	1 17 16                         ; tiles.py:17:16
	s_lshl_b32 s20, s18, 13
	.loc	1 17 24 is_stmt 0               ; tiles.py:17:24
	s_add_co_i32 s13, s19, s15
	.loc	1 17 16                         ; tiles.py:17:16
	s_lshl_b32 s21, s18, 14
	.loc	1 17 24                         ; tiles.py:17:24
	v_dual_add_nc_u32 v26 /*v282*/, s13, v8 /*v264*/ :: v_dual_add_nc_u32 v28 /*v284*/, s13, v10 /*v266*/
	v_dual_add_nc_u32 v30 /*v286*/, s13, v11 /*v267*/ :: v_dual_add_nc_u32 v32 /*v288*/, s13, v12 /*v268*/
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_add_nc_u32 v34 /*v290*/, s13, v13 /*v269*/ :: v_dual_ashrrev_i32 v27 /*v283*/, 31, v26 /*v282*/
	.loc	1 17 16                         ; tiles.py:17:16
	v_dual_ashrrev_i32 v29 /*v285*/, 31, v28 /*v284*/ :: v_dual_ashrrev_i32 v31 /*v287*/, 31, v30 /*v286*/
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_dual_ashrrev_i32 v33 /*v289*/, 31, v32 /*v288*/ :: v_dual_ashrrev_i32 v35 /*v291*/, 31, v34 /*v290*/
	v_lshl_add_u64 v[122:123] /*v[378:379]*/, v[26:27] /*v[282:283]*/, 1, s[4:5]
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshl_add_u64 v[124:125] /*v[380:381]*/, v[28:29] /*v[284:285]*/, 1, s[4:5]
	v_lshl_add_u64 v[126:127] /*v[382:383]*/, v[30:31] /*v[286:287]*/, 1, s[4:5]
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_lshl_add_u64 v[128:129] /*v[384:385]*/, v[32:33] /*v[288:289]*/, 1, s[4:5]
	v_lshl_add_u64 v[130:131] /*v[386:387]*/, v[34:35] /*v[290:291]*/, 1, s[4:5]
	.loc	1 17 24                         ; tiles.py:17:24
	v_dual_add_nc_u32 v90 /*v346*/, s13, v14 /*v270*/ :: v_dual_add_nc_u32 v92 /*v348*/, s13, v15 /*v271*/
	v_dual_add_nc_u32 v94 /*v350*/, s13, v16 /*v272*/ :: v_dual_ashrrev_i32 v91 /*v347*/, 31, v90 /*v346*/
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	.loc	1 17 16                         ; tiles.py:17:16
	v_dual_ashrrev_i32 v93 /*v349*/, 31, v92 /*v348*/ :: v_dual_ashrrev_i32 v95 /*v351*/, 31, v94 /*v350*/
	v_lshl_add_u64 v[132:133] /*v[388:389]*/, v[90:91] /*v[346:347]*/, 1, s[4:5]
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_lshl_add_u64 v[134:135] /*v[390:391]*/, v[92:93] /*v[348:349]*/, 1, s[4:5]
	v_lshl_add_u64 v[136:137] /*v[392:393]*/, v[94:95] /*v[350:351]*/, 1, s[4:5]
	s_barrier_wait -1
	s_lshr_b32 s13, s20, 3
	.loc	1 18 17 is_stmt 1               ; tiles.py:18:17
	s_wait_alu depctr_vm_vsrc(0)
	v_add3_u32 v118 /*v374*/, s14, v24 /*v280*/, v25 /*v281*/
	.loc	1 17 16                         ; tiles.py:17:16
	s_add_co_i32 s13, s21, s13
	.loc	1 18 25                         ; tiles.py:18:25
	s_mul_i32 s14, s19, s3
	.loc	1 17 16                         ; tiles.py:17:16
	v_add_nc_u32_e32 v90 /*v346*/, s13, v20 /*v276*/
	s_delay_alu instid0(VALU_DEP_1)
	v_add_nc_u32_e32 v144 /*v400*/, 0x880, v90 /*v346*/
	v_add_nc_u32_e32 v145 /*v401*/, 0x1100, v90 /*v346*/
	v_add_nc_u32_e32 v146 /*v402*/, 0x1980, v90 /*v346*/
	v_add_nc_u32_e32 v147 /*v403*/, 0x2200, v90 /*v346*/
	v_add_nc_u32_e32 v148 /*v404*/, 0x2a80, v90 /*v346*/
	v_add_nc_u32_e32 v149 /*v405*/, 0x3300, v90 /*v346*/
	.loc	1 18 25                         ; tiles.py:18:25
	s_add_co_i32 s14, s14, s1
	.loc	1 17 16                         ; tiles.py:17:16
	v_add_nc_u32_e32 v150 /*v406*/, 0x3b80, v90 /*v346*/
	.loc	1 18 25                         ; tiles.py:18:25
	v_add_nc_u32_e32 v138 /*v394*/, s14, v9 /*v265*/
	v_dual_add_nc_u32 v140 /*v396*/, s14, v17 /*v273*/ :: v_dual_add_nc_u32 v142 /*v398*/, s14, v18 /*v274*/
	.loc	1 17 16                         ; tiles.py:17:16
	s_wait_alu depctr_va_vdst(9)
	global_load_async_to_lds_b128 v90 /*v346*/, v[122:123] /*v[378:379]*/, off
	.loc	1 18 17                         ; tiles.py:18:17
	v_dual_ashrrev_i32 v139 /*v395*/, 31, v138 /*v394*/ :: v_dual_ashrrev_i32 v141 /*v397*/, 31, v140 /*v396*/
	v_ashrrev_i32_e32 v143 /*v399*/, 31, v142 /*v398*/
	.loc	1 17 16                         ; tiles.py:17:16
	s_wait_alu depctr_va_vdst(10)
	global_load_async_to_lds_b128 v144 /*v400*/, v[124:125] /*v[380:381]*/, off
	s_wait_alu depctr_va_vdst(9)
	global_load_async_to_lds_b128 v145 /*v401*/, v[126:127] /*v[382:383]*/, off
	s_wait_alu depctr_va_vdst(8)
	global_load_async_to_lds_b128 v146 /*v402*/, v[128:129] /*v[384:385]*/, off
	s_wait_alu depctr_va_vdst(7)
	global_load_async_to_lds_b128 v147 /*v403*/, v[130:131] /*v[386:387]*/, off
	s_wait_alu depctr_va_vdst(6)
	global_load_async_to_lds_b128 v148 /*v404*/, v[132:133] /*v[388:389]*/, off
	s_wait_alu depctr_va_vdst(5)
	global_load_async_to_lds_b128 v149 /*v405*/, v[134:135] /*v[390:391]*/, off
	s_wait_alu depctr_va_vdst(4)
	global_load_async_to_lds_b128 v150 /*v406*/, v[136:137] /*v[392:393]*/, off
	s_barrier_signal -1
	.loc	1 18 25                         ; tiles.py:18:25
	s_wait_alu depctr_vm_vsrc(6)
	v_add_nc_u32_e32 v144 /*v400*/, s14, v19 /*v275*/
	.loc	1 18 17 is_stmt 0               ; tiles.py:18:17
	v_lshl_add_u64 v[138:139] /*v[394:395]*/, v[138:139] /*v[394:395]*/, 1, s[6:7]
	v_lshl_add_u64 v[140:141] /*v[396:397]*/, v[140:141] /*v[396:397]*/, 1, s[6:7]
	v_lshl_add_u64 v[142:143] /*v[398:399]*/, v[142:143] /*v[398:399]*/, 1, s[6:7]
	s_wait_alu depctr_vm_vsrc(5)
	v_ashrrev_i32_e32 v145 /*v401*/, 31, v144 /*v400*/
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(SALU_CYCLE_1)
	v_lshl_add_u64 v[144:145] /*v[400:401]*/, v[144:145] /*v[400:401]*/, 1, s[6:7]
	s_lshl_b32 s14, s18, 10
	s_and_b32 s14, s14, 0x3ffffc00
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(SKIP_3) | instid1(VALU_DEP_1)
	s_add_co_i32 s14, s20, s14
	s_wait_alu depctr_vm_vsrc(4)
	v_add_nc_u32_e32 v146 /*v402*/, s14, v21 /*v277*/
	s_wait_alu depctr_vm_vsrc(3)
	v_add_nc_u32_e32 v147 /*v403*/, 0x87f0, v146 /*v402*/
	s_wait_alu depctr_vm_vsrc(2)
	v_add_nc_u32_e32 v148 /*v404*/, 0x90f0, v146 /*v402*/
	s_wait_alu depctr_vm_vsrc(1)
	v_add_nc_u32_e32 v149 /*v405*/, 0x99f0, v146 /*v402*/
	v_add_nc_u32_e32 v146 /*v402*/, 0xa2f0, v146 /*v402*/
	.loc	1 17 16 is_stmt 1               ; tiles.py:17:16
	s_barrier_wait -1
	ds_load_b128 v[26:29] /*v[282:285]*/, v86 /*v342*/
	ds_load_b128 v[30:33] /*v[286:289]*/, v86 /*v342*/ offset:32
	ds_load_b128 v[34:37] /*v[290:293]*/, v86 /*v342*/ offset:2176
	ds_load_b128 v[38:41] /*v[294:297]*/, v86 /*v342*/ offset:2208
	ds_load_b128 v[42:45] /*v[298:301]*/, v86 /*v342*/ offset:4352
	ds_load_b128 v[46:49] /*v[302:305]*/, v86 /*v342*/ offset:4384
	ds_load_b128 v[50:53] /*v[306:309]*/, v86 /*v342*/ offset:6528
	ds_load_b128 v[54:57] /*v[310:313]*/, v86 /*v342*/ offset:6560
	ds_load_b128 v[58:61] /*v[314:317]*/, v86 /*v342*/ offset:8704
	ds_load_b128 v[62:65] /*v[318:321]*/, v86 /*v342*/ offset:8736
	ds_load_b128 v[66:69] /*v[322:325]*/, v86 /*v342*/ offset:10880
	ds_load_b128 v[70:73] /*v[326:329]*/, v86 /*v342*/ offset:10912
	ds_load_b128 v[74:77] /*v[330:333]*/, v86 /*v342*/ offset:13056
	ds_load_b128 v[78:81] /*v[334:337]*/, v86 /*v342*/ offset:13088
	ds_load_b128 v[82:85] /*v[338:341]*/, v86 /*v342*/ offset:15232
	s_wait_alu depctr_vm_vsrc(0)
	ds_load_b128 v[86:89] /*v[342:345]*/, v86 /*v342*/ offset:15264
	.loc	1 18 17                         ; tiles.py:18:17
	s_wait_alu depctr_va_vdst(3)
	global_load_async_to_lds_b128 v147 /*v403*/, v[138:139] /*v[394:395]*/, off
	s_wait_alu depctr_va_vdst(2)
	global_load_async_to_lds_b128 v148 /*v404*/, v[140:141] /*v[396:397]*/, off
	s_wait_alu depctr_va_vdst(1)
	global_load_async_to_lds_b128 v149 /*v405*/, v[142:143] /*v[398:399]*/, off
	s_wait_alu depctr_va_vdst(0)
	global_load_async_to_lds_b128 v146 /*v402*/, v[144:145] /*v[400:401]*/, off
	s_add_co_i32 s14, s14, 0x87f0
	.loc	1 16 5                          ; tiles.py:16:5
	s_cmp_lt_i32 s19, s16
	.loc	1 18 17                         ; tiles.py:18:17
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	ds_load_tr16_b128 v[90:93] /*v[346:349]*/, v118 /*v374*/
	ds_load_tr16_b128 v[94:97] /*v[350:353]*/, v118 /*v374*/ offset:4608
	ds_load_tr16_b128 v[98:101] /*v[354:357]*/, v118 /*v374*/ offset:64
	ds_load_tr16_b128 v[102:105] /*v[358:361]*/, v118 /*v374*/ offset:4672
	ds_load_tr16_b128 v[106:109] /*v[362:365]*/, v118 /*v374*/ offset:128
	ds_load_tr16_b128 v[110:113] /*v[366:369]*/, v118 /*v374*/ offset:4736
	ds_load_tr16_b128 v[114:117] /*v[370:373]*/, v118 /*v374*/ offset:192
	s_wait_alu depctr_vm_vsrc(0)
	ds_load_tr16_b128 v[118:121] /*v[374:377]*/, v118 /*v374*/ offset:4800
	s_set_vgpr_msb 0x5505                   ;  msbs: dst=0 src0=1 src1=1 src2=0
	.loc	1 19 17                         ; tiles.py:19:17
	s_wait_dscnt 0x6
	v_wmma_f32_16x16x32_f16 v[248:255], v[90:97] /*v[346:353]*/, v[26:33] /*v[282:289]*/, v[248:255]
	s_wait_dscnt 0x4
	v_wmma_f32_16x16x32_f16 v[240:247], v[98:105] /*v[354:361]*/, v[26:33] /*v[282:289]*/, v[240:247]
	s_wait_dscnt 0x2
	v_wmma_f32_16x16x32_f16 v[232:239], v[106:113] /*v[362:369]*/, v[26:33] /*v[282:289]*/, v[232:239]
	s_wait_dscnt 0x0
	v_wmma_f32_16x16x32_f16 v[224:231], v[114:121] /*v[370:377]*/, v[26:33] /*v[282:289]*/, v[224:231]
	v_wmma_f32_16x16x32_f16 v[216:223], v[90:97] /*v[346:353]*/, v[34:41] /*v[290:297]*/, v[216:223]
	v_wmma_f32_16x16x32_f16 v[208:215], v[98:105] /*v[354:361]*/, v[34:41] /*v[290:297]*/, v[208:215]
	v_wmma_f32_16x16x32_f16 v[200:207], v[106:113] /*v[362:369]*/, v[34:41] /*v[290:297]*/, v[200:207]
	v_wmma_f32_16x16x32_f16 v[192:199], v[114:121] /*v[370:377]*/, v[34:41] /*v[290:297]*/, v[192:199]
	v_wmma_f32_16x16x32_f16 v[184:191], v[90:97] /*v[346:353]*/, v[42:49] /*v[298:305]*/, v[184:191]
	v_wmma_f32_16x16x32_f16 v[176:183], v[98:105] /*v[354:361]*/, v[42:49] /*v[298:305]*/, v[176:183]
	v_wmma_f32_16x16x32_f16 v[168:175], v[106:113] /*v[362:369]*/, v[42:49] /*v[298:305]*/, v[168:175]
	v_wmma_f32_16x16x32_f16 v[160:167], v[114:121] /*v[370:377]*/, v[42:49] /*v[298:305]*/, v[160:167]
	v_wmma_f32_16x16x32_f16 v[152:159], v[90:97] /*v[346:353]*/, v[50:57] /*v[306:313]*/, v[152:159]
	v_wmma_f32_16x16x32_f16 v[144:151], v[98:105] /*v[354:361]*/, v[50:57] /*v[306:313]*/, v[144:151]
	v_wmma_f32_16x16x32_f16 v[136:143], v[106:113] /*v[362:369]*/, v[50:57] /*v[306:313]*/, v[136:143]
	v_wmma_f32_16x16x32_f16 v[128:135], v[114:121] /*v[370:377]*/, v[50:57] /*v[306:313]*/, v[128:135]
	v_wmma_f32_16x16x32_f16 v[120:127], v[90:97] /*v[346:353]*/, v[58:65] /*v[314:321]*/, v[120:127]
	v_wmma_f32_16x16x32_f16 v[112:119], v[98:105] /*v[354:361]*/, v[58:65] /*v[314:321]*/, v[112:119]
	v_wmma_f32_16x16x32_f16 v[104:111], v[106:113] /*v[362:369]*/, v[58:65] /*v[314:321]*/, v[104:111]
	v_wmma_f32_16x16x32_f16 v[96:103], v[114:121] /*v[370:377]*/, v[58:65] /*v[314:321]*/, v[96:103]
	v_wmma_f32_16x16x32_f16 v[88:95], v[90:97] /*v[346:353]*/, v[66:73] /*v[322:329]*/, v[88:95]
	v_wmma_f32_16x16x32_f16 v[80:87], v[98:105] /*v[354:361]*/, v[66:73] /*v[322:329]*/, v[80:87]
	v_wmma_f32_16x16x32_f16 v[72:79], v[106:113] /*v[362:369]*/, v[66:73] /*v[322:329]*/, v[72:79]
	v_wmma_f32_16x16x32_f16 v[64:71], v[114:121] /*v[370:377]*/, v[66:73] /*v[322:329]*/, v[64:71]
	v_wmma_f32_16x16x32_f16 v[56:63], v[90:97] /*v[346:353]*/, v[74:81] /*v[330:337]*/, v[56:63]
	v_wmma_f32_16x16x32_f16 v[48:55], v[98:105] /*v[354:361]*/, v[74:81] /*v[330:337]*/, v[48:55]
	v_wmma_f32_16x16x32_f16 v[40:47], v[106:113] /*v[362:369]*/, v[74:81] /*v[330:337]*/, v[40:47]
	v_wmma_f32_16x16x32_f16 v[32:39], v[114:121] /*v[370:377]*/, v[74:81] /*v[330:337]*/, v[32:39]
	v_wmma_f32_16x16x32_f16 v[24:31], v[90:97] /*v[346:353]*/, v[82:89] /*v[338:345]*/, v[24:31]
	v_wmma_f32_16x16x32_f16 v[16:23], v[98:105] /*v[354:361]*/, v[82:89] /*v[338:345]*/, v[16:23]
	v_wmma_f32_16x16x32_f16 v[8:15], v[106:113] /*v[362:369]*/, v[82:89] /*v[338:345]*/, v[8:15]
	v_wmma_f32_16x16x32_f16 v[0:7], v[114:121] /*v[370:377]*/, v[82:89] /*v[338:345]*/, v[0:7]
	s_set_vgpr_msb 0x500                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 16 5                          ; tiles.py:16:5
	s_cbranch_scc1 .LBB0_5
; %bb.6:                                ; %Flow
	.loc	1 0 5 is_stmt 0                 ; tiles.py:0:5
	s_set_vgpr_msb 0x41                     ;  msbs: dst=1 src0=1 src1=0 src2=0
	v_dual_mov_b32 v22 /*v278*/, s17 :: v_dual_mov_b32 v23 /*v279*/, v7 /*v263*/
	s_set_vgpr_msb 0x4100                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	s_branch .LBB0_8
.LBB0_7:
	s_wait_alu depctr_vm_vsrc(6)
	v_mov_b32_e32 v7, 0
	s_mov_b32 s14, 0x87f0
	s_delay_alu instid0(VALU_DEP_1)
	v_dual_mov_b32 v6, v7 :: v_dual_mov_b32 v5, v7
	v_dual_mov_b32 v4, v7 :: v_dual_mov_b32 v3, v7
	v_dual_mov_b32 v2, v7 :: v_dual_mov_b32 v1, v7
	v_dual_mov_b32 v0, v7 :: v_dual_mov_b32 v15, v7
	v_dual_mov_b32 v14, v7 :: v_dual_mov_b32 v13, v7
	v_dual_mov_b32 v12, v7 :: v_dual_mov_b32 v11, v7
	v_dual_mov_b32 v10, v7 :: v_dual_mov_b32 v9, v7
	s_wait_alu depctr_vm_vsrc(2)
	v_dual_mov_b32 v8, v7 :: v_dual_mov_b32 v23, v7
	v_dual_mov_b32 v22, v7 :: v_dual_mov_b32 v21, v7
	v_dual_mov_b32 v20, v7 :: v_dual_mov_b32 v19, v7
	v_dual_mov_b32 v18, v7 :: v_dual_mov_b32 v17, v7
	v_dual_mov_b32 v16, v7 :: v_dual_mov_b32 v31, v7
	v_dual_mov_b32 v30, v7 :: v_dual_mov_b32 v29, v7
	s_wait_alu depctr_vm_vsrc(0)
	v_dual_mov_b32 v28, v7 :: v_dual_mov_b32 v27, v7
	v_dual_mov_b32 v26, v7 :: v_dual_mov_b32 v25, v7
	v_dual_mov_b32 v24, v7 :: v_dual_mov_b32 v39, v7
	v_dual_mov_b32 v38, v7 :: v_dual_mov_b32 v37, v7
	v_dual_mov_b32 v36, v7 :: v_dual_mov_b32 v35, v7
	v_dual_mov_b32 v34, v7 :: v_dual_mov_b32 v33, v7
	v_dual_mov_b32 v32, v7 :: v_dual_mov_b32 v47, v7
	v_dual_mov_b32 v46, v7 :: v_dual_mov_b32 v45, v7
	v_dual_mov_b32 v44, v7 :: v_dual_mov_b32 v43, v7
	v_dual_mov_b32 v42, v7 :: v_dual_mov_b32 v41, v7
	v_dual_mov_b32 v40, v7 :: v_dual_mov_b32 v55, v7
	v_dual_mov_b32 v54, v7 :: v_dual_mov_b32 v53, v7
	v_dual_mov_b32 v52, v7 :: v_dual_mov_b32 v51, v7
	v_dual_mov_b32 v50, v7 :: v_dual_mov_b32 v49, v7
	v_dual_mov_b32 v48, v7 :: v_dual_mov_b32 v63, v7
	v_dual_mov_b32 v62, v7 :: v_dual_mov_b32 v61, v7
	v_dual_mov_b32 v60, v7 :: v_dual_mov_b32 v59, v7
	v_dual_mov_b32 v58, v7 :: v_dual_mov_b32 v57, v7
	v_dual_mov_b32 v56, v7 :: v_dual_mov_b32 v71, v7
	v_dual_mov_b32 v70, v7 :: v_dual_mov_b32 v69, v7
	v_dual_mov_b32 v68, v7 :: v_dual_mov_b32 v67, v7
	v_dual_mov_b32 v66, v7 :: v_dual_mov_b32 v65, v7
	v_dual_mov_b32 v64, v7 :: v_dual_mov_b32 v79, v7
	v_dual_mov_b32 v78, v7 :: v_dual_mov_b32 v77, v7
	v_dual_mov_b32 v76, v7 :: v_dual_mov_b32 v75, v7
	v_dual_mov_b32 v74, v7 :: v_dual_mov_b32 v73, v7
	v_dual_mov_b32 v72, v7 :: v_dual_mov_b32 v87, v7
	v_dual_mov_b32 v86, v7 :: v_dual_mov_b32 v85, v7
	v_dual_mov_b32 v84, v7 :: v_dual_mov_b32 v83, v7
	v_dual_mov_b32 v82, v7 :: v_dual_mov_b32 v81, v7
	v_dual_mov_b32 v80, v7 :: v_dual_mov_b32 v95, v7
	v_dual_mov_b32 v94, v7 :: v_dual_mov_b32 v93, v7
	v_dual_mov_b32 v92, v7 :: v_dual_mov_b32 v91, v7
	v_dual_mov_b32 v90, v7 :: v_dual_mov_b32 v89, v7
	v_dual_mov_b32 v88, v7 :: v_dual_mov_b32 v103, v7
	v_dual_mov_b32 v102, v7 :: v_dual_mov_b32 v101, v7
	v_dual_mov_b32 v100, v7 :: v_dual_mov_b32 v99, v7
	v_dual_mov_b32 v98, v7 :: v_dual_mov_b32 v97, v7
	v_dual_mov_b32 v96, v7 :: v_dual_mov_b32 v111, v7
	v_dual_mov_b32 v110, v7 :: v_dual_mov_b32 v109, v7
	v_dual_mov_b32 v108, v7 :: v_dual_mov_b32 v107, v7
	v_dual_mov_b32 v106, v7 :: v_dual_mov_b32 v105, v7
	v_dual_mov_b32 v104, v7 :: v_dual_mov_b32 v119, v7
	v_dual_mov_b32 v118, v7 :: v_dual_mov_b32 v117, v7
	v_dual_mov_b32 v116, v7 :: v_dual_mov_b32 v115, v7
	v_dual_mov_b32 v114, v7 :: v_dual_mov_b32 v113, v7
	v_dual_mov_b32 v112, v7 :: v_dual_mov_b32 v127, v7
	v_dual_mov_b32 v126, v7 :: v_dual_mov_b32 v125, v7
	v_dual_mov_b32 v124, v7 :: v_dual_mov_b32 v123, v7
	v_dual_mov_b32 v122, v7 :: v_dual_mov_b32 v121, v7
	v_dual_mov_b32 v120, v7 :: v_dual_mov_b32 v135, v7
	v_dual_mov_b32 v134, v7 :: v_dual_mov_b32 v133, v7
	v_dual_mov_b32 v132, v7 :: v_dual_mov_b32 v131, v7
	v_dual_mov_b32 v130, v7 :: v_dual_mov_b32 v129, v7
	v_dual_mov_b32 v128, v7 :: v_dual_mov_b32 v143, v7
	v_dual_mov_b32 v142, v7 :: v_dual_mov_b32 v141, v7
	v_dual_mov_b32 v140, v7 :: v_dual_mov_b32 v139, v7
	v_dual_mov_b32 v138, v7 :: v_dual_mov_b32 v137, v7
	v_dual_mov_b32 v136, v7 :: v_dual_mov_b32 v151, v7
	v_dual_mov_b32 v150, v7 :: v_dual_mov_b32 v149, v7
	v_dual_mov_b32 v148, v7 :: v_dual_mov_b32 v147, v7
	v_dual_mov_b32 v146, v7 :: v_dual_mov_b32 v145, v7
	v_dual_mov_b32 v144, v7 :: v_dual_mov_b32 v159, v7
	v_dual_mov_b32 v158, v7 :: v_dual_mov_b32 v157, v7
	v_dual_mov_b32 v156, v7 :: v_dual_mov_b32 v155, v7
	v_dual_mov_b32 v154, v7 :: v_dual_mov_b32 v153, v7
	v_dual_mov_b32 v152, v7 :: v_dual_mov_b32 v167, v7
	v_dual_mov_b32 v166, v7 :: v_dual_mov_b32 v165, v7
	v_dual_mov_b32 v164, v7 :: v_dual_mov_b32 v163, v7
	v_dual_mov_b32 v162, v7 :: v_dual_mov_b32 v161, v7
	v_dual_mov_b32 v160, v7 :: v_dual_mov_b32 v175, v7
	v_dual_mov_b32 v174, v7 :: v_dual_mov_b32 v173, v7
	v_dual_mov_b32 v172, v7 :: v_dual_mov_b32 v171, v7
	v_dual_mov_b32 v170, v7 :: v_dual_mov_b32 v169, v7
	v_dual_mov_b32 v168, v7 :: v_dual_mov_b32 v183, v7
	v_dual_mov_b32 v182, v7 :: v_dual_mov_b32 v181, v7
	v_dual_mov_b32 v180, v7 :: v_dual_mov_b32 v179, v7
	v_dual_mov_b32 v178, v7 :: v_dual_mov_b32 v177, v7
	v_dual_mov_b32 v176, v7 :: v_dual_mov_b32 v191, v7
	v_dual_mov_b32 v190, v7 :: v_dual_mov_b32 v189, v7
	v_dual_mov_b32 v188, v7 :: v_dual_mov_b32 v187, v7
	v_dual_mov_b32 v186, v7 :: v_dual_mov_b32 v185, v7
	v_dual_mov_b32 v184, v7 :: v_dual_mov_b32 v199, v7
	v_dual_mov_b32 v198, v7 :: v_dual_mov_b32 v197, v7
	v_dual_mov_b32 v196, v7 :: v_dual_mov_b32 v195, v7
	v_dual_mov_b32 v194, v7 :: v_dual_mov_b32 v193, v7
	v_dual_mov_b32 v192, v7 :: v_dual_mov_b32 v207, v7
	v_dual_mov_b32 v206, v7 :: v_dual_mov_b32 v205, v7
	v_dual_mov_b32 v204, v7 :: v_dual_mov_b32 v203, v7
	v_dual_mov_b32 v202, v7 :: v_dual_mov_b32 v201, v7
	v_dual_mov_b32 v200, v7 :: v_dual_mov_b32 v215, v7
	v_dual_mov_b32 v214, v7 :: v_dual_mov_b32 v213, v7
	v_dual_mov_b32 v212, v7 :: v_dual_mov_b32 v211, v7
	v_dual_mov_b32 v210, v7 :: v_dual_mov_b32 v209, v7
	v_dual_mov_b32 v208, v7 :: v_dual_mov_b32 v223, v7
	v_dual_mov_b32 v222, v7 :: v_dual_mov_b32 v221, v7
	v_dual_mov_b32 v220, v7 :: v_dual_mov_b32 v219, v7
	v_dual_mov_b32 v218, v7 :: v_dual_mov_b32 v217, v7
	v_dual_mov_b32 v216, v7 :: v_dual_mov_b32 v231, v7
	v_dual_mov_b32 v230, v7 :: v_dual_mov_b32 v229, v7
	v_dual_mov_b32 v228, v7 :: v_dual_mov_b32 v227, v7
	v_dual_mov_b32 v226, v7 :: v_dual_mov_b32 v225, v7
	v_dual_mov_b32 v224, v7 :: v_dual_mov_b32 v239, v7
	v_dual_mov_b32 v238, v7 :: v_dual_mov_b32 v237, v7
	v_dual_mov_b32 v236, v7 :: v_dual_mov_b32 v235, v7
	v_dual_mov_b32 v234, v7 :: v_dual_mov_b32 v233, v7
	v_dual_mov_b32 v232, v7 :: v_dual_mov_b32 v247, v7
	v_dual_mov_b32 v246, v7 :: v_dual_mov_b32 v245, v7
	v_dual_mov_b32 v244, v7 :: v_dual_mov_b32 v243, v7
	v_dual_mov_b32 v242, v7 :: v_dual_mov_b32 v241, v7
	v_dual_mov_b32 v240, v7 :: v_dual_mov_b32 v255, v7
	v_dual_mov_b32 v254, v7 :: v_dual_mov_b32 v253, v7
	v_dual_mov_b32 v252, v7 :: v_dual_mov_b32 v251, v7
	v_dual_mov_b32 v250, v7 :: v_dual_mov_b32 v249, v7
	v_mov_b32_e32 v248, v7
.LBB0_8:                                ; %._crit_edge
	.loc	1 17 16 is_stmt 1               ; tiles.py:17:16
	s_wait_asynccnt 0x0
	s_barrier_signal -1
	.loc	1 16 5                          ; tiles.py:16:5
	s_add_co_i32 s2, s2, 31
	s_delay_alu instid0(SALU_CYCLE_1)
	s_cmp_lt_i32 s2, 32
	.loc	1 17 16                         ; tiles.py:17:16
	s_barrier_wait -1
	.loc	1 19 17                         ; tiles.py:19:17
	s_cbranch_scc1 .LBB0_10
; %bb.9:
	.loc	1 0 17 is_stmt 0                ; tiles.py:0:17
	s_set_vgpr_msb 0x55                     ;  msbs: dst=1 src0=1 src1=1 src2=1
	v_dual_add_nc_u32 v7 /*v263*/, s14, v22 /*v278*/ :: v_dual_bitop2_b32 v4 /*v260*/, v5 /*v261*/, v4 /*v260*/ bitop3:0x54
	.loc	1 17 16 is_stmt 1               ; tiles.py:17:16
	v_lshl_or_b32 v5 /*v261*/, s12, 4, v6 /*v262*/
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_dual_lshrrev_b32 v6 /*v262*/, 3, v4 /*v260*/ :: v_dual_lshrrev_b32 v16 /*v272*/, 4, v5 /*v261*/
	v_add_nc_u32_e32 v5 /*v261*/, s13, v5 /*v261*/
	v_and_b32_e32 v6 /*v262*/, 0x1e0, v6 /*v262*/
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_and_b32_e32 v16 /*v272*/, 0x70, v16 /*v272*/
	v_add3_u32 v4 /*v260*/, v7 /*v263*/, v4 /*v260*/, v6 /*v262*/
	s_delay_alu instid0(VALU_DEP_2)
	v_add3_u32 v5 /*v261*/, v5 /*v261*/, v23 /*v279*/, v16 /*v272*/
	s_wait_alu depctr_va_vdst(1)
	ds_load_tr16_b128 v[8:11] /*v[264:267]*/, v4 /*v260*/
	ds_load_tr16_b128 v[12:15] /*v[268:271]*/, v4 /*v260*/ offset:4608
	s_wait_alu depctr_va_vdst(0)
	ds_load_b128 v[24:27] /*v[280:283]*/, v5 /*v261*/
	ds_load_b128 v[28:31] /*v[284:287]*/, v5 /*v261*/ offset:32
	ds_load_tr16_b128 v[32:35] /*v[288:291]*/, v4 /*v260*/ offset:64
	ds_load_tr16_b128 v[36:39] /*v[292:295]*/, v4 /*v260*/ offset:4672
	ds_load_tr16_b128 v[40:43] /*v[296:299]*/, v4 /*v260*/ offset:128
	ds_load_tr16_b128 v[44:47] /*v[300:303]*/, v4 /*v260*/ offset:4736
	ds_load_tr16_b128 v[48:51] /*v[304:307]*/, v4 /*v260*/ offset:192
	ds_load_tr16_b128 v[52:55] /*v[308:311]*/, v4 /*v260*/ offset:4800
	ds_load_b128 v[60:63] /*v[316:319]*/, v5 /*v261*/ offset:2208
	ds_load_b128 v[56:59] /*v[312:315]*/, v5 /*v261*/ offset:2176
	ds_load_b128 v[68:71] /*v[324:327]*/, v5 /*v261*/ offset:4384
	ds_load_b128 v[64:67] /*v[320:323]*/, v5 /*v261*/ offset:4352
	ds_load_b128 v[76:79] /*v[332:335]*/, v5 /*v261*/ offset:6560
	ds_load_b128 v[72:75] /*v[328:331]*/, v5 /*v261*/ offset:6528
	ds_load_b128 v[84:87] /*v[340:343]*/, v5 /*v261*/ offset:8736
	ds_load_b128 v[80:83] /*v[336:339]*/, v5 /*v261*/ offset:8704
	ds_load_b128 v[92:95] /*v[348:351]*/, v5 /*v261*/ offset:10912
	s_set_vgpr_msb 0x5505                   ;  msbs: dst=0 src0=1 src1=1 src2=0
	.loc	1 19 17                         ; tiles.py:19:17
	s_wait_dscnt 0xf
	v_wmma_f32_16x16x32_f16 v[248:255], v[8:15] /*v[264:271]*/, v[24:31] /*v[280:287]*/, v[248:255]
	s_wait_dscnt 0xd
	v_wmma_f32_16x16x32_f16 v[240:247], v[32:39] /*v[288:295]*/, v[24:31] /*v[280:287]*/, v[240:247]
	s_wait_dscnt 0xb
	v_wmma_f32_16x16x32_f16 v[232:239], v[40:47] /*v[296:303]*/, v[24:31] /*v[280:287]*/, v[232:239]
	s_wait_dscnt 0x9
	v_wmma_f32_16x16x32_f16 v[224:231], v[48:55] /*v[304:311]*/, v[24:31] /*v[280:287]*/, v[224:231]
	.loc	1 17 16                         ; tiles.py:17:16
	s_wait_alu depctr_va_vdst(3)
	s_set_vgpr_msb 0x541                    ;  msbs: dst=1 src0=1 src1=0 src2=0
	ds_load_b128 v[88:91] /*v[344:347]*/, v5 /*v261*/ offset:10880
	ds_load_b128 v[100:103] /*v[356:359]*/, v5 /*v261*/ offset:13088
	ds_load_b128 v[96:99] /*v[352:355]*/, v5 /*v261*/ offset:13056
	ds_load_b128 v[108:111] /*v[364:367]*/, v5 /*v261*/ offset:15264
	ds_load_b128 v[104:107] /*v[360:363]*/, v5 /*v261*/ offset:15232
	s_set_vgpr_msb 0x4105                   ;  msbs: dst=0 src0=1 src1=1 src2=0
	.loc	1 19 17                         ; tiles.py:19:17
	s_wait_dscnt 0xc
	v_wmma_f32_16x16x32_f16 v[216:223], v[8:15] /*v[264:271]*/, v[56:63] /*v[312:319]*/, v[216:223]
	v_wmma_f32_16x16x32_f16 v[208:215], v[32:39] /*v[288:295]*/, v[56:63] /*v[312:319]*/, v[208:215]
	v_wmma_f32_16x16x32_f16 v[200:207], v[40:47] /*v[296:303]*/, v[56:63] /*v[312:319]*/, v[200:207]
	v_wmma_f32_16x16x32_f16 v[192:199], v[48:55] /*v[304:311]*/, v[56:63] /*v[312:319]*/, v[192:199]
	s_wait_dscnt 0xa
	v_wmma_f32_16x16x32_f16 v[184:191], v[8:15] /*v[264:271]*/, v[64:71] /*v[320:327]*/, v[184:191]
	v_wmma_f32_16x16x32_f16 v[176:183], v[32:39] /*v[288:295]*/, v[64:71] /*v[320:327]*/, v[176:183]
	v_wmma_f32_16x16x32_f16 v[168:175], v[40:47] /*v[296:303]*/, v[64:71] /*v[320:327]*/, v[168:175]
	v_wmma_f32_16x16x32_f16 v[160:167], v[48:55] /*v[304:311]*/, v[64:71] /*v[320:327]*/, v[160:167]
	s_wait_dscnt 0x8
	v_wmma_f32_16x16x32_f16 v[152:159], v[8:15] /*v[264:271]*/, v[72:79] /*v[328:335]*/, v[152:159]
	v_wmma_f32_16x16x32_f16 v[144:151], v[32:39] /*v[288:295]*/, v[72:79] /*v[328:335]*/, v[144:151]
	v_wmma_f32_16x16x32_f16 v[136:143], v[40:47] /*v[296:303]*/, v[72:79] /*v[328:335]*/, v[136:143]
	v_wmma_f32_16x16x32_f16 v[128:135], v[48:55] /*v[304:311]*/, v[72:79] /*v[328:335]*/, v[128:135]
	s_wait_dscnt 0x6
	v_wmma_f32_16x16x32_f16 v[120:127], v[8:15] /*v[264:271]*/, v[80:87] /*v[336:343]*/, v[120:127]
	v_wmma_f32_16x16x32_f16 v[112:119], v[32:39] /*v[288:295]*/, v[80:87] /*v[336:343]*/, v[112:119]
	v_wmma_f32_16x16x32_f16 v[104:111], v[40:47] /*v[296:303]*/, v[80:87] /*v[336:343]*/, v[104:111]
	v_wmma_f32_16x16x32_f16 v[96:103], v[48:55] /*v[304:311]*/, v[80:87] /*v[336:343]*/, v[96:103]
	s_wait_dscnt 0x4
	v_wmma_f32_16x16x32_f16 v[88:95], v[8:15] /*v[264:271]*/, v[88:95] /*v[344:351]*/, v[88:95]
	v_wmma_f32_16x16x32_f16 v[80:87], v[32:39] /*v[288:295]*/, v[88:95] /*v[344:351]*/, v[80:87]
	v_wmma_f32_16x16x32_f16 v[72:79], v[40:47] /*v[296:303]*/, v[88:95] /*v[344:351]*/, v[72:79]
	v_wmma_f32_16x16x32_f16 v[64:71], v[48:55] /*v[304:311]*/, v[88:95] /*v[344:351]*/, v[64:71]
	s_wait_dscnt 0x2
	v_wmma_f32_16x16x32_f16 v[56:63], v[8:15] /*v[264:271]*/, v[96:103] /*v[352:359]*/, v[56:63]
	v_wmma_f32_16x16x32_f16 v[48:55], v[32:39] /*v[288:295]*/, v[96:103] /*v[352:359]*/, v[48:55]
	v_wmma_f32_16x16x32_f16 v[40:47], v[40:47] /*v[296:303]*/, v[96:103] /*v[352:359]*/, v[40:47]
	v_wmma_f32_16x16x32_f16 v[32:39], v[48:55] /*v[304:311]*/, v[96:103] /*v[352:359]*/, v[32:39]
	s_wait_dscnt 0x0
	v_wmma_f32_16x16x32_f16 v[24:31], v[8:15] /*v[264:271]*/, v[104:111] /*v[360:367]*/, v[24:31]
	v_wmma_f32_16x16x32_f16 v[16:23], v[32:39] /*v[288:295]*/, v[104:111] /*v[360:367]*/, v[16:23]
	v_wmma_f32_16x16x32_f16 v[8:15], v[40:47] /*v[296:303]*/, v[104:111] /*v[360:367]*/, v[8:15]
	v_wmma_f32_16x16x32_f16 v[0:7], v[48:55] /*v[304:311]*/, v[104:111] /*v[360:367]*/, v[0:7]
	s_set_vgpr_msb 0x500                    ;  msbs: dst=0 src0=0 src1=0 src2=0
.LBB0_10:                               ; %._crit_edge._crit_edge
	.loc	1 0 17 is_stmt 0                ; tiles.py:0:17
	s_set_vgpr_msb 0x55                     ;  msbs: dst=1 src0=1 src1=1 src2=1
	.loc	1 20 5 is_stmt 1                ; tiles.py:20:5
	v_dual_lshlrev_b32 v2 /*v258*/, 2, v2 /*v258*/ :: v_dual_bitop2_b32 v3 /*v259*/, s1, v3 /*v259*/ bitop3:0x54
	v_dual_lshlrev_b32 v20 /*v276*/, 3, v22 /*v278*/ :: v_dual_bitop2_b32 v1 /*v257*/, 48, v1 /*v257*/ bitop3:0x40
	.loc	1 20 14 is_stmt 0               ; tiles.py:20:14
	v_nop
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_lshlrev_b32_e32 v42 /*v298*/, 2, v3 /*v259*/
	.loc	1 20 5                          ; tiles.py:20:5
	v_lshl_add_u32 v3 /*v259*/, s12, 1, v20 /*v276*/
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 13 48 is_stmt 1               ; tiles.py:13:48
	v_lshrrev_b32_e32 v20 /*v276*/, 1, v1 /*v257*/
	.loc	1 20 5                          ; tiles.py:20:5
	v_lshl_add_u32 v1 /*v257*/, v1 /*v257*/, 1, 0
	v_add3_u32 v2 /*v258*/, v3 /*v259*/, 0, v2 /*v258*/
	.loc	1 12 49                         ; tiles.py:12:49
	s_lshr_b32 s2, s12, 2
	.loc	1 20 14                         ; tiles.py:20:14
	s_or_b32 s13, s9, 0xfc000000
	.loc	1 12 49                         ; tiles.py:12:49
	v_or_b32_e32 v0 /*v256*/, s2, v0 /*v256*/
	s_delay_alu instid0(VALU_DEP_1)
	.loc	1 22 14                         ; tiles.py:22:14
	v_mul_lo_u32 v3 /*v259*/, s3, v0 /*v256*/
	.loc	1 12 49                         ; tiles.py:12:49
	v_or_b32_e32 v21 /*v277*/, 32, v0 /*v256*/
	v_or_b32_e32 v22 /*v278*/, 64, v0 /*v256*/
	v_or_b32_e32 v23 /*v279*/, 0x60, v0 /*v256*/
	v_or_b32_e32 v40 /*v296*/, 0x80, v0 /*v256*/
	v_or_b32_e32 v41 /*v297*/, 0xa0, v0 /*v256*/
	.loc	1 22 14                         ; tiles.py:22:14
	v_mul_lo_u32 v21 /*v277*/, s3, v21 /*v277*/
	v_mul_lo_u32 v22 /*v278*/, s3, v22 /*v278*/
	v_mul_lo_u32 v23 /*v279*/, s3, v23 /*v279*/
	v_mul_lo_u32 v40 /*v296*/, s3, v40 /*v296*/
	v_mul_lo_u32 v41 /*v297*/, s3, v41 /*v297*/
	.loc	1 12 49                         ; tiles.py:12:49
	v_or_b32_e32 v43 /*v299*/, 0xc0, v0 /*v256*/
	v_or_b32_e32 v0 /*v256*/, 0xe0, v0 /*v256*/
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	.loc	1 22 14                         ; tiles.py:22:14
	v_mul_lo_u32 v43 /*v299*/, s3, v43 /*v299*/
	v_mul_lo_u32 v0 /*v256*/, s3, v0 /*v256*/
	s_mul_i32 s0, s0, s3
	s_mov_b32 s15, 0
	s_add_co_i32 s0, s0, s1
	s_mov_b32 s14, 0xffffff
	v_or_b32_e32 v20 /*v276*/, s0, v20 /*v276*/
	s_delay_alu instid0(VALU_DEP_1)
	v_or_b32_e32 v44 /*v300*/, 32, v20 /*v276*/
	v_or_b32_e32 v45 /*v301*/, 64, v20 /*v276*/
	v_or_b32_e32 v46 /*v302*/, 0x60, v20 /*v276*/
	.loc	1 22 5 is_stmt 0                ; tiles.py:22:5
	v_add_lshl_u32 v47 /*v303*/, v20 /*v276*/, v3 /*v259*/, 1
	v_add_lshl_u32 v48 /*v304*/, v20 /*v276*/, v21 /*v277*/, 1
	v_add_lshl_u32 v49 /*v305*/, v44 /*v300*/, v3 /*v259*/, 1
	v_add_lshl_u32 v50 /*v306*/, v45 /*v301*/, v3 /*v259*/, 1
	v_add_lshl_u32 v51 /*v307*/, v46 /*v302*/, v3 /*v259*/, 1
	v_add_lshl_u32 v52 /*v308*/, v44 /*v300*/, v21 /*v277*/, 1
	v_add_lshl_u32 v53 /*v309*/, v45 /*v301*/, v21 /*v277*/, 1
	v_add_lshl_u32 v54 /*v310*/, v46 /*v302*/, v21 /*v277*/, 1
	v_add_lshl_u32 v55 /*v311*/, v20 /*v276*/, v22 /*v278*/, 1
	v_add_lshl_u32 v56 /*v312*/, v44 /*v300*/, v22 /*v278*/, 1
	v_add_lshl_u32 v57 /*v313*/, v45 /*v301*/, v22 /*v278*/, 1
	v_add_lshl_u32 v58 /*v314*/, v46 /*v302*/, v22 /*v278*/, 1
	v_add_lshl_u32 v59 /*v315*/, v20 /*v276*/, v23 /*v279*/, 1
	v_add_lshl_u32 v60 /*v316*/, v44 /*v300*/, v23 /*v279*/, 1
	v_add_lshl_u32 v61 /*v317*/, v45 /*v301*/, v23 /*v279*/, 1
	v_add_lshl_u32 v62 /*v318*/, v46 /*v302*/, v23 /*v279*/, 1
	v_add_lshl_u32 v63 /*v319*/, v20 /*v276*/, v40 /*v296*/, 1
	v_add_lshl_u32 v64 /*v320*/, v44 /*v300*/, v40 /*v296*/, 1
	v_add_lshl_u32 v65 /*v321*/, v45 /*v301*/, v40 /*v296*/, 1
	v_add_lshl_u32 v66 /*v322*/, v46 /*v302*/, v40 /*v296*/, 1
	v_add_lshl_u32 v67 /*v323*/, v20 /*v276*/, v41 /*v297*/, 1
	v_add_lshl_u32 v68 /*v324*/, v44 /*v300*/, v41 /*v297*/, 1
	v_add_lshl_u32 v69 /*v325*/, v45 /*v301*/, v41 /*v297*/, 1
	v_add_lshl_u32 v70 /*v326*/, v46 /*v302*/, v41 /*v297*/, 1
	v_add_lshl_u32 v71 /*v327*/, v20 /*v276*/, v43 /*v299*/, 1
	v_add_lshl_u32 v72 /*v328*/, v44 /*v300*/, v43 /*v299*/, 1
	v_add_lshl_u32 v73 /*v329*/, v45 /*v301*/, v43 /*v299*/, 1
	v_add_lshl_u32 v43 /*v299*/, v46 /*v302*/, v43 /*v299*/, 1
	v_add_lshl_u32 v74 /*v330*/, v20 /*v276*/, v0 /*v256*/, 1
	v_add_lshl_u32 v44 /*v300*/, v44 /*v300*/, v0 /*v256*/, 1
	v_add_lshl_u32 v45 /*v301*/, v45 /*v301*/, v0 /*v256*/, 1
	v_add_lshl_u32 v46 /*v302*/, v46 /*v302*/, v0 /*v256*/, 1
	.loc	1 20 14 is_stmt 1               ; tiles.py:20:14
	s_mov_b32 s12, s8
	s_wait_alu depctr_va_vdst(14) depctr_vm_vsrc(6)
	buffer_load_b32 v4 /*v260*/, v42 /*v298*/, s[12:15], null offen
	.loc	1 22 5                          ; tiles.py:22:5
	s_wait_xcnt 0x0
	s_or_b64 s[12:13], s[10:11], 0xfc00000000000000
	.loc	1 20 5                          ; tiles.py:20:5
	s_barrier_signal -1
	s_barrier_wait -1
	s_wait_loadcnt 0x0
	ds_store_b32 v2 /*v258*/, v4 /*v260*/
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	ds_load_b128 v[4:7] /*v[260:263]*/, v1 /*v257*/
	ds_load_b128 v[8:11] /*v[264:267]*/, v1 /*v257*/ offset:16
	ds_load_b128 v[12:15] /*v[268:271]*/, v1 /*v257*/ offset:256
	ds_load_b128 v[16:19] /*v[272:275]*/, v1 /*v257*/ offset:272
	ds_load_b128 v[24:27] /*v[280:283]*/, v1 /*v257*/ offset:128
	ds_load_b128 v[28:31] /*v[284:287]*/, v1 /*v257*/ offset:144
	ds_load_b128 v[32:35] /*v[288:291]*/, v1 /*v257*/ offset:384
	ds_load_b128 v[36:39] /*v[292:295]*/, v1 /*v257*/ offset:400
	s_set_vgpr_msb 0x5504                   ;  msbs: dst=0 src0=0 src1=1 src2=0
	s_wait_dscnt 0x7
	v_pk_add_f32 v[248:249], v[248:249], v[4:5] /*v[260:261]*/
	v_pk_add_f32 v[250:251], v[250:251], v[6:7] /*v[262:263]*/
	s_wait_dscnt 0x6
	v_pk_add_f32 v[252:253], v[252:253], v[8:9] /*v[264:265]*/
	v_pk_add_f32 v[254:255], v[254:255], v[10:11] /*v[266:267]*/
	s_wait_dscnt 0x5
	s_wait_alu depctr_vm_vsrc(0)
	s_set_vgpr_msb 0x444                    ;  msbs: dst=1 src0=0 src1=1 src2=0
	v_pk_add_f32 v[0:1] /*v[256:257]*/, v[240:241], v[12:13] /*v[268:269]*/
	s_set_vgpr_msb 0x4400                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e32 vcc_lo, 0, v248
	v_cmp_lt_f32_e64 s0, 0, v249
	v_cmp_lt_f32_e64 s1, 0, v250
	v_cmp_lt_f32_e64 s2, 0, v251
	v_cmp_lt_f32_e64 s3, 0, v252
	v_cmp_lt_f32_e64 s4, 0, v253
	v_cmp_lt_f32_e64 s5, 0, v254
	v_cmp_lt_f32_e64 s6, 0, v255
	.loc	1 21 40 is_stmt 0               ; tiles.py:21:40
	v_pk_mul_f32 v[240:241], 0x3e000000, v[248:249] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	v_pk_mul_f32 v[2:3] /*v[258:259]*/, 0x3e000000, v[250:251] op_sel_hi:[0,1]
	v_pk_mul_f32 v[20:21] /*v[276:277]*/, 0x3e000000, v[252:253] op_sel_hi:[0,1]
	v_pk_mul_f32 v[22:23] /*v[278:279]*/, 0x3e000000, v[254:255] op_sel_hi:[0,1]
	s_set_vgpr_msb 0x4044                   ;  msbs: dst=1 src0=0 src1=1 src2=0
	.loc	1 20 5 is_stmt 1                ; tiles.py:20:5
	v_pk_add_f32 v[40:41] /*v[296:297]*/, v[242:243], v[14:15] /*v[270:271]*/
	s_set_vgpr_msb 0x4400                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 13                         ; tiles.py:21:13
	v_dual_cndmask_b32 v240, v240, v248, vcc_lo :: v_dual_cndmask_b32 v241, v241, v249, s0
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	v_dual_cndmask_b32 v242, v2 /*v258*/, v250, s1 :: v_dual_cndmask_b32 v243, v3 /*v259*/, v251, s2
	v_dual_cndmask_b32 v248, v20 /*v276*/, v252, s3 :: v_dual_cndmask_b32 v249, v21 /*v277*/, v253, s4
	v_dual_cndmask_b32 v250, v22 /*v278*/, v254, s5 :: v_dual_cndmask_b32 v251, v23 /*v279*/, v255, s6
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v240, v240, v241
	v_cvt_pk_f16_f32 v241, v242, v243
	v_cvt_pk_f16_f32 v242, v248, v249
	s_set_vgpr_msb 4                        ;  msbs: dst=0 src0=0 src1=1 src2=0
	.loc	1 20 5                          ; tiles.py:20:5
	s_wait_dscnt 0x4
	v_pk_add_f32 v[244:245], v[244:245], v[16:17] /*v[272:273]*/
	s_set_vgpr_msb 0x400                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v243, v250, v251
	s_set_vgpr_msb 4                        ;  msbs: dst=0 src0=0 src1=1 src2=0
	.loc	1 20 5                          ; tiles.py:20:5
	v_pk_add_f32 v[246:247], v[246:247], v[18:19] /*v[274:275]*/
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e32 vcc_lo, 0, v0 /*v256*/
	v_cmp_lt_f32_e64 s0, 0, v1 /*v257*/
	v_cmp_lt_f32_e64 s1, 0, v40 /*v296*/
	v_cmp_lt_f32_e64 s2, 0, v41 /*v297*/
	v_cmp_gt_f32_e64 s3, v244, 0
	v_cmp_gt_f32_e64 s4, v245, 0
	v_cmp_gt_f32_e64 s5, v246, 0
	v_cmp_gt_f32_e64 s6, v247, 0
	.loc	1 21 40 is_stmt 0               ; tiles.py:21:40
	v_pk_mul_f32 v[248:249], 0x3e000000, v[0:1] /*v[256:257]*/ op_sel_hi:[0,1]
	v_pk_mul_f32 v[250:251], 0x3e000000, v[40:41] /*v[296:297]*/ op_sel_hi:[0,1]
	s_set_vgpr_msb 0x400                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	v_pk_mul_f32 v[252:253], 0x3e000000, v[244:245] op_sel_hi:[0,1]
	v_pk_mul_f32 v[254:255], 0x3e000000, v[246:247] op_sel_hi:[0,1]
	s_set_vgpr_msb 4                        ;  msbs: dst=0 src0=0 src1=1 src2=0
	.loc	1 20 5 is_stmt 1                ; tiles.py:20:5
	s_wait_dscnt 0x3
	v_pk_add_f32 v[232:233], v[232:233], v[24:25] /*v[280:281]*/
	.loc	1 21 13                         ; tiles.py:21:13
	v_dual_cndmask_b32 v248, v248, v0 /*v256*/, vcc_lo :: v_dual_cndmask_b32 v249, v249, v1 /*v257*/, s0
	v_dual_cndmask_b32 v250, v250, v40 /*v296*/, s1 :: v_dual_cndmask_b32 v251, v251, v41 /*v297*/, s2
	s_set_vgpr_msb 0x400                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	v_dual_cndmask_b32 v252, v252, v244, s3 :: v_dual_cndmask_b32 v253, v253, v245, s4
	v_dual_cndmask_b32 v254, v254, v246, s5 :: v_dual_cndmask_b32 v247, v255, v247, s6
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v244, v248, v249
	v_cvt_pk_f16_f32 v245, v250, v251
	s_delay_alu instid0(VALU_DEP_4)
	v_cvt_pk_f16_f32 v246, v252, v253
	s_set_vgpr_msb 4                        ;  msbs: dst=0 src0=0 src1=1 src2=0
	.loc	1 20 5                          ; tiles.py:20:5
	v_pk_add_f32 v[234:235], v[234:235], v[26:27] /*v[282:283]*/
	s_set_vgpr_msb 0x400                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v247, v254, v247
	s_set_vgpr_msb 4                        ;  msbs: dst=0 src0=0 src1=1 src2=0
	.loc	1 20 5                          ; tiles.py:20:5
	s_wait_dscnt 0x2
	v_pk_add_f32 v[236:237], v[236:237], v[28:29] /*v[284:285]*/
	v_pk_add_f32 v[238:239], v[238:239], v[30:31] /*v[286:287]*/
	s_wait_dscnt 0x1
	v_pk_add_f32 v[224:225], v[224:225], v[32:33] /*v[288:289]*/
	v_pk_add_f32 v[226:227], v[226:227], v[34:35] /*v[290:291]*/
	s_wait_dscnt 0x0
	v_pk_add_f32 v[228:229], v[228:229], v[36:37] /*v[292:293]*/
	v_pk_add_f32 v[230:231], v[230:231], v[38:39] /*v[294:295]*/
	v_pk_add_f32 v[216:217], v[216:217], v[4:5] /*v[260:261]*/
	v_pk_add_f32 v[218:219], v[218:219], v[6:7] /*v[262:263]*/
	v_pk_add_f32 v[220:221], v[220:221], v[8:9] /*v[264:265]*/
	v_pk_add_f32 v[222:223], v[222:223], v[10:11] /*v[266:267]*/
	v_pk_add_f32 v[208:209], v[208:209], v[12:13] /*v[268:269]*/
	v_pk_add_f32 v[210:211], v[210:211], v[14:15] /*v[270:271]*/
	v_pk_add_f32 v[212:213], v[212:213], v[16:17] /*v[272:273]*/
	v_pk_add_f32 v[214:215], v[214:215], v[18:19] /*v[274:275]*/
	v_pk_add_f32 v[200:201], v[200:201], v[24:25] /*v[280:281]*/
	v_pk_add_f32 v[202:203], v[202:203], v[26:27] /*v[282:283]*/
	v_pk_add_f32 v[204:205], v[204:205], v[28:29] /*v[284:285]*/
	v_pk_add_f32 v[206:207], v[206:207], v[30:31] /*v[286:287]*/
	v_pk_add_f32 v[192:193], v[192:193], v[32:33] /*v[288:289]*/
	v_pk_add_f32 v[194:195], v[194:195], v[34:35] /*v[290:291]*/
	v_pk_add_f32 v[196:197], v[196:197], v[36:37] /*v[292:293]*/
	v_pk_add_f32 v[198:199], v[198:199], v[38:39] /*v[294:295]*/
	v_pk_add_f32 v[184:185], v[184:185], v[4:5] /*v[260:261]*/
	v_pk_add_f32 v[186:187], v[186:187], v[6:7] /*v[262:263]*/
	v_pk_add_f32 v[188:189], v[188:189], v[8:9] /*v[264:265]*/
	v_pk_add_f32 v[190:191], v[190:191], v[10:11] /*v[266:267]*/
	v_pk_add_f32 v[176:177], v[176:177], v[12:13] /*v[268:269]*/
	v_pk_add_f32 v[178:179], v[178:179], v[14:15] /*v[270:271]*/
	v_pk_add_f32 v[180:181], v[180:181], v[16:17] /*v[272:273]*/
	v_pk_add_f32 v[182:183], v[182:183], v[18:19] /*v[274:275]*/
	v_pk_add_f32 v[168:169], v[168:169], v[24:25] /*v[280:281]*/
	v_pk_add_f32 v[170:171], v[170:171], v[26:27] /*v[282:283]*/
	v_pk_add_f32 v[172:173], v[172:173], v[28:29] /*v[284:285]*/
	v_pk_add_f32 v[174:175], v[174:175], v[30:31] /*v[286:287]*/
	v_pk_add_f32 v[160:161], v[160:161], v[32:33] /*v[288:289]*/
	v_pk_add_f32 v[162:163], v[162:163], v[34:35] /*v[290:291]*/
	v_pk_add_f32 v[164:165], v[164:165], v[36:37] /*v[292:293]*/
	v_pk_add_f32 v[166:167], v[166:167], v[38:39] /*v[294:295]*/
	v_pk_add_f32 v[152:153], v[152:153], v[4:5] /*v[260:261]*/
	v_pk_add_f32 v[154:155], v[154:155], v[6:7] /*v[262:263]*/
	v_pk_add_f32 v[156:157], v[156:157], v[8:9] /*v[264:265]*/
	v_pk_add_f32 v[158:159], v[158:159], v[10:11] /*v[266:267]*/
	v_pk_add_f32 v[144:145], v[144:145], v[12:13] /*v[268:269]*/
	v_pk_add_f32 v[146:147], v[146:147], v[14:15] /*v[270:271]*/
	v_pk_add_f32 v[148:149], v[148:149], v[16:17] /*v[272:273]*/
	v_pk_add_f32 v[150:151], v[150:151], v[18:19] /*v[274:275]*/
	v_pk_add_f32 v[136:137], v[136:137], v[24:25] /*v[280:281]*/
	v_pk_add_f32 v[138:139], v[138:139], v[26:27] /*v[282:283]*/
	v_pk_add_f32 v[140:141], v[140:141], v[28:29] /*v[284:285]*/
	v_pk_add_f32 v[142:143], v[142:143], v[30:31] /*v[286:287]*/
	v_pk_add_f32 v[128:129], v[128:129], v[32:33] /*v[288:289]*/
	v_pk_add_f32 v[130:131], v[130:131], v[34:35] /*v[290:291]*/
	v_pk_add_f32 v[132:133], v[132:133], v[36:37] /*v[292:293]*/
	v_pk_add_f32 v[134:135], v[134:135], v[38:39] /*v[294:295]*/
	v_pk_add_f32 v[120:121], v[120:121], v[4:5] /*v[260:261]*/
	v_pk_add_f32 v[122:123], v[122:123], v[6:7] /*v[262:263]*/
	v_pk_add_f32 v[124:125], v[124:125], v[8:9] /*v[264:265]*/
	v_pk_add_f32 v[126:127], v[126:127], v[10:11] /*v[266:267]*/
	v_pk_add_f32 v[112:113], v[112:113], v[12:13] /*v[268:269]*/
	v_pk_add_f32 v[114:115], v[114:115], v[14:15] /*v[270:271]*/
	v_pk_add_f32 v[116:117], v[116:117], v[16:17] /*v[272:273]*/
	v_pk_add_f32 v[118:119], v[118:119], v[18:19] /*v[274:275]*/
	v_pk_add_f32 v[104:105], v[104:105], v[24:25] /*v[280:281]*/
	v_pk_add_f32 v[106:107], v[106:107], v[26:27] /*v[282:283]*/
	v_pk_add_f32 v[108:109], v[108:109], v[28:29] /*v[284:285]*/
	v_pk_add_f32 v[110:111], v[110:111], v[30:31] /*v[286:287]*/
	v_pk_add_f32 v[96:97], v[96:97], v[32:33] /*v[288:289]*/
	v_pk_add_f32 v[98:99], v[98:99], v[34:35] /*v[290:291]*/
	v_pk_add_f32 v[100:101], v[100:101], v[36:37] /*v[292:293]*/
	v_pk_add_f32 v[102:103], v[102:103], v[38:39] /*v[294:295]*/
	v_pk_add_f32 v[88:89], v[88:89], v[4:5] /*v[260:261]*/
	v_pk_add_f32 v[90:91], v[90:91], v[6:7] /*v[262:263]*/
	v_pk_add_f32 v[92:93], v[92:93], v[8:9] /*v[264:265]*/
	v_pk_add_f32 v[94:95], v[94:95], v[10:11] /*v[266:267]*/
	v_pk_add_f32 v[80:81], v[80:81], v[12:13] /*v[268:269]*/
	v_pk_add_f32 v[82:83], v[82:83], v[14:15] /*v[270:271]*/
	v_pk_add_f32 v[84:85], v[84:85], v[16:17] /*v[272:273]*/
	v_pk_add_f32 v[86:87], v[86:87], v[18:19] /*v[274:275]*/
	v_pk_add_f32 v[72:73], v[72:73], v[24:25] /*v[280:281]*/
	v_pk_add_f32 v[74:75], v[74:75], v[26:27] /*v[282:283]*/
	v_pk_add_f32 v[76:77], v[76:77], v[28:29] /*v[284:285]*/
	v_pk_add_f32 v[78:79], v[78:79], v[30:31] /*v[286:287]*/
	v_pk_add_f32 v[64:65], v[64:65], v[32:33] /*v[288:289]*/
	v_pk_add_f32 v[66:67], v[66:67], v[34:35] /*v[290:291]*/
	v_pk_add_f32 v[68:69], v[68:69], v[36:37] /*v[292:293]*/
	v_pk_add_f32 v[70:71], v[70:71], v[38:39] /*v[294:295]*/
	v_pk_add_f32 v[56:57], v[56:57], v[4:5] /*v[260:261]*/
	v_pk_add_f32 v[58:59], v[58:59], v[6:7] /*v[262:263]*/
	v_pk_add_f32 v[60:61], v[60:61], v[8:9] /*v[264:265]*/
	v_pk_add_f32 v[62:63], v[62:63], v[10:11] /*v[266:267]*/
	v_pk_add_f32 v[48:49], v[48:49], v[12:13] /*v[268:269]*/
	v_pk_add_f32 v[50:51], v[50:51], v[14:15] /*v[270:271]*/
	v_pk_add_f32 v[52:53], v[52:53], v[16:17] /*v[272:273]*/
	v_pk_add_f32 v[54:55], v[54:55], v[18:19] /*v[274:275]*/
	v_pk_add_f32 v[40:41], v[40:41], v[24:25] /*v[280:281]*/
	v_pk_add_f32 v[42:43], v[42:43], v[26:27] /*v[282:283]*/
	v_pk_add_f32 v[44:45], v[44:45], v[28:29] /*v[284:285]*/
	v_pk_add_f32 v[46:47], v[46:47], v[30:31] /*v[286:287]*/
	v_pk_add_f32 v[32:33], v[32:33], v[32:33] /*v[288:289]*/
	v_pk_add_f32 v[34:35], v[34:35], v[34:35] /*v[290:291]*/
	v_pk_add_f32 v[36:37], v[36:37], v[36:37] /*v[292:293]*/
	v_pk_add_f32 v[38:39], v[38:39], v[38:39] /*v[294:295]*/
	v_pk_add_f32 v[24:25], v[24:25], v[4:5] /*v[260:261]*/
	v_pk_add_f32 v[26:27], v[26:27], v[6:7] /*v[262:263]*/
	v_pk_add_f32 v[28:29], v[28:29], v[8:9] /*v[264:265]*/
	v_pk_add_f32 v[30:31], v[30:31], v[10:11] /*v[266:267]*/
	v_pk_add_f32 v[16:17], v[16:17], v[12:13] /*v[268:269]*/
	v_pk_add_f32 v[18:19], v[18:19], v[14:15] /*v[270:271]*/
	v_pk_add_f32 v[20:21], v[20:21], v[16:17] /*v[272:273]*/
	v_pk_add_f32 v[22:23], v[22:23], v[18:19] /*v[274:275]*/
	v_pk_add_f32 v[8:9], v[8:9], v[24:25] /*v[280:281]*/
	v_pk_add_f32 v[10:11], v[10:11], v[26:27] /*v[282:283]*/
	v_pk_add_f32 v[12:13], v[12:13], v[28:29] /*v[284:285]*/
	v_pk_add_f32 v[14:15], v[14:15], v[30:31] /*v[286:287]*/
	v_pk_add_f32 v[0:1], v[0:1], v[32:33] /*v[288:289]*/
	v_pk_add_f32 v[2:3], v[2:3], v[34:35] /*v[290:291]*/
	v_pk_add_f32 v[4:5], v[4:5], v[36:37] /*v[292:293]*/
	v_pk_add_f32 v[6:7], v[6:7], v[38:39] /*v[294:295]*/
	s_set_vgpr_msb 0x400                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e32 vcc_lo, 0, v232
	v_cmp_lt_f32_e64 s0, 0, v233
	v_cmp_lt_f32_e64 s1, 0, v234
	v_cmp_lt_f32_e64 s2, 0, v235
	v_cmp_lt_f32_e64 s3, 0, v236
	v_cmp_lt_f32_e64 s4, 0, v237
	v_cmp_lt_f32_e64 s5, 0, v238
	v_cmp_lt_f32_e64 s6, 0, v239
	v_cmp_lt_f32_e64 s7, 0, v224
	v_cmp_lt_f32_e64 s8, 0, v225
	v_cmp_lt_f32_e64 s9, 0, v226
	v_cmp_lt_f32_e64 s10, 0, v227
	v_cmp_lt_f32_e64 s11, 0, v228
	v_cmp_lt_f32_e64 s81, 0, v229
	v_cmp_lt_f32_e64 s82, 0, v230
	v_cmp_lt_f32_e64 s83, 0, v231
	v_cmp_lt_f32_e64 s84, 0, v216
	v_cmp_lt_f32_e64 s16, 0, v217
	v_cmp_lt_f32_e64 s17, 0, v218
	v_cmp_lt_f32_e64 s18, 0, v219
	v_cmp_lt_f32_e64 s19, 0, v220
	v_cmp_lt_f32_e64 s20, 0, v221
	v_cmp_lt_f32_e64 s21, 0, v222
	v_cmp_lt_f32_e64 s22, 0, v223
	v_cmp_lt_f32_e64 s23, 0, v208
	v_cmp_lt_f32_e64 s24, 0, v209
	v_cmp_lt_f32_e64 s25, 0, v210
	v_cmp_lt_f32_e64 s26, 0, v211
	v_cmp_lt_f32_e64 s27, 0, v212
	v_cmp_lt_f32_e64 s28, 0, v213
	v_cmp_lt_f32_e64 s29, 0, v214
	v_cmp_lt_f32_e64 s30, 0, v215
	v_cmp_lt_f32_e64 s31, 0, v200
	v_cmp_lt_f32_e64 s89, 0, v201
	v_cmp_lt_f32_e64 s90, 0, v202
	v_cmp_lt_f32_e64 s91, 0, v203
	v_cmp_lt_f32_e64 s92, 0, v204
	v_cmp_lt_f32_e64 s93, 0, v205
	v_cmp_lt_f32_e64 s94, 0, v206
	v_cmp_lt_f32_e64 s95, 0, v207
	v_cmp_lt_f32_e64 s96, 0, v192
	v_cmp_lt_f32_e64 s97, 0, v193
	v_cmp_lt_f32_e64 s98, 0, v194
	v_cmp_lt_f32_e64 s99, 0, v195
	v_cmp_lt_f32_e64 s100, 0, v196
	v_cmp_lt_f32_e64 s101, 0, v197
	v_cmp_lt_f32_e64 s102, 0, v198
	v_cmp_lt_f32_e64 s103, 0, v199
	v_cmp_lt_f32_e64 s104, 0, v184
	v_cmp_lt_f32_e64 vcc_hi, 0, v185
	v_cmp_lt_f32_e64 s33, 0, v186
	v_cmp_lt_f32_e64 s34, 0, v187
	v_cmp_lt_f32_e64 s35, 0, v188
	v_cmp_lt_f32_e64 s36, 0, v189
	v_cmp_lt_f32_e64 s37, 0, v190
	v_cmp_lt_f32_e64 s38, 0, v191
	v_cmp_lt_f32_e64 s39, 0, v176
	v_cmp_lt_f32_e64 s40, 0, v177
	v_cmp_lt_f32_e64 s41, 0, v178
	v_cmp_lt_f32_e64 s42, 0, v179
	v_cmp_lt_f32_e64 s43, 0, v180
	v_cmp_lt_f32_e64 s44, 0, v181
	v_cmp_lt_f32_e64 s45, 0, v182
	v_cmp_lt_f32_e64 s46, 0, v183
	v_cmp_lt_f32_e64 s47, 0, v168
	v_cmp_lt_f32_e64 s48, 0, v169
	v_cmp_lt_f32_e64 s49, 0, v170
	v_cmp_lt_f32_e64 s50, 0, v171
	v_cmp_lt_f32_e64 s51, 0, v172
	v_cmp_lt_f32_e64 s52, 0, v173
	v_cmp_lt_f32_e64 s53, 0, v174
	v_cmp_lt_f32_e64 s54, 0, v175
	v_cmp_lt_f32_e64 s55, 0, v160
	v_cmp_lt_f32_e64 s56, 0, v161
	v_cmp_lt_f32_e64 s57, 0, v162
	v_cmp_lt_f32_e64 s58, 0, v163
	v_cmp_lt_f32_e64 s59, 0, v164
	v_cmp_lt_f32_e64 s60, 0, v165
	v_cmp_lt_f32_e64 s61, 0, v166
	v_cmp_lt_f32_e64 s62, 0, v167
	v_cmp_lt_f32_e64 s63, 0, v152
	v_cmp_lt_f32_e64 s64, 0, v153
	v_cmp_lt_f32_e64 s65, 0, v154
	v_cmp_lt_f32_e64 s66, 0, v155
	v_cmp_lt_f32_e64 s67, 0, v156
	v_cmp_lt_f32_e64 s68, 0, v157
	v_cmp_lt_f32_e64 s69, 0, v158
	v_cmp_lt_f32_e64 s70, 0, v159
	v_cmp_lt_f32_e64 s71, 0, v144
	v_cmp_lt_f32_e64 s72, 0, v145
	v_cmp_lt_f32_e64 s73, 0, v146
	v_cmp_lt_f32_e64 s74, 0, v147
	v_cmp_lt_f32_e64 s75, 0, v148
	v_cmp_lt_f32_e64 s76, 0, v149
	v_cmp_lt_f32_e64 s77, 0, v150
	v_cmp_lt_f32_e64 s78, 0, v151
	v_cmp_lt_f32_e64 s79, 0, v136
	v_cmp_lt_f32_e64 s80, 0, v137
	.loc	1 21 40 is_stmt 0               ; tiles.py:21:40
	v_pk_mul_f32 v[248:249], 0x3e000000, v[232:233] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e32 v248, v248, v232, vcc_lo
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e32 vcc_lo, 0, v139
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v249, v249, v233, s0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[232:233], 0x3e000000, v[234:235] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v234, v232, v234, s1
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s1, 0, v141
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v235, v233, v235, s2
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[232:233], 0x3e000000, v[236:237] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v236, v232, v236, s3
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s3, 0, v143
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v237, v233, v237, s4
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[232:233], 0x3e000000, v[238:239] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v238, v232, v238, s5
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s5, 0, v129
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v239, v233, v239, s6
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[232:233], 0x3e000000, v[224:225] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v232, v232, v224, s7
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s0, 0, v131
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v233, v233, v225, s8
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[224:225], 0x3e000000, v[226:227] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v226, v224, v226, s9
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s2, 0, v133
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v227, v225, v227, s10
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[224:225], 0x3e000000, v[228:229] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v228, v224, v228, s11
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s4, 0, v135
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v229, v225, v229, s81
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[224:225], 0x3e000000, v[230:231] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v230, v224, v230, s82
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s6, 0, v121
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v231, v225, v231, s83
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[224:225], 0x3e000000, v[216:217] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v224, v224, v216, s84
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s7, 0, v123
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v225, v225, v217, s16
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s16, 0, v124
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[216:217], 0x3e000000, v[218:219] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v218, v216, v218, s17
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s8, 0, v125
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v219, v217, v219, s18
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s17, 0, v126
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[216:217], 0x3e000000, v[220:221] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v220, v216, v220, s19
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s9, 0, v127
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v221, v217, v221, s20
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s18, 0, v112
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[216:217], 0x3e000000, v[222:223] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v222, v216, v222, s21
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s10, 0, v113
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v223, v217, v223, s22
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s19, 0, v114
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[216:217], 0x3e000000, v[208:209] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v216, v216, v208, s23
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s11, 0, v115
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v217, v217, v209, s24
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s81, 0, v116
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[208:209], 0x3e000000, v[210:211] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v210, v208, v210, s25
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s82, 0, v117
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v211, v209, v211, s26
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s83, 0, v118
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[208:209], 0x3e000000, v[212:213] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v212, v208, v212, s27
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s84, 0, v119
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v213, v209, v213, s28
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s85, 0, v104
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[208:209], 0x3e000000, v[214:215] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v214, v208, v214, s29
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s86, 0, v105
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v215, v209, v215, s30
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s87, 0, v106
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[208:209], 0x3e000000, v[200:201] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v208, v208, v200, s31
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s88, 0, v107
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v209, v209, v201, s89
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s89, 0, v108
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[200:201], 0x3e000000, v[202:203] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v202, v200, v202, s90
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s90, 0, v109
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v203, v201, v203, s91
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s91, 0, v110
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[200:201], 0x3e000000, v[204:205] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v204, v200, v204, s92
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s92, 0, v111
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v205, v201, v205, s93
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s93, 0, v96
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[200:201], 0x3e000000, v[206:207] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v206, v200, v206, s94
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s94, 0, v97
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v207, v201, v207, s95
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s95, 0, v98
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[200:201], 0x3e000000, v[192:193] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v200, v200, v192, s96
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s96, 0, v99
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v201, v201, v193, s97
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s97, 0, v100
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[192:193], 0x3e000000, v[194:195] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v250, v192, v194, s98
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s98, 0, v101
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v251, v193, v195, s99
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[192:193], 0x3e000000, v[196:197] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	.loc	1 21 13                         ; tiles.py:21:13
	v_dual_cndmask_b32 v196, v192, v196, s100 :: v_dual_cndmask_b32 v197, v193, v197, s101
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[192:193], 0x3e000000, v[198:199] op_sel_hi:[0,1]
	.loc	1 21 13                         ; tiles.py:21:13
	v_dual_cndmask_b32 v198, v192, v198, s102 :: v_dual_cndmask_b32 v199, v193, v199, s103
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[192:193], 0x3e000000, v[184:185] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	.loc	1 21 13                         ; tiles.py:21:13
	v_dual_cndmask_b32 v252, v192, v184, s104 :: v_dual_cndmask_b32 v253, v193, v185, vcc_hi
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[184:185], 0x3e000000, v[186:187] op_sel_hi:[0,1]
	.loc	1 21 13                         ; tiles.py:21:13
	v_dual_cndmask_b32 v254, v184, v186, s33 :: v_dual_cndmask_b32 v255, v185, v187, s34
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[184:185], 0x3e000000, v[188:189] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1)
	.loc	1 21 13                         ; tiles.py:21:13
	v_dual_cndmask_b32 v0 /*v256*/, v184, v188, s35 :: v_dual_cndmask_b32 v1 /*v257*/, v185, v189, s36
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[184:185], 0x3e000000, v[190:191] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1)
	.loc	1 21 13                         ; tiles.py:21:13
	v_dual_cndmask_b32 v2 /*v258*/, v184, v190, s37 :: v_dual_cndmask_b32 v3 /*v259*/, v185, v191, s38
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 vcc_hi, 0, v82
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[184:185], 0x3e000000, v[176:177] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v4 /*v260*/, v184, v176, s39
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s104, 0, v83
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v5 /*v261*/, v185, v177, s40
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s103, 0, v84
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[176:177], 0x3e000000, v[178:179] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v6 /*v262*/, v176, v178, s41
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s102, 0, v85
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v7 /*v263*/, v177, v179, s42
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s101, 0, v86
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[176:177], 0x3e000000, v[180:181] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v8 /*v264*/, v176, v180, s43
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s100, 0, v87
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v9 /*v265*/, v177, v181, s44
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s99, 0, v72
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[176:177], 0x3e000000, v[182:183] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1)
	.loc	1 21 13                         ; tiles.py:21:13
	v_dual_cndmask_b32 v10 /*v266*/, v176, v182, s45 :: v_dual_cndmask_b32 v11 /*v267*/, v177, v183, s46
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[176:177], 0x3e000000, v[168:169] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v12 /*v268*/, v176, v168, s47
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s20, 0, v75
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v13 /*v269*/, v177, v169, s48
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s21, 0, v76
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[168:169], 0x3e000000, v[170:171] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v14 /*v270*/, v168, v170, s49
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s22, 0, v77
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v15 /*v271*/, v169, v171, s50
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s23, 0, v78
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[168:169], 0x3e000000, v[172:173] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v16 /*v272*/, v168, v172, s51
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s24, 0, v79
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v17 /*v273*/, v169, v173, s52
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s25, 0, v64
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[168:169], 0x3e000000, v[174:175] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v18 /*v274*/, v168, v174, s53
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s26, 0, v65
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v19 /*v275*/, v169, v175, s54
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s27, 0, v66
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[168:169], 0x3e000000, v[160:161] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v20 /*v276*/, v168, v160, s55
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s28, 0, v67
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v21 /*v277*/, v169, v161, s56
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s29, 0, v68
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[160:161], 0x3e000000, v[162:163] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v22 /*v278*/, v160, v162, s57
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s30, 0, v69
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v23 /*v279*/, v161, v163, s58
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s31, 0, v70
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[160:161], 0x3e000000, v[164:165] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v24 /*v280*/, v160, v164, s59
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s33, 0, v71
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v25 /*v281*/, v161, v165, s60
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s34, 0, v56
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[160:161], 0x3e000000, v[166:167] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v26 /*v282*/, v160, v166, s61
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s35, 0, v57
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v27 /*v283*/, v161, v167, s62
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s36, 0, v58
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[160:161], 0x3e000000, v[152:153] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v28 /*v284*/, v160, v152, s63
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s37, 0, v59
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v29 /*v285*/, v161, v153, s64
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s38, 0, v60
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[152:153], 0x3e000000, v[154:155] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v30 /*v286*/, v152, v154, s65
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s39, 0, v61
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v31 /*v287*/, v153, v155, s66
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s40, 0, v62
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[152:153], 0x3e000000, v[156:157] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v32 /*v288*/, v152, v156, s67
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s41, 0, v63
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v33 /*v289*/, v153, v157, s68
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s42, 0, v48
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[152:153], 0x3e000000, v[158:159] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v34 /*v290*/, v152, v158, s69
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s43, 0, v49
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v35 /*v291*/, v153, v159, s70
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s44, 0, v50
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[152:153], 0x3e000000, v[144:145] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v36 /*v292*/, v152, v144, s71
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s45, 0, v51
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v37 /*v293*/, v153, v145, s72
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s46, 0, v52
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[144:145], 0x3e000000, v[146:147] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v38 /*v294*/, v144, v146, s73
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s47, 0, v53
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v39 /*v295*/, v145, v147, s74
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s48, 0, v54
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[144:145], 0x3e000000, v[148:149] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v40 /*v296*/, v144, v148, s75
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s49, 0, v55
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v41 /*v297*/, v145, v149, s76
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s50, 0, v40
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[144:145], 0x3e000000, v[150:151] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v75 /*v331*/, v144, v150, s77
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s51, 0, v41
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v76 /*v332*/, v145, v151, s78
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s52, 0, v42
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[144:145], 0x3e000000, v[136:137] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v77 /*v333*/, v144, v136, s79
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s53, 0, v43
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v78 /*v334*/, v145, v137, s80
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s54, 0, v44
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[136:137], 0x3e000000, v[138:139] op_sel_hi:[0,1]
	.loc	1 21 13                         ; tiles.py:21:13
	v_cmp_lt_f32_e64 s55, 0, v138
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	v_cndmask_b32_e64 v79 /*v335*/, v136, v138, s55
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s55, 0, v45
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e32 v80 /*v336*/, v137, v139, vcc_lo
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s56, 0, v46
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[136:137], 0x3e000000, v[140:141] op_sel_hi:[0,1]
	.loc	1 21 13                         ; tiles.py:21:13
	v_cmp_lt_f32_e64 s57, 0, v140
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	v_cndmask_b32_e64 v81 /*v337*/, v136, v140, s57
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s57, 0, v47
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v82 /*v338*/, v137, v141, s1
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s58, 0, v32
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[136:137], 0x3e000000, v[142:143] op_sel_hi:[0,1]
	.loc	1 21 13                         ; tiles.py:21:13
	v_cmp_lt_f32_e64 s1, 0, v142
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	v_cndmask_b32_e64 v83 /*v339*/, v136, v142, s1
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s59, 0, v33
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v84 /*v340*/, v137, v143, s3
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s60, 0, v34
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[136:137], 0x3e000000, v[128:129] op_sel_hi:[0,1]
	.loc	1 21 13                         ; tiles.py:21:13
	v_cmp_lt_f32_e64 s1, 0, v128
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	v_cndmask_b32_e64 v85 /*v341*/, v136, v128, s1
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s61, 0, v35
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v86 /*v342*/, v137, v129, s5
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s62, 0, v36
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[128:129], 0x3e000000, v[130:131] op_sel_hi:[0,1]
	.loc	1 21 13                         ; tiles.py:21:13
	v_cmp_lt_f32_e64 s1, 0, v130
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	v_cndmask_b32_e64 v87 /*v343*/, v128, v130, s1
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s63, 0, v37
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v88 /*v344*/, v129, v131, s0
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s64, 0, v38
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[128:129], 0x3e000000, v[132:133] op_sel_hi:[0,1]
	.loc	1 21 13                         ; tiles.py:21:13
	v_cmp_lt_f32_e64 s0, 0, v132
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	v_cndmask_b32_e64 v89 /*v345*/, v128, v132, s0
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s65, 0, v39
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v90 /*v346*/, v129, v133, s2
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s66, 0, v24
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[128:129], 0x3e000000, v[134:135] op_sel_hi:[0,1]
	.loc	1 21 13                         ; tiles.py:21:13
	v_cmp_lt_f32_e64 s0, 0, v134
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	v_cndmask_b32_e64 v91 /*v347*/, v128, v134, s0
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s67, 0, v25
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v92 /*v348*/, v129, v135, s4
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s68, 0, v26
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[128:129], 0x3e000000, v[120:121] op_sel_hi:[0,1]
	.loc	1 21 13                         ; tiles.py:21:13
	v_cmp_lt_f32_e64 s0, 0, v120
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	v_cndmask_b32_e64 v93 /*v349*/, v128, v120, s0
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s69, 0, v27
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v94 /*v350*/, v129, v121, s6
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s70, 0, v28
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[120:121], 0x3e000000, v[122:123] op_sel_hi:[0,1]
	.loc	1 21 13                         ; tiles.py:21:13
	v_cmp_lt_f32_e64 s0, 0, v122
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	v_cndmask_b32_e64 v95 /*v351*/, v120, v122, s0
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s71, 0, v29
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v96 /*v352*/, v121, v123, s7
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s72, 0, v30
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[120:121], 0x3e000000, v[124:125] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v97 /*v353*/, v120, v124, s16
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s73, 0, v31
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v98 /*v354*/, v121, v125, s8
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s74, 0, v16
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[120:121], 0x3e000000, v[126:127] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v99 /*v355*/, v120, v126, s17
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s75, 0, v17
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v100 /*v356*/, v121, v127, s9
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s76, 0, v18
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[120:121], 0x3e000000, v[112:113] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v101 /*v357*/, v120, v112, s18
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s77, 0, v19
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v102 /*v358*/, v121, v113, s10
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s78, 0, v20
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[112:113], 0x3e000000, v[114:115] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v103 /*v359*/, v112, v114, s19
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s79, 0, v21
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v104 /*v360*/, v113, v115, s11
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s80, 0, v22
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[112:113], 0x3e000000, v[116:117] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v105 /*v361*/, v112, v116, s81
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s81, 0, v23
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v106 /*v362*/, v113, v117, s82
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s82, 0, v8
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[112:113], 0x3e000000, v[118:119] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v107 /*v363*/, v112, v118, s83
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s83, 0, v9
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v108 /*v364*/, v113, v119, s84
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s84, 0, v10
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[112:113], 0x3e000000, v[104:105] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v109 /*v365*/, v112, v104, s85
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s85, 0, v11
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v110 /*v366*/, v113, v105, s86
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s86, 0, v12
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[104:105], 0x3e000000, v[106:107] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v111 /*v367*/, v104, v106, s87
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s87, 0, v13
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v112 /*v368*/, v105, v107, s88
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s88, 0, v14
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[104:105], 0x3e000000, v[108:109] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v113 /*v369*/, v104, v108, s89
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s89, 0, v15
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v114 /*v370*/, v105, v109, s90
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s90, 0, v0
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[104:105], 0x3e000000, v[110:111] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v115 /*v371*/, v104, v110, s91
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s91, 0, v1
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v116 /*v372*/, v105, v111, s92
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s92, 0, v2
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[104:105], 0x3e000000, v[96:97] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v117 /*v373*/, v104, v96, s93
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s93, 0, v3
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v118 /*v374*/, v105, v97, s94
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s94, 0, v4
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[96:97], 0x3e000000, v[98:99] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v119 /*v375*/, v96, v98, s95
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s95, 0, v5
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v120 /*v376*/, v97, v99, s96
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s96, 0, v6
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[96:97], 0x3e000000, v[100:101] op_sel_hi:[0,1]
	s_set_vgpr_msb 64                       ;  msbs: dst=1 src0=0 src1=0 src2=0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v121 /*v377*/, v96, v100, s97
	.loc	1 21 22                         ; tiles.py:21:22
	v_cmp_lt_f32_e64 s97, 0, v7
	.loc	1 21 13                         ; tiles.py:21:13
	v_cndmask_b32_e64 v122 /*v378*/, v97, v101, s98
	s_set_vgpr_msb 0x4000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 21 40                         ; tiles.py:21:40
	v_pk_mul_f32 v[96:97], 0x3e000000, v[102:103] op_sel_hi:[0,1]
	v_pk_mul_f32 v[98:99], 0x3e000000, v[88:89] op_sel_hi:[0,1]
	v_pk_mul_f32 v[100:101], 0x3e000000, v[90:91] op_sel_hi:[0,1]
	v_pk_mul_f32 v[104:105], 0x3e000000, v[92:93] op_sel_hi:[0,1]
	v_pk_mul_f32 v[106:107], 0x3e000000, v[94:95] op_sel_hi:[0,1]
	v_pk_mul_f32 v[108:109], 0x3e000000, v[80:81] op_sel_hi:[0,1]
	v_pk_mul_f32 v[110:111], 0x3e000000, v[82:83] op_sel_hi:[0,1]
	v_pk_mul_f32 v[112:113], 0x3e000000, v[84:85] op_sel_hi:[0,1]
	v_pk_mul_f32 v[114:115], 0x3e000000, v[86:87] op_sel_hi:[0,1]
	v_pk_mul_f32 v[116:117], 0x3e000000, v[72:73] op_sel_hi:[0,1]
	v_pk_mul_f32 v[118:119], 0x3e000000, v[74:75] op_sel_hi:[0,1]
	v_pk_mul_f32 v[120:121], 0x3e000000, v[76:77] op_sel_hi:[0,1]
	v_pk_mul_f32 v[122:123], 0x3e000000, v[78:79] op_sel_hi:[0,1]
	v_pk_mul_f32 v[124:125], 0x3e000000, v[64:65] op_sel_hi:[0,1]
	v_pk_mul_f32 v[126:127], 0x3e000000, v[66:67] op_sel_hi:[0,1]
	v_pk_mul_f32 v[128:129], 0x3e000000, v[68:69] op_sel_hi:[0,1]
	v_pk_mul_f32 v[130:131], 0x3e000000, v[70:71] op_sel_hi:[0,1]
	v_pk_mul_f32 v[132:133], 0x3e000000, v[56:57] op_sel_hi:[0,1]
	v_pk_mul_f32 v[134:135], 0x3e000000, v[58:59] op_sel_hi:[0,1]
	v_pk_mul_f32 v[136:137], 0x3e000000, v[60:61] op_sel_hi:[0,1]
	v_pk_mul_f32 v[138:139], 0x3e000000, v[62:63] op_sel_hi:[0,1]
	v_pk_mul_f32 v[140:141], 0x3e000000, v[48:49] op_sel_hi:[0,1]
	v_pk_mul_f32 v[142:143], 0x3e000000, v[50:51] op_sel_hi:[0,1]
	v_pk_mul_f32 v[144:145], 0x3e000000, v[52:53] op_sel_hi:[0,1]
	v_pk_mul_f32 v[146:147], 0x3e000000, v[54:55] op_sel_hi:[0,1]
	v_pk_mul_f32 v[148:149], 0x3e000000, v[40:41] op_sel_hi:[0,1]
	v_pk_mul_f32 v[150:151], 0x3e000000, v[42:43] op_sel_hi:[0,1]
	v_pk_mul_f32 v[152:153], 0x3e000000, v[44:45] op_sel_hi:[0,1]
	v_pk_mul_f32 v[154:155], 0x3e000000, v[46:47] op_sel_hi:[0,1]
	v_pk_mul_f32 v[156:157], 0x3e000000, v[32:33] op_sel_hi:[0,1]
	v_pk_mul_f32 v[158:159], 0x3e000000, v[34:35] op_sel_hi:[0,1]
	v_pk_mul_f32 v[160:161], 0x3e000000, v[36:37] op_sel_hi:[0,1]
	v_pk_mul_f32 v[162:163], 0x3e000000, v[38:39] op_sel_hi:[0,1]
	v_pk_mul_f32 v[164:165], 0x3e000000, v[24:25] op_sel_hi:[0,1]
	v_pk_mul_f32 v[166:167], 0x3e000000, v[26:27] op_sel_hi:[0,1]
	v_pk_mul_f32 v[168:169], 0x3e000000, v[28:29] op_sel_hi:[0,1]
	v_pk_mul_f32 v[170:171], 0x3e000000, v[30:31] op_sel_hi:[0,1]
	v_pk_mul_f32 v[172:173], 0x3e000000, v[16:17] op_sel_hi:[0,1]
	v_pk_mul_f32 v[174:175], 0x3e000000, v[18:19] op_sel_hi:[0,1]
	v_pk_mul_f32 v[176:177], 0x3e000000, v[20:21] op_sel_hi:[0,1]
	v_pk_mul_f32 v[178:179], 0x3e000000, v[22:23] op_sel_hi:[0,1]
	v_pk_mul_f32 v[180:181], 0x3e000000, v[8:9] op_sel_hi:[0,1]
	v_pk_mul_f32 v[182:183], 0x3e000000, v[10:11] op_sel_hi:[0,1]
	v_pk_mul_f32 v[184:185], 0x3e000000, v[12:13] op_sel_hi:[0,1]
	v_pk_mul_f32 v[186:187], 0x3e000000, v[14:15] op_sel_hi:[0,1]
	v_pk_mul_f32 v[188:189], 0x3e000000, v[0:1] op_sel_hi:[0,1]
	v_pk_mul_f32 v[190:191], 0x3e000000, v[2:3] op_sel_hi:[0,1]
	v_pk_mul_f32 v[192:193], 0x3e000000, v[4:5] op_sel_hi:[0,1]
	v_pk_mul_f32 v[194:195], 0x3e000000, v[6:7] op_sel_hi:[0,1]
	.loc	1 21 13                         ; tiles.py:21:13
	v_cmp_lt_f32_e64 s0, 0, v102
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_cndmask_b32_e64 v96, v96, v102, s0
	v_cmp_lt_f32_e64 s0, 0, v103
	v_cndmask_b32_e64 v97, v97, v103, s0
	v_cmp_lt_f32_e64 s0, 0, v88
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_cndmask_b32_e64 v88, v98, v88, s0
	v_cmp_lt_f32_e64 s0, 0, v89
	v_cndmask_b32_e64 v89, v99, v89, s0
	v_cmp_lt_f32_e64 s0, 0, v90
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_cndmask_b32_e64 v90, v100, v90, s0
	v_cmp_lt_f32_e64 s0, 0, v91
	v_cndmask_b32_e64 v91, v101, v91, s0
	v_cmp_lt_f32_e64 s0, 0, v92
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_cndmask_b32_e64 v92, v104, v92, s0
	v_cmp_lt_f32_e64 s0, 0, v93
	v_cndmask_b32_e64 v93, v105, v93, s0
	v_cmp_lt_f32_e64 s0, 0, v94
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_cndmask_b32_e64 v94, v106, v94, s0
	v_cmp_lt_f32_e64 s0, 0, v95
	v_cndmask_b32_e64 v95, v107, v95, s0
	v_cmp_lt_f32_e64 s0, 0, v80
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_cndmask_b32_e64 v80, v108, v80, s0
	v_cmp_lt_f32_e64 s0, 0, v81
	v_dual_cndmask_b32 v81, v109, v81, s0 :: v_dual_cndmask_b32 v82, v110, v82, vcc_hi
	v_dual_cndmask_b32 v83, v111, v83, s104 :: v_dual_cndmask_b32 v84, v112, v84, s103
	v_dual_cndmask_b32 v85, v113, v85, s102 :: v_dual_cndmask_b32 v86, v114, v86, s101
	v_dual_cndmask_b32 v87, v115, v87, s100 :: v_dual_cndmask_b32 v98, v116, v72, s99
	v_cmp_lt_f32_e64 s0, 0, v73
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_cndmask_b32_e64 v99, v117, v73, s0
	v_cmp_lt_f32_e64 s0, 0, v74
	v_dual_cndmask_b32 v100, v118, v74, s0 :: v_dual_cndmask_b32 v101, v119, v75, s20
	v_dual_cndmask_b32 v102, v120, v76, s21 :: v_dual_cndmask_b32 v103, v121, v77, s22
	v_dual_cndmask_b32 v104, v122, v78, s23 :: v_dual_cndmask_b32 v105, v123, v79, s24
	v_dual_cndmask_b32 v106, v124, v64, s25 :: v_dual_cndmask_b32 v107, v125, v65, s26
	v_dual_cndmask_b32 v108, v126, v66, s27 :: v_dual_cndmask_b32 v109, v127, v67, s28
	v_dual_cndmask_b32 v110, v128, v68, s29 :: v_dual_cndmask_b32 v111, v129, v69, s30
	v_dual_cndmask_b32 v112, v130, v70, s31 :: v_dual_cndmask_b32 v113, v131, v71, s33
	v_dual_cndmask_b32 v114, v132, v56, s34 :: v_dual_cndmask_b32 v115, v133, v57, s35
	v_dual_cndmask_b32 v116, v134, v58, s36 :: v_dual_cndmask_b32 v117, v135, v59, s37
	v_dual_cndmask_b32 v118, v136, v60, s38 :: v_dual_cndmask_b32 v119, v137, v61, s39
	v_dual_cndmask_b32 v120, v138, v62, s40 :: v_dual_cndmask_b32 v121, v139, v63, s41
	v_dual_cndmask_b32 v122, v140, v48, s42 :: v_dual_cndmask_b32 v123, v141, v49, s43
	v_dual_cndmask_b32 v124, v142, v50, s44 :: v_dual_cndmask_b32 v125, v143, v51, s45
	v_dual_cndmask_b32 v126, v144, v52, s46 :: v_dual_cndmask_b32 v127, v145, v53, s47
	v_dual_cndmask_b32 v128, v146, v54, s48 :: v_dual_cndmask_b32 v129, v147, v55, s49
	v_dual_cndmask_b32 v130, v148, v40, s50 :: v_dual_cndmask_b32 v131, v149, v41, s51
	v_dual_cndmask_b32 v132, v150, v42, s52 :: v_dual_cndmask_b32 v133, v151, v43, s53
	v_dual_cndmask_b32 v134, v152, v44, s54 :: v_dual_cndmask_b32 v135, v153, v45, s55
	v_dual_cndmask_b32 v136, v154, v46, s56 :: v_dual_cndmask_b32 v137, v155, v47, s57
	v_dual_cndmask_b32 v138, v156, v32, s58 :: v_dual_cndmask_b32 v139, v157, v33, s59
	v_dual_cndmask_b32 v140, v158, v34, s60 :: v_dual_cndmask_b32 v141, v159, v35, s61
	v_dual_cndmask_b32 v142, v160, v36, s62 :: v_dual_cndmask_b32 v143, v161, v37, s63
	v_dual_cndmask_b32 v144, v162, v38, s64 :: v_dual_cndmask_b32 v145, v163, v39, s65
	v_dual_cndmask_b32 v146, v164, v24, s66 :: v_dual_cndmask_b32 v147, v165, v25, s67
	v_dual_cndmask_b32 v148, v166, v26, s68 :: v_dual_cndmask_b32 v149, v167, v27, s69
	v_dual_cndmask_b32 v150, v168, v28, s70 :: v_dual_cndmask_b32 v151, v169, v29, s71
	v_dual_cndmask_b32 v152, v170, v30, s72 :: v_dual_cndmask_b32 v153, v171, v31, s73
	v_dual_cndmask_b32 v154, v172, v16, s74 :: v_dual_cndmask_b32 v155, v173, v17, s75
	v_dual_cndmask_b32 v156, v174, v18, s76 :: v_dual_cndmask_b32 v157, v175, v19, s77
	v_dual_cndmask_b32 v158, v176, v20, s78 :: v_dual_cndmask_b32 v159, v177, v21, s79
	v_dual_cndmask_b32 v160, v178, v22, s80 :: v_dual_cndmask_b32 v161, v179, v23, s81
	v_dual_cndmask_b32 v162, v180, v8, s82 :: v_dual_cndmask_b32 v163, v181, v9, s83
	v_dual_cndmask_b32 v164, v182, v10, s84 :: v_dual_cndmask_b32 v165, v183, v11, s85
	v_dual_cndmask_b32 v166, v184, v12, s86 :: v_dual_cndmask_b32 v167, v185, v13, s87
	v_dual_cndmask_b32 v168, v186, v14, s88 :: v_dual_cndmask_b32 v169, v187, v15, s89
	v_dual_cndmask_b32 v170, v188, v0, s90 :: v_dual_cndmask_b32 v171, v189, v1, s91
	v_dual_cndmask_b32 v172, v190, v2, s92 :: v_dual_cndmask_b32 v173, v191, v3, s93
	v_dual_cndmask_b32 v174, v192, v4, s94 :: v_dual_cndmask_b32 v175, v193, v5, s95
	v_dual_cndmask_b32 v176, v194, v6, s96 :: v_dual_cndmask_b32 v177, v195, v7, s97
	.loc	1 22 57 is_stmt 1               ; tiles.py:22:57
	v_cvt_pk_f16_f32 v0, v248, v249
	v_cvt_pk_f16_f32 v1, v234, v235
	v_cvt_pk_f16_f32 v2, v236, v237
	v_cvt_pk_f16_f32 v3, v238, v239
	v_cvt_pk_f16_f32 v4, v232, v233
	v_cvt_pk_f16_f32 v5, v226, v227
	v_cvt_pk_f16_f32 v6, v228, v229
	v_cvt_pk_f16_f32 v7, v230, v231
	v_cvt_pk_f16_f32 v8, v224, v225
	v_cvt_pk_f16_f32 v9, v218, v219
	v_cvt_pk_f16_f32 v10, v220, v221
	v_cvt_pk_f16_f32 v11, v222, v223
	v_cvt_pk_f16_f32 v12, v216, v217
	v_cvt_pk_f16_f32 v13, v210, v211
	v_cvt_pk_f16_f32 v14, v212, v213
	v_cvt_pk_f16_f32 v15, v214, v215
	v_cvt_pk_f16_f32 v16, v208, v209
	v_cvt_pk_f16_f32 v17, v202, v203
	v_cvt_pk_f16_f32 v18, v204, v205
	v_cvt_pk_f16_f32 v19, v206, v207
	v_cvt_pk_f16_f32 v20, v200, v201
	v_cvt_pk_f16_f32 v21, v250, v251
	v_cvt_pk_f16_f32 v22, v196, v197
	v_cvt_pk_f16_f32 v23, v198, v199
	v_cvt_pk_f16_f32 v24, v252, v253
	v_cvt_pk_f16_f32 v25, v254, v255
	s_set_vgpr_msb 5                        ;  msbs: dst=0 src0=1 src1=1 src2=0
	v_cvt_pk_f16_f32 v26, v0 /*v256*/, v1 /*v257*/
	v_cvt_pk_f16_f32 v27, v2 /*v258*/, v3 /*v259*/
	v_cvt_pk_f16_f32 v28, v4 /*v260*/, v5 /*v261*/
	v_cvt_pk_f16_f32 v29, v6 /*v262*/, v7 /*v263*/
	v_cvt_pk_f16_f32 v30, v8 /*v264*/, v9 /*v265*/
	v_cvt_pk_f16_f32 v31, v10 /*v266*/, v11 /*v267*/
	v_cvt_pk_f16_f32 v32, v12 /*v268*/, v13 /*v269*/
	v_cvt_pk_f16_f32 v33, v14 /*v270*/, v15 /*v271*/
	v_cvt_pk_f16_f32 v34, v16 /*v272*/, v17 /*v273*/
	v_cvt_pk_f16_f32 v35, v18 /*v274*/, v19 /*v275*/
	v_cvt_pk_f16_f32 v36, v20 /*v276*/, v21 /*v277*/
	v_cvt_pk_f16_f32 v37, v22 /*v278*/, v23 /*v279*/
	v_cvt_pk_f16_f32 v38, v24 /*v280*/, v25 /*v281*/
	v_cvt_pk_f16_f32 v39, v26 /*v282*/, v27 /*v283*/
	v_cvt_pk_f16_f32 v40, v28 /*v284*/, v29 /*v285*/
	v_cvt_pk_f16_f32 v41, v30 /*v286*/, v31 /*v287*/
	v_cvt_pk_f16_f32 v42, v32 /*v288*/, v33 /*v289*/
	v_cvt_pk_f16_f32 v43, v34 /*v290*/, v35 /*v291*/
	v_cvt_pk_f16_f32 v44, v36 /*v292*/, v37 /*v293*/
	v_cvt_pk_f16_f32 v45, v38 /*v294*/, v39 /*v295*/
	v_cvt_pk_f16_f32 v46, v40 /*v296*/, v41 /*v297*/
	v_cvt_pk_f16_f32 v47, v75 /*v331*/, v76 /*v332*/
	v_cvt_pk_f16_f32 v48, v77 /*v333*/, v78 /*v334*/
	v_cvt_pk_f16_f32 v49, v79 /*v335*/, v80 /*v336*/
	v_cvt_pk_f16_f32 v50, v81 /*v337*/, v82 /*v338*/
	v_cvt_pk_f16_f32 v51, v83 /*v339*/, v84 /*v340*/
	v_cvt_pk_f16_f32 v52, v85 /*v341*/, v86 /*v342*/
	v_cvt_pk_f16_f32 v53, v87 /*v343*/, v88 /*v344*/
	v_cvt_pk_f16_f32 v54, v89 /*v345*/, v90 /*v346*/
	v_cvt_pk_f16_f32 v55, v91 /*v347*/, v92 /*v348*/
	v_cvt_pk_f16_f32 v56, v93 /*v349*/, v94 /*v350*/
	v_cvt_pk_f16_f32 v57, v95 /*v351*/, v96 /*v352*/
	v_cvt_pk_f16_f32 v58, v97 /*v353*/, v98 /*v354*/
	v_cvt_pk_f16_f32 v59, v99 /*v355*/, v100 /*v356*/
	v_cvt_pk_f16_f32 v60, v101 /*v357*/, v102 /*v358*/
	v_cvt_pk_f16_f32 v61, v103 /*v359*/, v104 /*v360*/
	v_cvt_pk_f16_f32 v62, v105 /*v361*/, v106 /*v362*/
	v_cvt_pk_f16_f32 v63, v107 /*v363*/, v108 /*v364*/
	v_cvt_pk_f16_f32 v64, v109 /*v365*/, v110 /*v366*/
	v_cvt_pk_f16_f32 v65, v111 /*v367*/, v112 /*v368*/
	v_cvt_pk_f16_f32 v66, v113 /*v369*/, v114 /*v370*/
	v_cvt_pk_f16_f32 v67, v115 /*v371*/, v116 /*v372*/
	v_cvt_pk_f16_f32 v68, v117 /*v373*/, v118 /*v374*/
	v_cvt_pk_f16_f32 v69, v119 /*v375*/, v120 /*v376*/
	v_cvt_pk_f16_f32 v70, v121 /*v377*/, v122 /*v378*/
	s_set_vgpr_msb 0x500                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	v_cvt_pk_f16_f32 v71, v96, v97
	v_cvt_pk_f16_f32 v72, v88, v89
	v_cvt_pk_f16_f32 v73, v90, v91
	v_cvt_pk_f16_f32 v74, v92, v93
	v_cvt_pk_f16_f32 v75, v94, v95
	v_cvt_pk_f16_f32 v76, v80, v81
	v_cvt_pk_f16_f32 v77, v82, v83
	v_cvt_pk_f16_f32 v78, v84, v85
	v_cvt_pk_f16_f32 v79, v86, v87
	v_cvt_pk_f16_f32 v80, v98, v99
	v_cvt_pk_f16_f32 v81, v100, v101
	v_cvt_pk_f16_f32 v82, v102, v103
	v_cvt_pk_f16_f32 v83, v104, v105
	v_cvt_pk_f16_f32 v84, v106, v107
	v_cvt_pk_f16_f32 v85, v108, v109
	v_cvt_pk_f16_f32 v86, v110, v111
	v_cvt_pk_f16_f32 v87, v112, v113
	v_cvt_pk_f16_f32 v88, v114, v115
	v_cvt_pk_f16_f32 v89, v116, v117
	v_cvt_pk_f16_f32 v90, v118, v119
	v_cvt_pk_f16_f32 v91, v120, v121
	v_cvt_pk_f16_f32 v92, v122, v123
	v_cvt_pk_f16_f32 v93, v124, v125
	v_cvt_pk_f16_f32 v94, v126, v127
	v_cvt_pk_f16_f32 v95, v128, v129
	v_cvt_pk_f16_f32 v96, v130, v131
	v_cvt_pk_f16_f32 v97, v132, v133
	v_cvt_pk_f16_f32 v98, v134, v135
	v_cvt_pk_f16_f32 v99, v136, v137
	v_cvt_pk_f16_f32 v100, v138, v139
	v_cvt_pk_f16_f32 v101, v140, v141
	.loc	1 22 5 is_stmt 0                ; tiles.py:22:5
	s_wait_alu depctr_va_vdst(14)
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	buffer_store_b128 v[240:243], v47 /*v303*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v102, v142, v143
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[244:247], v49 /*v305*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v103, v144, v145
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[0:3], v50 /*v306*/, s[12:15], null offen
	.loc	1 22 57                         ; tiles.py:22:57
	s_wait_xcnt 0x0
	s_wait_alu depctr_vm_vsrc(0)
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	v_cvt_pk_f16_f32 v0, v146, v147
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[4:7], v51 /*v307*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v1, v148, v149
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[8:11], v48 /*v304*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v2, v150, v151
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[12:15], v52 /*v308*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v3, v152, v153
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[16:19], v53 /*v309*/, s[12:15], null offen
	.loc	1 22 57                         ; tiles.py:22:57
	s_wait_xcnt 0x3
	s_wait_alu depctr_vm_vsrc(3)
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	v_cvt_pk_f16_f32 v4, v154, v155
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[20:23], v54 /*v310*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v5, v156, v157
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[24:27], v55 /*v311*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v6, v158, v159
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[28:31], v56 /*v312*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v7, v160, v161
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[32:35], v57 /*v313*/, s[12:15], null offen
	.loc	1 22 57                         ; tiles.py:22:57
	s_wait_xcnt 0x6
	s_wait_alu depctr_vm_vsrc(6)
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	v_cvt_pk_f16_f32 v8, v162, v163
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[36:39], v58 /*v314*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v9, v164, v165
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[40:43], v59 /*v315*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v10, v166, v167
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[44:47], v60 /*v316*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v11, v168, v169
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[48:51], v61 /*v317*/, s[12:15], null offen
	.loc	1 22 57                         ; tiles.py:22:57
	s_wait_xcnt 0x9
	s_wait_alu depctr_vm_vsrc(6)
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	v_cvt_pk_f16_f32 v12, v170, v171
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[52:55], v62 /*v318*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v13, v172, v173
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[56:59], v63 /*v319*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v14, v174, v175
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	buffer_store_b128 v[60:63], v64 /*v320*/, s[12:15], null offen
	s_set_vgpr_msb 0x100                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	.loc	1 22 57                         ; tiles.py:22:57
	v_cvt_pk_f16_f32 v15, v176, v177
	s_set_vgpr_msb 1                        ;  msbs: dst=0 src0=1 src1=0 src2=0
	.loc	1 22 5                          ; tiles.py:22:5
	s_clause 0x5
	buffer_store_b128 v[64:67], v65 /*v321*/, s[12:15], null offen
	buffer_store_b128 v[68:71], v66 /*v322*/, s[12:15], null offen
	buffer_store_b128 v[72:75], v67 /*v323*/, s[12:15], null offen
	buffer_store_b128 v[76:79], v68 /*v324*/, s[12:15], null offen
	buffer_store_b128 v[80:83], v69 /*v325*/, s[12:15], null offen
	buffer_store_b128 v[84:87], v70 /*v326*/, s[12:15], null offen
	s_wait_alu depctr_va_vdst(14)
	s_clause 0x3
	buffer_store_b128 v[88:91], v71 /*v327*/, s[12:15], null offen
	buffer_store_b128 v[92:95], v72 /*v328*/, s[12:15], null offen
	buffer_store_b128 v[96:99], v73 /*v329*/, s[12:15], null offen
	buffer_store_b128 v[100:103], v43 /*v299*/, s[12:15], null offen
	s_wait_alu depctr_va_vdst(12)
	buffer_store_b128 v[0:3], v74 /*v330*/, s[12:15], null offen
	s_wait_alu depctr_va_vdst(8)
	buffer_store_b128 v[4:7], v44 /*v300*/, s[12:15], null offen
	s_wait_alu depctr_va_vdst(4)
	buffer_store_b128 v[8:11], v45 /*v301*/, s[12:15], null offen
	s_wait_alu depctr_va_vdst(0)
	buffer_store_b128 v[12:15], v46 /*v302*/, s[12:15], null offen
	.loc	1 9 1 is_stmt 1                 ; tiles.py:9:1
	s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
	s_endpgm
.Ltmp1:
.Lfunc_end0:
	.size	project, .Lfunc_end0-project
	.cfi_endproc
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel project
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 56
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 1
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 407
		.amdhsa_next_free_sgpr 105
		.amdhsa_named_barrier_count 0
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_xnack_mask 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size ((instprefsize(.Lfunc_end0-project)<<4)&4080)>>4
		.amdhsa_round_robin_scheduling 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
                                        ; -- End function
	.set .Lproject.num_vgpr, 407
	.set .Lproject.num_agpr, 0
	.set .Lproject.numbered_sgpr, 105
	.set .Lproject.num_named_barrier, 0
	.set .Lproject.private_seg_size, 0
	.set .Lproject.uses_vcc, 1
	.set .Lproject.uses_flat_scratch, 0
	.set .Lproject.has_dyn_sized_stack, 0
	.set .Lproject.has_recursion, 0
	.set .Lproject.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 14796
; TotalNumSgprs: 107
; NumVgprs: 407
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 25
; NumSGPRsForWavesPerEU: 107
; NumVGPRsForWavesPerEU: 407
; NamedBarCnt: 0
; Occupancy: 2
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 1
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.p2alignl 7, 3214868480
	.fill 96, 4, 3214868480
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 0
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 0
	.set amdgpu.max_num_named_barrier, 0
	.text
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:
  - .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         16
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         24
        .size:           8
        .value_kind:     global_buffer
      - .offset:         32
        .size:           4
        .value_kind:     by_value
      - .offset:         36
        .size:           4
        .value_kind:     by_value
      - .address_space:  global
        .offset:         40
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         48
        .size:           8
        .value_kind:     global_buffer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 56
    .max_flat_workgroup_size: 128
    .name:           project
    .private_segment_fixed_size: 0
    .sgpr_count:     107
    .sgpr_spill_count: 0
    .symbol:         project.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     407
    .vgpr_spill_count: 0
    .wavefront_size: 32
amdhsa.target:   amdgpu12.50-amd-amdhsa-unknown-gfx1250
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
