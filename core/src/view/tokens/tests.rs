use super::*;

/// Each token as `class:text`.
fn marked(line: &str) -> String {
    let tokens = tokens(line).into_iter();
    let words = tokens.map(|token| format!("{}:{}", &token.kind.class()[2..], &line[token.start..token.end]));
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn aco_values() {
    assert_eq!(
        marked("\t(  2 vgpr,   6 sgpr)    s2: %36,  s1: (kill)%35:scc = s_bfe_u64 -1, (kill)%34:s[0-1]"),
        "comment:(  2 vgpr,   6 sgpr) mod:s2 temp:%36 mod:s1 mod:kill temp:%35 reg:scc scalar:s_bfe_u64 num:-1 \
         mod:kill temp:%34 reg:s[0-1]"
    );
    assert_eq!(marked("p_cbranch_z %0:exec BB2"), "other:p_cbranch_z temp:%0 reg:exec label:BB2");
    assert_eq!(marked("ds_write_b32 %6 storage:shared"), "lds:ds_write_b32 temp:%6 mod:storage mod:shared");
}

#[test]
fn both_halves_of_a_dual_instruction() {
    assert_eq!(
        marked("v7 = v_dual_mov_b32 v11 ::v20 = v_dual_mov_b32 0.5"),
        "reg:v7 vector:v_dual_mov_b32 reg:v11 reg:v20 vector:v_dual_mov_b32 num:0.5"
    );
}

#[test]
fn assembly() {
    assert_eq!(
        marked("s_load_b128 s[4:7], s[8:9], null ; f408"),
        "smem:s_load_b128 reg:s[4:7] reg:s[8:9] reg:null comment:; f408"
    );
    assert_eq!(marked("s_waitcnt vmcnt(0)"), "sync:s_waitcnt mod:vmcnt num:0");
    assert_eq!(marked("v_mov_b16 v1.l, v2.h"), "vector:v_mov_b16 reg:v1.l reg:v2.h");
    assert_eq!(marked("loops:   ; @loops"), "label:loops comment:; @loops");
    assert_eq!(marked(".LBB0_9:"), "label:.LBB0_9");
    assert_eq!(marked("\t.p2align 8"), "comment:.p2align 8");
}

#[test]
fn mir() {
    assert_eq!(
        marked("%17:vgpr_32 = DS_READ_B32 %16, 0, implicit $exec :: (load (s32))"),
        "temp:%17 mod:vgpr_32 lds:DS_READ_B32 temp:%16 num:0 mod:implicit reg:$exec comment::: (load (s32))"
    );
    assert_eq!(marked("%2 = COPY $sgpr4_sgpr5"), "temp:%2 other:COPY reg:$sgpr4_sgpr5");
}

#[test]
fn prose_stays_plain() {
    assert_eq!(marked("ACO shader stage: a copy of it"), "");
}

#[test]
fn any_text_gives_ordered_tokens_on_character_boundaries() {
    const PIECES: [&str; 16] = ["s", "v_", "[", "]", ":", "%", "-", "1", " ", "(", ")", "é", "😀", ".", "/*", "$"];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let line: String = (0..12).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
        let mut end = 0;
        for token in tokens(&line) {
            assert!(end <= token.start && line.get(token.start..token.end).is_some_and(|text| !text.is_empty()));
            end = token.end;
        }
    }
}
