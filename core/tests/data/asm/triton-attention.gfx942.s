	.amdgcn_target "amdgpu9.42-amd-amdhsa-unknown-gfx942"
	.amdhsa_code_object_version 5
	.text
	.globl	window                          ; -- Begin function window
	.p2align	8
	.type	window,@function
window:                                 ; @window
.Lfunc_begin0:
	.cfi_sections .debug_frame
	.cfi_startproc
; %bb.11:
	.file	1 "." "tiles.py"
	.loc	1 26 0 prologue_end             ; tiles.py:26:0
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dwordx8 s[4:11], s[0:1], 0x8
	s_load_dwordx4 s[12:15], s[0:1], 0x28
	s_waitcnt lgkmcnt(0)
	s_branch .LBB0_0
	.loc	1 0 0 is_stmt 0                 ; :0:0
.Ltmp0:
	.p2align	8
; %bb.12:
.LBB0_0:
	.cfi_escape 0x0f, 0x04, 0x30, 0x36, 0xe9, 0x02 ; CFA is 0 in private_wave aspace
	.cfi_undefined 16
.Ltmp1:
	.loc	1 40 56 is_stmt 1               ; tiles.py:40:56
	v_readfirstlane_b32 s18, v0
	s_mov_b64 s[12:13], s[2:3]
	.loc	1 40 5 is_stmt 0                ; tiles.py:40:5
	s_and_b32 s2, s18, 0xc0
	.loc	1 29 19 is_stmt 1               ; tiles.py:29:19
	v_and_b32_e32 v10, 63, v0
	v_or_b32_e32 v11, s2, v10
	.loc	1 31 47                         ; tiles.py:31:47
	v_lshlrev_b32_e32 v12, 3, v0
	.loc	1 31 19 is_stmt 0               ; tiles.py:31:19
	v_lshlrev_b32_e32 v1, 3, v11
	s_lshl_b32 s11, s16, 12
	.loc	1 31 47                         ; tiles.py:31:47
	v_and_b32_e32 v2, 56, v12
	.loc	1 31 19                         ; tiles.py:31:19
	v_and_b32_e32 v3, 0x7c0, v1
	s_mov_b64 s[0:1], s[6:7]
	v_or3_b32 v2, v3, v2, s11
	.loc	1 31 11                         ; tiles.py:31:11
	s_mov_b32 s7, 0x27000
	s_mov_b32 s6, 0x7ffffffe
	s_and_b32 s13, s13, 0xffff
	s_mov_b32 s14, s6
	s_mov_b32 s15, s7
	v_lshlrev_b32_e32 v13, 1, v2
	v_or_b32_e32 v14, 0x1000, v13
	buffer_load_dwordx4 v[2:5], v13, s[12:15], 0 offen
	buffer_load_dwordx4 v[6:9], v14, s[12:15], 0 offen
	.loc	1 29 19 is_stmt 1               ; tiles.py:29:19
	s_and_b32 s15, s18, 64
	.loc	1 28 13                         ; tiles.py:28:13
	s_lshl_b32 s17, s16, 6
	.loc	1 29 19                         ; tiles.py:29:19
	s_lshr_b32 s14, s15, 1
	s_and_b32 s13, s18, 0x80
	.loc	1 31 11                         ; tiles.py:31:11
	s_lshl_b32 s12, s15, 6
	.loc	1 29 19                         ; tiles.py:29:19
	s_or_b32 s19, s14, s17
	.loc	1 31 11                         ; tiles.py:31:11
	v_lshlrev_b32_e32 v15, 4, v11
	v_and_b32_e32 v11, 0x78, v11
	v_xor_b32_e32 v11, v15, v11
	.loc	1 34 5                          ; tiles.py:34:5
	s_cmp_gt_i32 s10, 0
	.loc	1 36 29                         ; tiles.py:36:29
	v_bfrev_b32_e32 v14, 1
	.loc	1 31 11                         ; tiles.py:31:11
	v_add_u32_e32 v56, 0, v11
	v_xor_b32_e32 v11, 8, v11
	.loc	1 34 5                          ; tiles.py:34:5
	s_cselect_b64 vcc, -1, 0
	.loc	1 31 11                         ; tiles.py:31:11
	v_add_u32_e32 v57, 0, v11
	.loc	1 36 29                         ; tiles.py:36:29
	s_and_b32 s5, s5, 0xffff
	v_cndmask_b32_e32 v11, v14, v13, vcc
	.loc	1 39 47                         ; tiles.py:39:47
	s_mov_b32 s2, s6
	s_mov_b32 s3, s7
	s_and_b32 s1, s1, 0xffff
	.loc	1 29 19                         ; tiles.py:29:19
	v_and_b32_e32 v32, 31, v0
	.loc	1 29 11 is_stmt 0               ; tiles.py:29:11
	v_or_b32_e32 v38, s19, v32
	.loc	1 34 5 is_stmt 1                ; tiles.py:34:5
	s_sub_i32 s19, s10, 32
	s_mov_b32 s18, 0
	v_lshlrev_b32_e32 v37, 2, v10
	v_lshlrev_b32_e32 v35, 1, v32
	.loc	1 39 47                         ; tiles.py:39:47
	v_add_u32_e32 v58, 0, v15
	.loc	1 34 5                          ; tiles.py:34:5
	s_cmp_lt_i32 s19, 1
	.loc	1 31 11                         ; tiles.py:31:11
	s_waitcnt vmcnt(0)
	ds_write2st64_b64 v56, v[2:3], v[6:7] offset1:8
	ds_write2st64_b64 v57, v[4:5], v[8:9] offset1:8
	s_waitcnt lgkmcnt(0)
	s_barrier
	.loc	1 36 29                         ; tiles.py:36:29
	buffer_load_dwordx4 v[16:19], v11, s[4:7], 0 offen
	.loc	1 39 47                         ; tiles.py:39:47
	buffer_load_dwordx4 v[20:23], v11, s[0:3], 0 offen
	.loc	1 31 47                         ; tiles.py:31:47
	v_and_b32_e32 v2, 32, v0
	.loc	1 31 11 is_stmt 0               ; tiles.py:31:11
	v_and_b32_e32 v4, 0x78, v12
	v_lshrrev_b32_e32 v5, 2, v2
	v_lshlrev_b32_e32 v3, 7, v32
	.loc	1 31 47                         ; tiles.py:31:47
	v_lshrrev_b32_e32 v33, 3, v2
	v_lshlrev_b32_e32 v36, 4, v2
	.loc	1 31 11                         ; tiles.py:31:11
	v_xor_b32_e32 v2, v4, v5
	v_or3_b32 v4, s12, v3, v2
	v_or_b32_e32 v54, v2, v3
	v_add_u32_e32 v2, 0, v4
	v_xad_u32 v3, v4, 16, 0
	v_xad_u32 v5, v4, 32, 0
	v_xad_u32 v6, v4, 48, 0
	v_xad_u32 v7, v4, 64, 0
	v_xor_b32_e32 v8, 0x50, v4
	v_xor_b32_e32 v9, 0x60, v4
	v_xor_b32_e32 v4, 0x70, v4
	v_add_u32_e32 v8, 0, v8
	v_add_u32_e32 v9, 0, v9
	v_add_u32_e32 v4, 0, v4
	ds_read_b64 v[110:111], v2
	ds_read_b64 v[108:109], v3
	ds_read_b64 v[106:107], v5
	ds_read_b64 v[104:105], v6
	ds_read_b64 v[102:103], v7
	ds_read_b64 v[100:101], v8
	ds_read_b64 v[98:99], v9
	ds_read_b64 v[96:97], v4
	s_movk_i32 s2, 0x1000
	.loc	1 35 33 is_stmt 1               ; tiles.py:35:33
	v_or_b32_e32 v53, 1, v33
	v_or_b32_e32 v39, 3, v33
	v_or_b32_e32 v40, 2, v33
	v_or_b32_e32 v41, 9, v33
	v_or_b32_e32 v42, 8, v33
	v_or_b32_e32 v43, 11, v33
	v_or_b32_e32 v44, 10, v33
	v_or_b32_e32 v45, 17, v33
	v_or_b32_e32 v46, 16, v33
	v_or_b32_e32 v47, 19, v33
	v_or_b32_e32 v48, 18, v33
	v_or_b32_e32 v49, 25, v33
	v_or_b32_e32 v50, 24, v33
	v_or_b32_e32 v51, 27, v33
	v_or_b32_e32 v52, 26, v33
	v_add_u32_e32 v55, 0, v54
	.loc	1 36 29                         ; tiles.py:36:29
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(1)
	ds_write_b64 v56, v[16:17]
	ds_write_b64 v57, v[18:19]
	.loc	1 39 47                         ; tiles.py:39:47
	s_waitcnt vmcnt(0)
	ds_write_b128 v58, v[20:23] offset:4096
	.loc	1 34 5                          ; tiles.py:34:5
	s_cbranch_scc1 .LBB0_4
; %bb.1:                                ; %.lr.ph
	v_lshlrev_b32_e32 v1, 1, v1
	v_and_b32_e32 v1, 0xf80, v1
	v_and_b32_e32 v0, 7, v0
	s_lshr_b32 s3, s13, 1
	v_lshl_or_b32 v1, s16, 13, v1
	v_lshlrev_b32_e32 v0, 4, v0
	v_xor_b32_e32 v2, 16, v54
	v_xor_b32_e32 v3, 32, v54
	v_xor_b32_e32 v4, 48, v54
	v_xor_b32_e32 v5, 64, v54
	v_xor_b32_e32 v6, 0x50, v54
	v_xor_b32_e32 v7, 0x60, v54
	v_xor_b32_e32 v8, 0x70, v54
	v_or3_b32 v9, v36, s15, v35
	v_add_u32_e32 v10, s3, v36
	v_or3_b32 v72, v1, v0, s2
	v_mov_b32_e32 v0, 0
	v_sub_u32_e32 v59, v53, v38
	v_sub_u32_e32 v60, v33, v38
	v_sub_u32_e32 v61, v39, v38
	v_sub_u32_e32 v62, v40, v38
	v_sub_u32_e32 v63, v41, v38
	v_sub_u32_e32 v64, v42, v38
	v_sub_u32_e32 v65, v43, v38
	v_sub_u32_e32 v66, v44, v38
	v_sub_u32_e32 v67, v45, v38
	v_sub_u32_e32 v68, v46, v38
	v_sub_u32_e32 v69, v47, v38
	v_sub_u32_e32 v70, v48, v38
	v_sub_u32_e32 v71, v49, v38
	v_add_u32_e32 v73, 0, v2
	v_add_u32_e32 v74, 0, v3
	v_add_u32_e32 v75, 0, v4
	v_add_u32_e32 v76, 0, v5
	v_add_u32_e32 v77, 0, v6
	v_add_u32_e32 v78, 0, v7
	v_add_u32_e32 v79, 0, v8
	s_mov_b32 s12, 0x3d000000
	v_add_u32_e32 v80, 0, v9
	v_add_u32_e32 v81, v10, v35
	s_mov_b32 s16, 0x5040100
	v_mov_b32_e32 v1, v0
	v_mov_b32_e32 v2, v0
	v_mov_b32_e32 v3, v0
	v_mov_b32_e32 v4, v0
	v_mov_b32_e32 v5, v0
	v_mov_b32_e32 v6, v0
	v_mov_b32_e32 v7, v0
	v_mov_b32_e32 v8, v0
	v_mov_b32_e32 v9, v0
	v_mov_b32_e32 v10, v0
	v_mov_b32_e32 v11, v0
	v_mov_b32_e32 v12, v0
	v_mov_b32_e32 v13, v0
	v_mov_b32_e32 v14, v0
	v_mov_b32_e32 v15, v0
	v_sub_u32_e32 v82, v50, v38
	v_sub_u32_e32 v83, v51, v38
	v_sub_u32_e32 v84, v52, v38
	v_xor_b32_e32 v85, 0x80, v37
	v_mov_b32_e32 v34, 0
.LBB0_2:                                ; =>This Inner Loop Header: Depth=1
	.loc	1 36 29                         ; tiles.py:36:29
	buffer_load_dwordx4 v[88:91], v72, s[4:7], 0 offen
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b64 v[92:93], v55
	.loc	1 39 47                         ; tiles.py:39:47
	ds_read_u16 v86, v80 offset:7552
	.loc	1 36 29                         ; tiles.py:36:29
	ds_read_b64 v[94:95], v73
	ds_read_b64 v[118:119], v74
	ds_read_b64 v[124:125], v75
	ds_read_b64 v[142:143], v76
	ds_read_b64 v[144:145], v77
	ds_read_b64 v[146:147], v78
	ds_read_b64 v[148:149], v79
	.loc	1 39 47                         ; tiles.py:39:47
	ds_read_u16 v87, v80 offset:4096
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(9)
	v_mfma_f32_32x32x8_f16 v[16:31], v[92:93], v[110:111], 0
	.loc	1 39 47                         ; tiles.py:39:47
	s_mov_b32 s2, s6
	s_mov_b32 s3, s7
	.loc	1 34 5                          ; tiles.py:34:5
	s_add_i32 s20, s17, s18
	v_add_u32_e32 v112, s20, v60
	v_add_u32_e32 v113, s20, v59
	.loc	1 37 52                         ; tiles.py:37:52
	v_cvt_f32_i32_e32 v113, v113
	v_cvt_f32_i32_e32 v112, v112
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(7)
	v_mfma_f32_32x32x8_f16 v[16:31], v[94:95], v[108:109], v[16:31]
	.loc	1 39 47                         ; tiles.py:39:47
	buffer_load_dwordx4 v[92:95], v72, s[0:3], 0 offen
	v_add_u32_e32 v114, s20, v62
	v_add_u32_e32 v115, s20, v61
	v_add_u32_e32 v116, s20, v64
	v_add_u32_e32 v117, s20, v63
	v_add_u32_e32 v120, s20, v68
	v_add_u32_e32 v121, s20, v67
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(6)
	v_mfma_f32_32x32x8_f16 v[16:31], v[118:119], v[106:107], v[16:31]
	v_add_u32_e32 v118, s20, v66
	v_add_u32_e32 v119, s20, v65
	.loc	1 37 52                         ; tiles.py:37:52
	v_cvt_f32_i32_e32 v115, v115
	v_cvt_f32_i32_e32 v114, v114
	v_add_u32_e32 v122, s20, v70
	v_add_u32_e32 v123, s20, v69
	v_add_u32_e32 v126, s20, v84
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(5)
	v_mfma_f32_32x32x8_f16 v[16:31], v[124:125], v[104:105], v[16:31]
	v_add_u32_e32 v124, s20, v82
	v_add_u32_e32 v125, s20, v71
	v_add_u32_e32 v127, s20, v83
	.loc	1 37 52                         ; tiles.py:37:52
	v_cvt_f32_i32_e32 v117, v117
	v_cvt_f32_i32_e32 v116, v116
	v_cvt_f32_i32_e32 v119, v119
	v_cvt_f32_i32_e32 v118, v118
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(4)
	v_mfma_f32_32x32x8_f16 v[16:31], v[142:143], v[102:103], v[16:31]
	.loc	1 37 52                         ; tiles.py:37:52
	v_cvt_f32_i32_e32 v121, v121
	v_cvt_f32_i32_e32 v120, v120
	v_cvt_f32_i32_e32 v123, v123
	v_cvt_f32_i32_e32 v122, v122
	v_cvt_f32_i32_e32 v125, v125
	v_cvt_f32_i32_e32 v124, v124
	v_cvt_f32_i32_e32 v127, v127
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(3)
	v_mfma_f32_32x32x8_f16 v[16:31], v[144:145], v[100:101], v[16:31]
	.loc	1 37 52                         ; tiles.py:37:52
	v_cvt_f32_i32_e32 v126, v126
	.loc	1 39 47                         ; tiles.py:39:47
	ds_read_u16 v128, v80 offset:4224
	ds_read_u16 v129, v80 offset:4352
	ds_read_u16 v130, v80 offset:4480
	ds_read_u16 v132, v80 offset:5120
	ds_read_u16 v133, v80 offset:5248
	ds_read_u16 v131, v80 offset:5376
	ds_read_u16 v134, v80 offset:5504
	ds_read_u16 v135, v80 offset:6144
	.loc	1 39 17 is_stmt 0               ; tiles.py:39:17
	s_waitcnt lgkmcnt(7)
	v_perm_b32 v128, v128, v87, s16
	.loc	1 39 47                         ; tiles.py:39:47
	ds_read_u16 v136, v80 offset:6272
	ds_read_u16 v137, v80 offset:6400
	ds_read_u16 v138, v80 offset:6528
	ds_read_u16 v139, v80 offset:7168
	ds_read_u16 v140, v80 offset:7296
	ds_read_u16 v141, v80 offset:7424
	.loc	1 39 17                         ; tiles.py:39:17
	s_waitcnt lgkmcnt(11)
	v_perm_b32 v129, v130, v129, s16
	s_waitcnt lgkmcnt(7)
	v_perm_b32 v131, v134, v131, s16
	v_perm_b32 v130, v133, v132, s16
	.loc	1 36 17 is_stmt 1               ; tiles.py:36:17
	v_mfma_f32_32x32x8_f16 v[16:31], v[146:147], v[98:99], v[16:31]
	.loc	1 39 17                         ; tiles.py:39:17
	s_waitcnt lgkmcnt(3)
	v_perm_b32 v133, v138, v137, s16
	v_perm_b32 v132, v136, v135, s16
	.loc	1 34 5                          ; tiles.py:34:5
	s_add_i32 s18, s18, 32
	v_add_u32_e32 v72, 0x1000, v72
	s_cmp_lt_i32 s18, s19
	.loc	1 36 17                         ; tiles.py:36:17
	v_mfma_f32_32x32x8_f16 v[16:31], v[148:149], v[96:97], v[16:31]
	.loc	1 37 26                         ; tiles.py:37:26
	s_nop 10
	v_max_f32_e32 v17, v17, v17
	v_max_f32_e32 v16, v16, v16
	v_min_f32_e32 v17, 0x41400000, v17
	v_min_f32_e32 v16, 0x41400000, v16
	v_max_f32_e32 v19, v19, v19
	v_max_f32_e32 v18, v18, v18
	v_pk_fma_f32 v[16:17], v[112:113], s[12:13], v[16:17] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	v_max_f32_e32 v21, v21, v21
	v_max_f32_e32 v20, v20, v20
	v_max_f32_e32 v23, v23, v23
	v_max_f32_e32 v22, v22, v22
	v_max_f32_e32 v25, v25, v25
	v_max_f32_e32 v24, v24, v24
	v_min_f32_e32 v19, 0x41400000, v19
	v_min_f32_e32 v18, 0x41400000, v18
	.loc	1 37 18 is_stmt 0               ; tiles.py:37:18
	v_exp_f32_e32 v16, v16
	.loc	1 37 26                         ; tiles.py:37:26
	v_max_f32_e32 v27, v27, v27
	v_max_f32_e32 v26, v26, v26
	v_max_f32_e32 v29, v29, v29
	v_max_f32_e32 v28, v28, v28
	v_max_f32_e32 v31, v31, v31
	v_max_f32_e32 v30, v30, v30
	v_min_f32_e32 v21, 0x41400000, v21
	v_min_f32_e32 v20, 0x41400000, v20
	v_min_f32_e32 v23, 0x41400000, v23
	v_min_f32_e32 v22, 0x41400000, v22
	v_min_f32_e32 v25, 0x41400000, v25
	v_min_f32_e32 v24, 0x41400000, v24
	v_pk_fma_f32 v[18:19], v[114:115], s[12:13], v[18:19] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	.loc	1 37 18                         ; tiles.py:37:18
	v_exp_f32_e32 v17, v17
	.loc	1 37 26                         ; tiles.py:37:26
	v_min_f32_e32 v27, 0x41400000, v27
	v_min_f32_e32 v26, 0x41400000, v26
	v_min_f32_e32 v29, 0x41400000, v29
	v_min_f32_e32 v28, 0x41400000, v28
	v_min_f32_e32 v31, 0x41400000, v31
	v_min_f32_e32 v30, 0x41400000, v30
	v_pk_fma_f32 v[20:21], v[116:117], s[12:13], v[20:21] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	v_pk_fma_f32 v[22:23], v[118:119], s[12:13], v[22:23] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	v_pk_fma_f32 v[24:25], v[120:121], s[12:13], v[24:25] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	.loc	1 37 18                         ; tiles.py:37:18
	v_exp_f32_e32 v18, v18
	.loc	1 37 26                         ; tiles.py:37:26
	v_pk_fma_f32 v[26:27], v[122:123], s[12:13], v[26:27] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	v_pk_fma_f32 v[28:29], v[124:125], s[12:13], v[28:29] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	v_pk_fma_f32 v[30:31], v[126:127], s[12:13], v[30:31] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	.loc	1 37 18                         ; tiles.py:37:18
	v_exp_f32_e32 v19, v19
	v_exp_f32_e32 v20, v20
	v_exp_f32_e32 v21, v21
	v_exp_f32_e32 v22, v22
	v_exp_f32_e32 v23, v23
	v_exp_f32_e32 v24, v24
	v_exp_f32_e32 v25, v25
	v_exp_f32_e32 v26, v26
	v_exp_f32_e32 v27, v27
	v_exp_f32_e32 v28, v28
	v_exp_f32_e32 v29, v29
	v_exp_f32_e32 v30, v30
	v_exp_f32_e32 v31, v31
	.loc	1 39 24 is_stmt 1               ; tiles.py:39:24
	v_cvt_f16_f32_e32 v87, v16
	v_cvt_f16_f32_e32 v112, v17
	v_cvt_f16_f32_e32 v113, v18
	v_cvt_f16_f32_e32 v114, v19
	v_cvt_f16_f32_e32 v115, v20
	v_cvt_f16_f32_e32 v116, v21
	v_cvt_f16_f32_e32 v117, v22
	v_cvt_f16_f32_e32 v118, v23
	v_cvt_f16_f32_e32 v119, v24
	v_cvt_f16_f32_e32 v120, v25
	v_cvt_f16_f32_e32 v121, v26
	v_cvt_f16_f32_e32 v122, v27
	v_cvt_f16_f32_e32 v123, v28
	v_cvt_f16_f32_e32 v124, v29
	v_cvt_f16_f32_e32 v125, v30
	v_cvt_f16_f32_e32 v126, v31
	ds_write_b16 v80, v87 offset:8192
	ds_write_b16 v80, v112 offset:8320
	ds_write_b16 v80, v113 offset:8448
	ds_write_b16 v80, v114 offset:8576
	ds_write_b16 v80, v115 offset:9216
	ds_write_b16 v80, v116 offset:9344
	ds_write_b16 v80, v117 offset:9472
	ds_write_b16 v80, v118 offset:9600
	ds_write_b16 v80, v119 offset:10240
	ds_write_b16 v80, v120 offset:10368
	ds_write_b16 v80, v121 offset:10496
	ds_write_b16 v80, v122 offset:10624
	ds_write_b16 v80, v123 offset:11264
	ds_write_b16 v80, v124 offset:11392
	ds_write_b16 v80, v125 offset:11520
	ds_write_b16 v80, v126 offset:11648
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_u16 v112, v81 offset:8192
	ds_read_u16 v113, v81 offset:8448
	ds_read_u16 v114, v81 offset:8576
	ds_read_u16 v115, v81 offset:9216
	ds_read_u16 v116, v81 offset:9472
	ds_read_u16 v117, v81 offset:9600
	ds_read_u16 v118, v81 offset:9344
	ds_read_u16 v119, v81 offset:8320
	.loc	1 39 17 is_stmt 0               ; tiles.py:39:17
	s_waitcnt lgkmcnt(5)
	v_perm_b32 v113, v114, v113, s16
	.loc	1 39 24                         ; tiles.py:39:24
	ds_read_u16 v120, v81 offset:10240
.Ltmp2:
	.file	2 "." "standard.py"
	.loc	2 314 12 is_stmt 1              ; standard.py:314:12 @[ tiles.py:38:17 ]
	v_pk_add_f32 v[16:17], v[16:17], v[18:19]
	v_pk_add_f32 v[18:19], v[20:21], v[22:23]
.Ltmp3:
	.loc	1 39 17                         ; tiles.py:39:17
	s_waitcnt lgkmcnt(1)
	v_perm_b32 v112, v119, v112, s16
	.loc	1 39 24 is_stmt 0               ; tiles.py:39:24
	ds_read_u16 v114, v81 offset:10496
	ds_read_u16 v119, v81 offset:10624
	ds_read_u16 v121, v81 offset:11264
	ds_read_u16 v122, v81 offset:11520
	ds_read_u16 v123, v81 offset:11648
	.loc	1 39 17                         ; tiles.py:39:17
	v_mfma_f32_32x32x8_f16 v[0:15], v[128:129], v[112:113], v[0:15]
	v_perm_b32 v113, v117, v116, s16
	v_perm_b32 v112, v118, v115, s16
	s_waitcnt lgkmcnt(3)
	v_perm_b32 v23, v119, v114, s16
	v_perm_b32 v87, v86, v141, s16
	v_perm_b32 v86, v140, v139, s16
.Ltmp4:
	.loc	2 314 12 is_stmt 1              ; standard.py:314:12 @[ tiles.py:38:17 ]
	v_pk_add_f32 v[20:21], v[24:25], v[26:27]
	v_pk_add_f32 v[16:17], v[16:17], v[18:19]
.Ltmp5:
	.loc	1 39 17                         ; tiles.py:39:17
	v_mfma_f32_32x32x8_f16 v[0:15], v[130:131], v[112:113], v[0:15]
	.loc	1 39 24 is_stmt 0               ; tiles.py:39:24
	ds_read_u16 v112, v81 offset:11392
	ds_read_u16 v113, v81 offset:10368
	.loc	1 36 29 is_stmt 1               ; tiles.py:36:29
	s_waitcnt vmcnt(1)
	ds_write_b64 v56, v[88:89]
	ds_write_b64 v57, v[90:91]
	.loc	1 39 47                         ; tiles.py:39:47
	s_waitcnt vmcnt(0)
	ds_write_b128 v58, v[92:95] offset:4096
	.loc	1 39 17 is_stmt 0               ; tiles.py:39:17
	s_waitcnt lgkmcnt(3)
	v_perm_b32 v22, v113, v120, s16
	s_nop 1
	v_mfma_f32_32x32x8_f16 v[0:15], v[132:133], v[22:23], v[0:15]
.Ltmp6:
	.loc	2 314 12 is_stmt 1              ; standard.py:314:12 @[ tiles.py:38:17 ]
	v_add_f32_e64 v22, v28, v30
	v_add_f32_e64 v23, v29, v31
	v_add_f32_e64 v18, v20, v22
	v_add_f32_e64 v19, v21, v23
	v_add_f32_e64 v16, v16, v18
	v_add_f32_e64 v17, v17, v19
.Ltmp7:
	.loc	2 287 12                        ; standard.py:287:12 @[ standard.py:314:12 @[ tiles.py:38:17 ] ]
	v_add_f32_e32 v18, v16, v17
.Ltmp8:
	.loc	1 39 17                         ; tiles.py:39:17
	v_perm_b32 v17, v123, v122, s16
	v_perm_b32 v16, v112, v121, s16
	s_nop 1
	v_mfma_f32_32x32x8_f16 v[0:15], v[86:87], v[16:17], v[0:15]
.Ltmp9:
	.loc	2 314 12                        ; standard.py:314:12 @[ tiles.py:38:17 ]
	ds_bpermute_b32 v16, v85, v18
.Ltmp10:
	.loc	2 287 12                        ; standard.py:287:12 @[ standard.py:314:12 @[ tiles.py:38:17 ] ]
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v16, v18, v16
.Ltmp11:
	.loc	1 38 9                          ; tiles.py:38:9
	v_add_f32_e32 v34, v34, v16
	.loc	1 34 5                          ; tiles.py:34:5
	s_cbranch_scc1 .LBB0_2
; %bb.3:                                ; %Flow
	.loc	1 0 5 is_stmt 0                 ; tiles.py:0:5
	s_add_i32 s17, s17, s18
	s_branch .LBB0_5
.LBB0_4:
	v_mov_b32_e32 v15, 0
	v_mov_b32_e32 v34, 0
	v_mov_b32_e32 v14, v15
	v_mov_b32_e32 v13, v15
	v_mov_b32_e32 v12, v15
	v_mov_b32_e32 v11, v15
	v_mov_b32_e32 v10, v15
	v_mov_b32_e32 v9, v15
	v_mov_b32_e32 v8, v15
	v_mov_b32_e32 v7, v15
	v_mov_b32_e32 v6, v15
	v_mov_b32_e32 v5, v15
	v_mov_b32_e32 v4, v15
	v_mov_b32_e32 v3, v15
	v_mov_b32_e32 v2, v15
	v_mov_b32_e32 v1, v15
	v_mov_b32_e32 v0, v15
.LBB0_5:                                ; %._crit_edge
	.loc	1 34 5 is_stmt 1                ; tiles.py:34:5
	s_add_i32 s10, s10, 31
	s_cmp_gt_i32 s10, 31
	s_cselect_b64 vcc, -1, 0
	s_cmp_lt_i32 s10, 32
	.loc	1 36 29                         ; tiles.py:36:29
	s_waitcnt lgkmcnt(0)
	s_barrier
	.loc	1 36 17 is_stmt 0               ; tiles.py:36:17
	s_cbranch_scc1 .LBB0_7
; %bb.6:
	.loc	1 36 29                         ; tiles.py:36:29
	ds_read_b64 v[56:57], v55
	v_xad_u32 v55, v54, 16, 0
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 v[16:31], v[56:57], v[110:111], 0
	.loc	1 36 29                         ; tiles.py:36:29
	ds_read_b64 v[56:57], v55
	v_xad_u32 v55, v54, 32, 0
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 v[16:31], v[56:57], v[108:109], v[16:31]
	.loc	1 36 29                         ; tiles.py:36:29
	ds_read_b64 v[56:57], v55
	v_xad_u32 v55, v54, 48, 0
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 v[16:31], v[56:57], v[106:107], v[16:31]
	.loc	1 36 29                         ; tiles.py:36:29
	ds_read_b64 v[56:57], v55
	v_xad_u32 v55, v54, 64, 0
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 v[16:31], v[56:57], v[104:105], v[16:31]
	.loc	1 36 29                         ; tiles.py:36:29
	ds_read_b64 v[56:57], v55
	v_xor_b32_e32 v55, 0x50, v54
	v_add_u32_e32 v55, 0, v55
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 v[16:31], v[56:57], v[102:103], v[16:31]
	.loc	1 36 29                         ; tiles.py:36:29
	ds_read_b64 v[56:57], v55
	v_xor_b32_e32 v55, 0x60, v54
	v_add_u32_e32 v55, 0, v55
	v_xor_b32_e32 v54, 0x70, v54
	v_add_u32_e32 v54, 0, v54
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 v[16:31], v[56:57], v[100:101], v[16:31]
	.loc	1 36 29                         ; tiles.py:36:29
	ds_read_b64 v[56:57], v55
	ds_read_b64 v[54:55], v54
	.loc	1 36 17                         ; tiles.py:36:17
	s_waitcnt lgkmcnt(1)
	v_mfma_f32_32x32x8_f16 v[16:31], v[56:57], v[98:99], v[16:31]
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 v[16:31], v[54:55], v[96:97], v[16:31]
	.loc	1 37 26 is_stmt 1               ; tiles.py:37:26
	s_nop 10
	v_max_f32_e32 v16, v16, v16
	v_max_f32_e32 v17, v17, v17
	v_max_f32_e32 v18, v18, v18
	v_max_f32_e32 v19, v19, v19
	v_max_f32_e32 v20, v20, v20
	v_max_f32_e32 v21, v21, v21
	v_max_f32_e32 v22, v22, v22
	v_max_f32_e32 v23, v23, v23
	v_max_f32_e32 v54, v24, v24
	v_max_f32_e32 v55, v25, v25
	v_max_f32_e32 v56, v26, v26
	v_max_f32_e32 v57, v27, v27
	v_max_f32_e32 v58, v28, v28
	v_max_f32_e32 v59, v29, v29
	v_max_f32_e32 v60, v30, v30
	v_max_f32_e32 v61, v31, v31
	v_min_f32_e32 v30, 0x41400000, v16
	v_min_f32_e32 v31, 0x41400000, v17
	v_min_f32_e32 v28, 0x41400000, v18
	v_min_f32_e32 v29, 0x41400000, v19
	v_min_f32_e32 v26, 0x41400000, v20
	v_min_f32_e32 v27, 0x41400000, v21
	v_min_f32_e32 v24, 0x41400000, v22
	v_min_f32_e32 v25, 0x41400000, v23
	v_min_f32_e32 v22, 0x41400000, v54
	v_min_f32_e32 v23, 0x41400000, v55
	v_min_f32_e32 v20, 0x41400000, v56
	v_min_f32_e32 v21, 0x41400000, v57
	v_min_f32_e32 v18, 0x41400000, v58
	v_min_f32_e32 v19, 0x41400000, v59
	v_min_f32_e32 v16, 0x41400000, v60
	v_min_f32_e32 v17, 0x41400000, v61
	s_branch .LBB0_8
.LBB0_7:
	.loc	1 0 26 is_stmt 0                ; tiles.py:0:26
	v_mov_b32_e32 v16, 0
	v_mov_b32_e32 v17, v16
	v_mov_b32_e32 v18, v16
	v_mov_b32_e32 v19, v16
	v_mov_b32_e32 v20, v16
	v_mov_b32_e32 v21, v16
	v_mov_b32_e32 v22, v16
	v_mov_b32_e32 v23, v16
	v_mov_b32_e32 v24, v16
	v_mov_b32_e32 v25, v16
	v_mov_b32_e32 v26, v16
	v_mov_b32_e32 v27, v16
	v_mov_b32_e32 v28, v16
	v_mov_b32_e32 v29, v16
	v_mov_b32_e32 v30, v16
	v_mov_b32_e32 v31, v16
.LBB0_8:
	.loc	1 35 17 is_stmt 1               ; tiles.py:35:17
	v_add_u32_e32 v53, s17, v53
	v_add_u32_e32 v54, s17, v33
	v_add_u32_e32 v39, s17, v39
	v_add_u32_e32 v40, s17, v40
	v_add_u32_e32 v41, s17, v41
	v_add_u32_e32 v42, s17, v42
	v_add_u32_e32 v43, s17, v43
	v_add_u32_e32 v44, s17, v44
	v_add_u32_e32 v45, s17, v45
	v_add_u32_e32 v46, s17, v46
	v_add_u32_e32 v47, s17, v47
	v_add_u32_e32 v48, s17, v48
	v_add_u32_e32 v49, s17, v49
	v_add_u32_e32 v50, s17, v50
	v_add_u32_e32 v51, s17, v51
	v_add_u32_e32 v52, s17, v52
	.loc	1 37 63                         ; tiles.py:37:63
	v_sub_u32_e32 v54, v54, v38
	v_sub_u32_e32 v53, v53, v38
	v_sub_u32_e32 v40, v40, v38
	v_sub_u32_e32 v55, v39, v38
	v_sub_u32_e32 v42, v42, v38
	v_sub_u32_e32 v56, v41, v38
	v_sub_u32_e32 v44, v44, v38
	v_sub_u32_e32 v57, v43, v38
	v_sub_u32_e32 v46, v46, v38
	v_sub_u32_e32 v58, v45, v38
	v_sub_u32_e32 v48, v48, v38
	v_sub_u32_e32 v47, v47, v38
	v_sub_u32_e32 v50, v50, v38
	v_sub_u32_e32 v49, v49, v38
	v_sub_u32_e32 v52, v52, v38
	v_sub_u32_e32 v51, v51, v38
	.loc	1 37 52 is_stmt 0               ; tiles.py:37:52
	v_cvt_f32_i32_e32 v39, v53
	v_cvt_f32_i32_e32 v38, v54
	v_cvt_f32_i32_e32 v41, v55
	v_cvt_f32_i32_e32 v40, v40
	v_cvt_f32_i32_e32 v43, v56
	v_cvt_f32_i32_e32 v42, v42
	v_cvt_f32_i32_e32 v45, v57
	v_cvt_f32_i32_e32 v44, v44
	s_mov_b32 s0, 0x3d000000
	.loc	1 37 26                         ; tiles.py:37:26
	v_pk_fma_f32 v[30:31], v[38:39], s[0:1], v[30:31] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	v_pk_fma_f32 v[28:29], v[40:41], s[0:1], v[28:29] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	v_pk_fma_f32 v[26:27], v[42:43], s[0:1], v[26:27] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	v_pk_fma_f32 v[24:25], v[44:45], s[0:1], v[24:25] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	.loc	1 37 52                         ; tiles.py:37:52
	v_cvt_f32_i32_e32 v39, v58
	v_cvt_f32_i32_e32 v38, v46
	v_cvt_f32_i32_e32 v41, v47
	v_cvt_f32_i32_e32 v40, v48
	v_cvt_f32_i32_e32 v43, v49
	v_cvt_f32_i32_e32 v42, v50
	v_cvt_f32_i32_e32 v45, v51
	v_cvt_f32_i32_e32 v44, v52
	.loc	1 37 26                         ; tiles.py:37:26
	v_pk_fma_f32 v[22:23], v[38:39], s[0:1], v[22:23] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	v_pk_fma_f32 v[20:21], v[40:41], s[0:1], v[20:21] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	v_pk_fma_f32 v[18:19], v[42:43], s[0:1], v[18:19] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	v_pk_fma_f32 v[16:17], v[44:45], s[0:1], v[16:17] op_sel_hi:[1,0,1] neg_lo:[1,0,0] neg_hi:[1,0,0]
	.loc	1 37 18                         ; tiles.py:37:18
	v_exp_f32_e32 v30, v30
	v_exp_f32_e32 v31, v31
	v_exp_f32_e32 v28, v28
	v_exp_f32_e32 v29, v29
	v_exp_f32_e32 v26, v26
	v_exp_f32_e32 v27, v27
	v_exp_f32_e32 v24, v24
	v_exp_f32_e32 v25, v25
	v_exp_f32_e32 v22, v22
	v_exp_f32_e32 v23, v23
	v_exp_f32_e32 v20, v20
	v_exp_f32_e32 v21, v21
	v_exp_f32_e32 v18, v18
	v_exp_f32_e32 v19, v19
	v_exp_f32_e32 v38, v16
	v_exp_f32_e32 v39, v17
.Ltmp12:
	.loc	2 314 12 is_stmt 1              ; standard.py:314:12 @[ tiles.py:38:17 ]
	v_pk_add_f32 v[16:17], v[30:31], v[28:29]
	v_pk_add_f32 v[40:41], v[26:27], v[24:25]
	v_pk_add_f32 v[42:43], v[22:23], v[20:21]
	v_pk_add_f32 v[44:45], v[18:19], v[38:39]
	v_pk_add_f32 v[16:17], v[16:17], v[40:41]
	v_pk_add_f32 v[40:41], v[42:43], v[44:45]
.Ltmp13:
	.loc	1 39 24                         ; tiles.py:39:24
	v_cvt_f16_f32_e32 v52, v18
	.loc	1 39 47 is_stmt 0               ; tiles.py:39:47
	v_or3_b32 v18, v36, s15, v35
.Ltmp14:
	.loc	2 314 12 is_stmt 1              ; standard.py:314:12 @[ tiles.py:38:17 ]
	v_pk_add_f32 v[16:17], v[16:17], v[40:41]
.Ltmp15:
	.loc	1 39 47                         ; tiles.py:39:47
	v_add_u32_e32 v55, 0, v18
.Ltmp16:
	.loc	2 287 12                        ; standard.py:287:12 @[ standard.py:314:12 @[ tiles.py:38:17 ] ]
	v_add_f32_e32 v16, v16, v17
.Ltmp17:
	.loc	2 314 12                        ; standard.py:314:12 @[ tiles.py:38:17 ]
	v_xor_b32_e32 v17, 0x80, v37
.Ltmp18:
	.loc	1 39 24                         ; tiles.py:39:24
	v_cvt_f16_f32_e32 v40, v30
	v_cvt_f16_f32_e32 v41, v31
	v_cvt_f16_f32_e32 v42, v28
	v_cvt_f16_f32_e32 v43, v29
	v_cvt_f16_f32_e32 v44, v26
	v_cvt_f16_f32_e32 v45, v27
	v_cvt_f16_f32_e32 v46, v24
	v_cvt_f16_f32_e32 v47, v25
	v_cvt_f16_f32_e32 v48, v22
	v_cvt_f16_f32_e32 v49, v23
	v_cvt_f16_f32_e32 v50, v20
	v_cvt_f16_f32_e32 v51, v21
	v_cvt_f16_f32_e32 v53, v19
	v_cvt_f16_f32_e32 v54, v38
	.loc	1 39 47 is_stmt 0               ; tiles.py:39:47
	ds_read_u16 v30, v55 offset:4096
	ds_read_u16 v31, v55 offset:4224
	ds_read_u16 v37, v55 offset:4352
	ds_read_u16 v38, v55 offset:4480
	ds_read_u16 v26, v55 offset:5120
	ds_read_u16 v27, v55 offset:5248
	ds_read_u16 v28, v55 offset:5376
	ds_read_u16 v29, v55 offset:5504
	ds_read_u16 v22, v55 offset:6144
	ds_read_u16 v23, v55 offset:6272
	ds_read_u16 v24, v55 offset:6400
	ds_read_u16 v25, v55 offset:6528
	ds_read_u16 v18, v55 offset:7168
	ds_read_u16 v19, v55 offset:7296
	ds_read_u16 v20, v55 offset:7424
	ds_read_u16 v21, v55 offset:7552
.Ltmp19:
	.loc	2 314 12 is_stmt 1              ; standard.py:314:12 @[ tiles.py:38:17 ]
	ds_bpermute_b32 v17, v17, v16
.Ltmp20:
	.loc	1 39 17                         ; tiles.py:39:17
	s_and_b64 s[0:1], vcc, exec
	s_cselect_b32 s0, 1, 0
	s_cmp_lg_u32 s0, 1
	.loc	1 39 24 is_stmt 0               ; tiles.py:39:24
	v_cvt_f16_f32_e32 v39, v39
	ds_write_b16 v55, v40 offset:8192
	ds_write_b16 v55, v41 offset:8320
	ds_write_b16 v55, v42 offset:8448
	ds_write_b16 v55, v43 offset:8576
	ds_write_b16 v55, v44 offset:9216
	ds_write_b16 v55, v45 offset:9344
	ds_write_b16 v55, v46 offset:9472
	ds_write_b16 v55, v47 offset:9600
	ds_write_b16 v55, v48 offset:10240
	ds_write_b16 v55, v49 offset:10368
	ds_write_b16 v55, v50 offset:10496
	ds_write_b16 v55, v51 offset:10624
	ds_write_b16 v55, v52 offset:11264
	ds_write_b16 v55, v53 offset:11392
	ds_write_b16 v55, v54 offset:11520
	ds_write_b16 v55, v39 offset:11648
	s_waitcnt lgkmcnt(0)
	s_barrier
	.loc	1 39 17                         ; tiles.py:39:17
	s_cbranch_scc1 .LBB0_10
; %bb.9:
	.loc	1 39 24                         ; tiles.py:39:24
	s_lshr_b32 s0, s13, 1
	v_add3_u32 v35, s0, v36, v35
	ds_read_u16 v39, v35 offset:8576
	ds_read_u16 v40, v35 offset:8448
	ds_read_u16 v41, v35 offset:8320
	ds_read_u16 v42, v35 offset:8192
	.loc	1 39 17                         ; tiles.py:39:17
	s_mov_b32 s0, 0x5040100
	v_perm_b32 v37, v38, v37, s0
	v_perm_b32 v36, v31, v30, s0
	s_waitcnt lgkmcnt(2)
	v_perm_b32 v31, v39, v40, s0
	s_waitcnt lgkmcnt(0)
	v_perm_b32 v30, v41, v42, s0
	v_perm_b32 v29, v29, v28, s0
	v_perm_b32 v28, v27, v26, s0
	v_mfma_f32_32x32x8_f16 v[0:15], v[36:37], v[30:31], v[0:15]
	.loc	1 39 24                         ; tiles.py:39:24
	ds_read_u16 v30, v35 offset:9600
	ds_read_u16 v31, v35 offset:9472
	ds_read_u16 v36, v35 offset:9344
	ds_read_u16 v37, v35 offset:9216
	.loc	1 39 17                         ; tiles.py:39:17
	v_perm_b32 v25, v25, v24, s0
	v_perm_b32 v24, v23, v22, s0
	s_waitcnt lgkmcnt(2)
	v_perm_b32 v27, v30, v31, s0
	v_perm_b32 v21, v21, v20, s0
	s_waitcnt lgkmcnt(0)
	v_perm_b32 v26, v36, v37, s0
	v_perm_b32 v20, v19, v18, s0
	s_nop 0
	v_mfma_f32_32x32x8_f16 v[0:15], v[28:29], v[26:27], v[0:15]
	.loc	1 39 24                         ; tiles.py:39:24
	ds_read_u16 v26, v35 offset:10624
	ds_read_u16 v27, v35 offset:10496
	ds_read_u16 v28, v35 offset:10368
	ds_read_u16 v29, v35 offset:10240
	.loc	1 39 17                         ; tiles.py:39:17
	s_waitcnt lgkmcnt(2)
	v_perm_b32 v23, v26, v27, s0
	s_waitcnt lgkmcnt(0)
	v_perm_b32 v22, v28, v29, s0
	s_nop 1
	v_mfma_f32_32x32x8_f16 v[0:15], v[24:25], v[22:23], v[0:15]
	.loc	1 39 24                         ; tiles.py:39:24
	ds_read_u16 v22, v35 offset:11648
	ds_read_u16 v23, v35 offset:11520
	ds_read_u16 v24, v35 offset:11392
	ds_read_u16 v25, v35 offset:11264
	.loc	1 39 17                         ; tiles.py:39:17
	s_waitcnt lgkmcnt(2)
	v_perm_b32 v19, v22, v23, s0
	s_waitcnt lgkmcnt(0)
	v_perm_b32 v18, v24, v25, s0
	s_nop 1
	v_mfma_f32_32x32x8_f16 v[0:15], v[20:21], v[18:19], v[0:15]
.LBB0_10:                               ; %._crit_edge40
.Ltmp21:
	.loc	2 287 12 is_stmt 1              ; standard.py:287:12 @[ standard.py:314:12 @[ tiles.py:38:17 ] ]
	v_add_f32_e32 v16, v16, v17
.Ltmp22:
	.loc	1 38 9                          ; tiles.py:38:9
	v_add_f32_e32 v16, v34, v16
	.loc	1 40 56                         ; tiles.py:40:56
	v_lshl_add_u32 v17, v32, 2, 0
	.loc	1 34 5                          ; tiles.py:34:5
	v_cndmask_b32_e32 v16, v34, v16, vcc
	.loc	1 40 56                         ; tiles.py:40:56
	v_lshl_add_u32 v18, s15, 1, v17
	ds_write_b32 v18, v16
	v_add_u32_e32 v16, s13, v17
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v16, v16
	.loc	1 29 19                         ; tiles.py:29:19
	s_lshr_b32 s0, s13, 2
	v_or_b32_e32 v18, s0, v32
	.loc	1 31 47                         ; tiles.py:31:47
	v_or_b32_e32 v17, s14, v33
	.loc	1 40 14                         ; tiles.py:40:14
	v_lshlrev_b32_e32 v18, 6, v18
	.loc	1 40 56 is_stmt 0               ; tiles.py:40:56
	s_waitcnt lgkmcnt(0)
	v_div_scale_f32 v19, s[0:1], v16, v16, v0
	v_rcp_f32_e32 v20, v19
	.loc	1 40 14                         ; tiles.py:40:14
	v_or3_b32 v21, v17, v18, s11
	v_or3_b32 v17, s11, v17, v18
	.loc	1 40 5                          ; tiles.py:40:5
	s_and_b32 s9, s9, 0xffff
	.loc	1 40 56                         ; tiles.py:40:56
	v_fma_f32 v18, -v19, v20, 1.0
	v_fmac_f32_e32 v20, v18, v20
	v_div_scale_f32 v18, vcc, v0, v16, v0
	v_mul_f32_e32 v22, v18, v20
	v_fma_f32 v23, -v19, v22, v18
	v_fmac_f32_e32 v22, v23, v20
	v_fma_f32 v18, -v19, v22, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v1
	v_rcp_f32_e32 v23, v19
	v_div_fmas_f32 v18, v18, v20, v22
	v_div_fixup_f32 v0, v18, v16, v0
	.loc	1 40 55                         ; tiles.py:40:55
	v_cvt_f16_f32_e32 v0, v0
	.loc	1 40 56                         ; tiles.py:40:56
	v_fma_f32 v18, -v19, v23, 1.0
	v_fmac_f32_e32 v23, v18, v23
	v_div_scale_f32 v18, vcc, v1, v16, v1
	v_mul_f32_e32 v20, v18, v23
	v_fma_f32 v22, -v19, v20, v18
	v_fmac_f32_e32 v20, v22, v23
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v2
	v_rcp_f32_e32 v22, v19
	v_div_fmas_f32 v18, v18, v23, v20
	v_div_fixup_f32 v1, v18, v16, v1
	.loc	1 40 5                          ; tiles.py:40:5
	s_mov_b32 s11, 0x27000
	.loc	1 40 56                         ; tiles.py:40:56
	v_fma_f32 v18, -v19, v22, 1.0
	v_fmac_f32_e32 v22, v18, v22
	v_div_scale_f32 v18, vcc, v2, v16, v2
	v_mul_f32_e32 v20, v18, v22
	v_fma_f32 v23, -v19, v20, v18
	v_fmac_f32_e32 v20, v23, v22
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v3
	v_rcp_f32_e32 v23, v19
	v_div_fmas_f32 v18, v18, v22, v20
	v_div_fixup_f32 v2, v18, v16, v2
	.loc	1 40 5                          ; tiles.py:40:5
	s_mov_b32 s10, 0x7ffffffe
	.loc	1 40 56                         ; tiles.py:40:56
	v_fma_f32 v18, -v19, v23, 1.0
	v_fmac_f32_e32 v23, v18, v23
	v_div_scale_f32 v18, vcc, v3, v16, v3
	v_mul_f32_e32 v20, v18, v23
	v_fma_f32 v22, -v19, v20, v18
	v_fmac_f32_e32 v20, v22, v23
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v4
	v_rcp_f32_e32 v22, v19
	v_div_fmas_f32 v18, v18, v23, v20
	v_div_fixup_f32 v3, v18, v16, v3
	v_fma_f32 v18, -v19, v22, 1.0
	v_fmac_f32_e32 v22, v18, v22
	v_div_scale_f32 v18, vcc, v4, v16, v4
	v_mul_f32_e32 v20, v18, v22
	v_fma_f32 v23, -v19, v20, v18
	v_fmac_f32_e32 v20, v23, v22
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v5
	v_rcp_f32_e32 v23, v19
	v_div_fmas_f32 v18, v18, v22, v20
	v_div_fixup_f32 v4, v18, v16, v4
	v_fma_f32 v18, -v19, v23, 1.0
	v_fmac_f32_e32 v23, v18, v23
	v_div_scale_f32 v18, vcc, v5, v16, v5
	v_mul_f32_e32 v20, v18, v23
	v_fma_f32 v22, -v19, v20, v18
	v_fmac_f32_e32 v20, v22, v23
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v6
	v_rcp_f32_e32 v22, v19
	v_div_fmas_f32 v18, v18, v23, v20
	v_div_fixup_f32 v5, v18, v16, v5
	v_fma_f32 v18, -v19, v22, 1.0
	v_fmac_f32_e32 v22, v18, v22
	v_div_scale_f32 v18, vcc, v6, v16, v6
	v_mul_f32_e32 v20, v18, v22
	v_fma_f32 v23, -v19, v20, v18
	v_fmac_f32_e32 v20, v23, v22
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v7
	v_rcp_f32_e32 v23, v19
	v_div_fmas_f32 v18, v18, v22, v20
	v_div_fixup_f32 v6, v18, v16, v6
	v_fma_f32 v18, -v19, v23, 1.0
	v_fmac_f32_e32 v23, v18, v23
	v_div_scale_f32 v18, vcc, v7, v16, v7
	v_mul_f32_e32 v20, v18, v23
	v_fma_f32 v22, -v19, v20, v18
	v_fmac_f32_e32 v20, v22, v23
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v8
	v_rcp_f32_e32 v22, v19
	v_div_fmas_f32 v18, v18, v23, v20
	v_div_fixup_f32 v7, v18, v16, v7
	v_fma_f32 v18, -v19, v22, 1.0
	v_fmac_f32_e32 v22, v18, v22
	v_div_scale_f32 v18, vcc, v8, v16, v8
	v_mul_f32_e32 v20, v18, v22
	v_fma_f32 v23, -v19, v20, v18
	v_fmac_f32_e32 v20, v23, v22
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v9
	v_rcp_f32_e32 v23, v19
	v_div_fmas_f32 v18, v18, v22, v20
	v_div_fixup_f32 v8, v18, v16, v8
	v_fma_f32 v18, -v19, v23, 1.0
	v_fmac_f32_e32 v23, v18, v23
	v_div_scale_f32 v18, vcc, v9, v16, v9
	v_mul_f32_e32 v20, v18, v23
	v_fma_f32 v22, -v19, v20, v18
	v_fmac_f32_e32 v20, v22, v23
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v10
	v_rcp_f32_e32 v22, v19
	v_div_fmas_f32 v18, v18, v23, v20
	v_div_fixup_f32 v9, v18, v16, v9
	v_fma_f32 v18, -v19, v22, 1.0
	v_fmac_f32_e32 v22, v18, v22
	v_div_scale_f32 v18, vcc, v10, v16, v10
	v_mul_f32_e32 v20, v18, v22
	v_fma_f32 v23, -v19, v20, v18
	v_fmac_f32_e32 v20, v23, v22
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v11
	v_rcp_f32_e32 v23, v19
	v_div_fmas_f32 v18, v18, v22, v20
	v_div_fixup_f32 v10, v18, v16, v10
	v_fma_f32 v18, -v19, v23, 1.0
	v_fmac_f32_e32 v23, v18, v23
	v_div_scale_f32 v18, vcc, v11, v16, v11
	v_mul_f32_e32 v20, v18, v23
	v_fma_f32 v22, -v19, v20, v18
	v_fmac_f32_e32 v20, v22, v23
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v12
	v_rcp_f32_e32 v22, v19
	v_div_fmas_f32 v18, v18, v23, v20
	v_div_fixup_f32 v11, v18, v16, v11
	v_fma_f32 v18, -v19, v22, 1.0
	v_fmac_f32_e32 v22, v18, v22
	v_div_scale_f32 v18, vcc, v12, v16, v12
	v_mul_f32_e32 v20, v18, v22
	v_fma_f32 v23, -v19, v20, v18
	v_fmac_f32_e32 v20, v23, v22
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v13
	v_rcp_f32_e32 v23, v19
	v_div_fmas_f32 v18, v18, v22, v20
	v_div_fixup_f32 v12, v18, v16, v12
	v_fma_f32 v18, -v19, v23, 1.0
	v_fmac_f32_e32 v23, v18, v23
	v_div_scale_f32 v18, vcc, v13, v16, v13
	v_mul_f32_e32 v20, v18, v23
	v_fma_f32 v22, -v19, v20, v18
	v_fmac_f32_e32 v20, v22, v23
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v14
	v_rcp_f32_e32 v22, v19
	v_div_fmas_f32 v18, v18, v23, v20
	v_div_fixup_f32 v13, v18, v16, v13
	v_fma_f32 v18, -v19, v22, 1.0
	v_fmac_f32_e32 v22, v18, v22
	v_div_scale_f32 v18, vcc, v14, v16, v14
	v_mul_f32_e32 v20, v18, v22
	v_fma_f32 v23, -v19, v20, v18
	v_fmac_f32_e32 v20, v23, v22
	v_fma_f32 v18, -v19, v20, v18
	v_div_scale_f32 v19, s[0:1], v16, v16, v15
	v_rcp_f32_e32 v23, v19
	v_div_fmas_f32 v18, v18, v22, v20
	v_div_fixup_f32 v14, v18, v16, v14
	v_fma_f32 v18, -v19, v23, 1.0
	v_fmac_f32_e32 v23, v18, v23
	v_div_scale_f32 v18, vcc, v15, v16, v15
	v_mul_f32_e32 v20, v18, v23
	v_fma_f32 v22, -v19, v20, v18
	v_fmac_f32_e32 v20, v22, v23
	v_fma_f32 v18, -v19, v20, v18
	v_div_fmas_f32 v18, v18, v23, v20
	v_div_fixup_f32 v15, v18, v16, v15
	.loc	1 40 55                         ; tiles.py:40:55
	v_cvt_f16_f32_e32 v16, v1
	v_cvt_f16_f32_e32 v1, v2
	v_cvt_f16_f32_e32 v2, v3
	v_cvt_f16_f32_e32 v3, v4
	v_cvt_f16_f32_e32 v4, v5
	v_cvt_f16_f32_e32 v5, v6
	v_cvt_f16_f32_e32 v6, v7
	v_cvt_f16_f32_e32 v7, v8
	v_cvt_f16_f32_e32 v8, v9
	v_cvt_f16_f32_e32 v9, v10
	v_cvt_f16_f32_e32 v10, v11
	v_cvt_f16_f32_e32 v11, v12
	v_cvt_f16_f32_e32 v12, v13
	v_cvt_f16_f32_e32 v13, v14
	v_cvt_f16_f32_e32 v14, v15
	.loc	1 40 5                          ; tiles.py:40:5
	v_pack_b32_f16 v1, v1, v2
	v_pack_b32_f16 v0, v0, v16
	v_lshlrev_b32_e32 v2, 1, v21
	buffer_store_dwordx2 v[0:1], v2, s[8:11], 0 offen
	v_lshlrev_b32_e32 v2, 1, v17
	v_pack_b32_f16 v1, v5, v6
	v_pack_b32_f16 v0, v3, v4
	v_or_b32_e32 v3, 16, v2
	buffer_store_dwordx2 v[0:1], v3, s[8:11], 0 offen
	v_pack_b32_f16 v1, v9, v10
	v_pack_b32_f16 v0, v7, v8
	v_or_b32_e32 v3, 32, v2
	buffer_store_dwordx2 v[0:1], v3, s[8:11], 0 offen
	v_pack_b32_f16 v1, v13, v14
	v_pack_b32_f16 v0, v11, v12
	v_or_b32_e32 v2, 48, v2
	buffer_store_dwordx2 v[0:1], v2, s[8:11], 0 offen
	.loc	1 26 1 is_stmt 1                ; tiles.py:26:1
	s_endpgm
.Ltmp23:
.Lfunc_end0:
	.size	window, .Lfunc_end0-window
	.cfi_endproc
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel window
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 56
		.amdhsa_user_sgpr_count 16
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 14
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 150
		.amdhsa_next_free_sgpr 21
		.amdhsa_accum_offset 152
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_xnack_mask 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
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
	.set .Lwindow.num_vgpr, 150
	.set .Lwindow.num_agpr, 0
	.set .Lwindow.numbered_sgpr, 21
	.set .Lwindow.num_named_barrier, 0
	.set .Lwindow.private_seg_size, 0
	.set .Lwindow.uses_vcc, 1
	.set .Lwindow.uses_flat_scratch, 0
	.set .Lwindow.has_dyn_sized_stack, 0
	.set .Lwindow.has_recursion, 0
	.set .Lwindow.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 5736
; TotalNumSgprs: 27
; NumVgprs: 150
; NumAgprs: 0
; TotalNumVgprs: 150
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 3
; VGPRBlocks: 18
; NumSGPRsForWavesPerEU: 27
; NumVGPRsForWavesPerEU: 150
; AccumOffset: 152
; Occupancy: 3
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 16
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
; COMPUTE_PGM_RSRC3_GFX90A:ACCUM_OFFSET: 37
; COMPUTE_PGM_RSRC3_GFX90A:TG_SPLIT: 0
	.text
	.p2alignl 6, 3212836864
	.fill 256, 4, 3212836864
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
  - .agpr_count:     0
    .args:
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
    .max_flat_workgroup_size: 256
    .name:           window
    .private_segment_fixed_size: 0
    .sgpr_count:     27
    .sgpr_spill_count: 0
    .symbol:         window.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     150
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgpu9.42-amd-amdhsa-unknown-gfx942
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
