.altmacro
.macro use name, count
    .include "\name\().inc"
    again <v_exp_f32 v1, v1>, %count*TILE
.endm
g:
use a, 1
.noaltmacro
.pushsection .rodata
table: .long 1, 2
.popsection
.include "absent.inc"
v_add_f32 v2, v1, v5
s_endpgm
;;#DEFSYM TILE=2
;;#FILE "a.inc" parts/a.inc
.include "b.inc"
.macro again what, times
    .rept times
        what
        v_mov_b32 v&times, v5
    .endr
.endm
;;#FILE "b.inc"
ds_read_b32 v5, v0
