//! Each expected text is what `llvm-mc` 22 makes of the input.

use super::{listing, read};
use crate::text::Severity;

/// The lines that `text` stands for, each of which starts with `out`, without that word.
fn expansion(text: &str) -> String {
    let listing = listing(&format!("v_nop\n{text}"));
    let statements = listing.function(0).statements[1..].iter();
    let lines = statements.map(|statement| statement.text.strip_prefix("out").unwrap_or("?").trim());
    lines.collect::<Vec<_>>().join(";")
}

fn assert_expansions(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(expansion(text), *expected, "{text}");
    }
}

#[test]
fn arguments_split_as_in_the_assembler() {
    for (arguments, expected) in [
        ("1 + 2 3", "[1+2][3][]"),
        ("1 -2 3", "[1-2][3][]"),
        ("a, -1 b", "[a][-1][b]"),
        ("(a, b) c", "[(a, b)][c][]"),
        ("a % b", "[a][%][b]"),
        ("a .b", "[a][.b][]"),
        ("[v0,v1]", "[[v0][v1]][]"),
        ("a, , c", "[a][][c]"),
        ("x\"a, b\"y ','", "[xa, by][','][]"),
        ("b = 3, a=1", "[1][3][]"),
        ("a == b c", "[a==b][c][]"),
        ("a <= b ; why", "[a<=b][][]"),
    ] {
        assert_eq!(expansion(&format!(".macro m a b c\nout [\\a][\\b][\\c]\n.endm\nm {arguments}")), expected);
    }
    assert_expansions(&[
        (".macro m a=1 + 2, b=\"x y\"\nout [\\a][\\b]\n.endm\nm\nm \"\",", "[1+2][x y];[][x y]"),
        (".macro m, a b:vararg\nout [\\a][\\b]\n.endmacro\nm(1) 2 ,\"3\"", "[(1)][2 ,\"3\"]"),
        (".macro m a\nout \\a.x \\a\\().x \\ab \\@ \\+\n.endm\n.macro n\n.endm\nn\nm 7", "\\a.x 7.x \\ab 1 0"),
        (".altmacro\n.macro m a b\nout a&b x&a a.x \\a&b\n.endm\nm %1+2, <p, !>q>", "3p, >q x&3 a.x 3p, >q"),
    ]);
}

#[test]
fn loops_and_macros_nest() {
    assert_expansions(&[
        (".rep 2\n.rept 2\nout \\+ \\@\n.endr\n.endr", "0 \\@;0 \\@;1 \\@;1 \\@"),
        (".irp x,a,,b,\nout [\\x]\\+\n.endr\n.irp x,\nout never\n.endr", "[a]0;[]1;[b]2"),
        (".irpc x,012\nout \\x\n.endr\n.rept 0\nout never\n.endr", "0;1;2"),
        (".macro m\n.rept 3\nout a\n.if 1\n.exitm\n.endif\n.endr\nout b\n.endm\nm", "a;b"),
        (".macro m a\n.macro n b\nout \\a \\b\n.endm\n.endm\nm 1\nn 2\n.purgem n\nm 3\nn 4", "1 2;3 4"),
        (".macro m n\n.if \\n\nm \\n-1\n.else\nout end\n.endif\n.endm\nm 19", "end"),
        (".macro s_nop n\nout \\n\n.endm\ns_nop 4\n.end\nout never", "4"),
    ]);
}

#[test]
fn conditions_choose_one_arm() {
    let holding = [
        ".IF(1)",
        ".ifeq 0",
        ".ifle -1",
        ".ifdef x",
        ".ifndef later",
        ".ifnotdef y",
        ".ifb",
        ".ifnb x",
        ".ifc a , a",
        ".ifnc \"a\",a",
        ".ifeqs \"a,\", \"a,\"",
        ".ifnes \"a\",\"b\"",
        ".if x <= 2",
        ".if !!x",
    ];
    let failing = [".if 0", ".ifne x-2", ".ifgt 0", ".ifge -1", ".iflt 0", ".ifc a b,a  b", ".ifdef later"];
    for (conditions, expected) in [(&holding[..], "yes"), (&failing[..], "no")] {
        for condition in conditions {
            let text = format!("x = 2\n{condition}\nout yes\n.else\nout no\n.endif\nlater = 1");
            assert_eq!(expansion(&text), expected, "{condition}");
        }
    }
    assert_expansions(&[(".if 0\n.if (\n.else\n.error\n.endif\n.elseif 1\nout b\n.elseif 1\nout c\n.endif", "b")]);
}

#[test]
fn expressions_have_the_assemblers_values() {
    for (expression, value) in [
        ("1+2<<3", 17),
        ("2|1+1", 4),
        ("4|2&1", 0),
        ("-7/2+10", 7),
        ("(-1>>63)+2", 3),
        ("-(2&2==2)", 1),
        ("-(1<>2)-(3>=3)-(-1<0)", 3),
        ("(2&&3)+(0||5)+!5", 2),
        ("-(5!3)", 3),
        ("010+0b11+0x1+1ULL", 13),
        ("'a'-'\\n'", 87),
        ("max(-1, 2, 1)+or(4,8)", 14),
        ("early", 3),
        ("counted", 3),
        (".amdgcn.gfx_generation_number+.amdgcn.gfx_generation_stepping", 15),
        (".amdgcn.next_free_vgpr+.amdgcn.next_free_sgpr", 14),
    ] {
        let text = format!(
            ".amdgcn_target \"amdgcn-amd-amdhsa--gfx906\"\n.SET c, 1\n.set early, late+c\n.equ c, 7\nlate = 2\nlate = 9\n\
             counted = 0\n.set counted, max(counted, 3)\nv_lshlrev_b64 v[8:9], s3, v[0:1]\nv_mov_b32 v[{expression}], 0"
        );
        let (program, diagnostics) = read(&text, "gfx906", 64);
        assert_eq!(diagnostics, []);
        let written = program.instrs().last().unwrap().1.definition_regs().next().unwrap();
        assert_eq!(written.to_string(), format!("v{value}"), "{expression}");
    }
}

#[test]
fn what_the_assembler_refuses_is_an_error_on_its_line() {
    for (text, line, words) in [
        (".macro m a\n.endm\nm 1, 2", 4, "no parameter left"),
        (".macro m a:req\n.endm\nm", 4, "needs a value for `a`"),
        (".macro m a\n.endm\nm b=1", 4, "no parameter `b`"),
        (".macro m a b\n.endm\nm a=1, 2", 4, "by name"),
        (".macro m\n.endm\n.macro m\n.endm", 4, "defined already"),
        (".macro m\nm\nm\n.endm\nm", 3, "limit of 20"),
        (".macro m a\nm \\a\\a\\a\\a\\a\\a\\a\\a\n.endm\nm xxxxxxxxx", 3, "limit of 65536 bytes"),
        (".equiv x, 1\nx = 2", 3, "set twice"),
        (".if 1\n.error \"too wide\"\n.endif", 3, "too wide"),
        (".if 0\nv_nop", 2, "no `.endif`"),
        (".rept -1\n.endr", 2, "-1 rounds"),
        (".macro m r\nv_mov_b32 v[\\r], 0\n.endm\nm 1\nm 300", 3, "v[300], 0` in the macro `m`, used on line 6"),
    ] {
        let diagnostics = read(&format!("v_nop\n{text}"), "navi21", 64).1;
        let first = &diagnostics[0];
        assert!((first.severity, first.line) == (Severity::Error, line) && first.message.contains(words), "{first:?}");
    }
}

#[test]
fn what_rests_on_an_unknown_condition_is_not_decided() {
    assert_expansions(&[
        (".if 0\nout a\n.elseif X\nout b\n.else\nout c\n.endif", "?;b;?;c;?"),
        (".if X\ny = 1\n.endif\n.if y\nout a\n.else\nout b\n.endif", "?;?;?;a;?;b;?"),
        (".if X\n.macro m\nout a\n.endm\n.else\n.macro m\nout b\n.endm\n.endif\nm", "?;?;?;?"),
        (".include \"absent\"\n.ifdef y\nout a\n.endif\n.local_read", "?;?;a;?;?"),
    ]);
}
