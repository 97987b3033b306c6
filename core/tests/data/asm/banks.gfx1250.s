; A random program, with the waits, mitigations and banks that llc 22 gives it in scheduling mode 2.
; The write of the mode register, with which llc starts a real kernel, was added.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250:xnack+"
banks:
; %bb.0:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
	s_set_vgpr_msb 0xc3                     ;  msbs: dst=3 src0=3 src1=0 src2=0
	v_add_f32_e32 v30 /*v798*/, v29 /*v797*/, v21
	s_set_vgpr_msb 0xc3f0                   ;  msbs: dst=3 src0=0 src1=0 src2=3
	s_delay_alu instid0(VALU_DEP_1)
	v_wmma_f32_16x16x32_f16 v[24:31] /*v[792:799]*/, v[16:23], v[8:15], v[24:31] /*v[792:799]*/
	s_set_vgpr_msb 0xf000                   ;  msbs: dst=0 src0=0 src1=0 src2=0
	global_load_b32 v11, v1, s[6:7]
	v_nop
	v_nop
	v_nop
	v_nop
	s_set_vgpr_msb 0xc0                     ;  msbs: dst=3 src0=0 src1=0 src2=0
	v_fmamk_f32 v25 /*v793*/, v23, 0x12d687, v7
	ds_store_2addr_b32 v13, v15, v12 offset1:1
	global_store_b32 v[18:19], v16, off
	s_set_vgpr_msb 0xc003                   ;  msbs: dst=0 src0=3 src1=0 src2=0
	v_fmamk_f32 v4, v29 /*v797*/, 0x12d687, v2
	v_fma_f32 v0, v26 /*v794*/, v17, v1
	s_wait_loadcnt 0x0
	s_set_vgpr_msb 0x300                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	v_add_f32_e32 v0, v11, v5
	s_cbranch_scc1 .L54BB54_3
; %bb.1:
	v_add_f32_e32 v11, v14, v11
	s_wait_alu depctr_vm_vsrc(0)
	ds_load_b32 v15, v1
	v_add_f32_e32 v7, v5, v5
	s_set_vgpr_msb 3                        ;  msbs: dst=0 src0=3 src1=0 src2=0
	v_fma_f32 v9, v30 /*v798*/, v21, v4
	s_wait_xcnt 0x0
	s_mov_b32 exec_lo, -1
	s_set_vgpr_msb 0x300                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	s_cbranch_scc1 .L54BB54_2
.L54BB54_2:                               ; =>This Inner Loop Header: Depth=1
	s_wait_alu depctr_va_vdst(0)
	s_set_vgpr_msb 15                       ;  msbs: dst=0 src0=3 src1=3 src2=0
	ds_store_2addr_b32 v26 /*v794*/, v30 /*v798*/, v16 offset1:1
	s_set_vgpr_msb 0xf00                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	global_load_b32 v3, v16, s[0:1]
	s_wait_xcnt 0x0
	s_wait_alu depctr_vm_vsrc(0)
	v_fmamk_f32 v16, v5, 0x12d687, v4
	v_nop
	v_nop
	v_nop
	v_add_f32_e32 v16, v8, v21
	s_set_vgpr_msb 0xc0                     ;  msbs: dst=3 src0=0 src1=0 src2=0
	global_load_b32 v31 /*v799*/, v12, s[2:3]
	s_wait_loadcnt_dscnt 0x1
	s_wait_xcnt 0x0
	s_set_vgpr_msb 0xc00c                   ;  msbs: dst=0 src0=0 src1=3 src2=0
	v_wmma_f32_16x16x32_f16 v[8:15], v[0:7], v[24:31] /*v[792:799]*/, v[8:15]
	s_set_vgpr_msb 0xc00                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	s_cbranch_scc1 .L54BB54_2
.L54BB54_3:
	v_nop
	v_nop
	v_nop
	v_nop
	v_add_f32_e32 v14, v19, v4
	s_mov_b32 s1, 0
	s_set_vgpr_msb 12                       ;  msbs: dst=0 src0=0 src1=3 src2=0
	v_add_f32_e32 v9, v12, v28 /*v796*/
	s_load_b32 s3, s[0:1], 0x0
	s_mov_b32 s6, 0
	s_set_vgpr_msb 0xc00                    ;  msbs: dst=0 src0=0 src1=0 src2=0
	v_fmac_f32_e32 v0, v12, v13
	s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
	s_endpgm
