	.amdgcn_target "amdgcn-amd-amdhsa--gfx906"


.set KERNEL_INC, 1






.set TERMS, 5









.set n, 0

.set term0, 8
	.no_dead_strip	term0
.set n, 1

.set term1, 10
	.no_dead_strip	term1
.set n, 2

.set term2, 12
	.no_dead_strip	term2
.set n, 3

.set term3, 14
	.no_dead_strip	term3
.set n, 4

.set term4, 16
	.no_dead_strip	term4
.set n, 5

	.text
	.globl	horner
	.p2align	8
	.type	horner,@function
horner:
	s_load_dwordx4 s[4:7], s[0:1], 0x0
	v_lshlrev_b32_e32 v1, 2, v0
	v_mov_b32_e32 v3, 0
	s_waitcnt lgkmcnt(0)
	global_load_dword v2, v1, s[4:5]
.set n, 0
	global_load_dword v8, v1, s[6:7]
.set n, 1
	global_load_dword v10, v1, s[6:7] offset:256
.set n, 2
	global_load_dword v12, v1, s[6:7] offset:512
.set n, 3
	global_load_dword v14, v1, s[6:7] offset:768
.set n, 4
	global_load_dword v16, v1, s[6:7] offset:1024
.set n, 5
	s_waitcnt vmcnt(4)
	v_fma_f32 v3, v3, v2, v8
	s_waitcnt vmcnt(3)
	v_fma_f32 v3, v3, v2, v10
	s_waitcnt vmcnt(2)
	v_fma_f32 v3, v3, v2, v12
	s_waitcnt vmcnt(1)
	v_fma_f32 v3, v3, v2, v14
	s_waitcnt vmcnt(0)
	v_fma_f32 v3, v3, v2, v16
	v_mul_f32_e32 v3, v3, v3
	v_mul_f32_e32 v3, v3, v3
	global_store_dword v1, v3, s[4:5]
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel horner
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 0
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_private_segment_buffer 0
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 64
		.amdhsa_next_free_sgpr 32
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 0
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel

