; gpu: gfx1201 wave: 32
; An assembly kernel: y = a * x + y, a row of 32 values at a time.
; It has two bugs, and either can corrupt y without any error.
scale_and_add:
	s_load_b128 s[4:7], s[0:1], 0x0     ; the addresses of x and y
	s_load_b64 s[2:3], s[0:1], 0x10     ; a, and the number of rows
	v_lshlrev_b32 v0, 2, v0             ; this lane's offset in a row
	s_mov_b32 s8, 0                     ; the row's offset
	s_wait_kmcnt 0x0
	s_mov_b32 s10, s3
.Lrow:
	v_add_nc_u32 v1, s8, v0
	global_load_b32 v2, v1, s[4:5]      ; x
	global_load_b32 v3, v1, s[6:7]      ; y
	s_wait_loadcnt 0x1
	v_fmac_f32 v3, s2, v2
	global_store_b32 v1, v3, s[6:7]
	s_sub_co_i32 s10, s10, 1
	s_cmp_eq_u32 s10, 0
	s_cbranch_scc1 .Ldone
	s_add_co_i32 s8, s8, 0x80
	s_branch .Lrow
.Ldone:
	s_endpgm
