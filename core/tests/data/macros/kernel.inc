; Opens and closes a kernel whose argument pointer is in s[0:1].
.ifndef KERNEL_INC
KERNEL_INC = 1
.macro begin_kernel name:req
    .text
    .globl \name
    .p2align 8
    .type \name,@function
\name:
.endm

.macro end_kernel name:req, lds=0
    s_endpgm
    .rodata
    .p2align 6
    .amdhsa_kernel \name
        .amdhsa_user_sgpr_kernarg_segment_ptr 1
        .amdhsa_group_segment_fixed_size \lds
        .amdhsa_next_free_vgpr 64
        .amdhsa_next_free_sgpr 32
    .end_amdhsa_kernel
.endm

.macro end_cdna_kernel name:req, lds=0
    s_endpgm
    .rodata
    .p2align 6
    .amdhsa_kernel \name
        .amdhsa_user_sgpr_kernarg_segment_ptr 1
        .amdhsa_group_segment_fixed_size \lds
        .amdhsa_next_free_vgpr 64
        .amdhsa_next_free_sgpr 32
        .amdhsa_accum_offset 64
    .end_amdhsa_kernel
.endm
.endif
