use super::*;
use crate::view::InstrId;

fn sample() -> Saved {
    let place = Bookmark {
        added: Vec::new(),
        name: "A frozen example".into(),
        shader: 0,
        options: [("gpu", "navi31"), ("wave", "32"), ("force-waitdeps", "on")]
            .map(|(k, v)| (k.into(), v.into()))
            .into(),
        tab: "steps".into(),
        pass: Some(Pass::Hazards),
        step: 1,
        selection: Some(Selection { pass: Pass::Hazards, instr: InstrId(1) }),
        picture: Some("timeline".into()),
        details: BTreeMap::new(),
    };
    Saved { place, text: "v1 = v_rcp_f32 v0\nv2 = v_mul_f32 v1, v3\ns_endpgm\n".into() }
}

fn refusal(link: &str) -> String {
    Saved::from_link(link).unwrap_err().to_string()
}

/// These files must never change.
#[test]
fn version_1_still_opens_whole_and_means_mesa_25_0() {
    let mut meant = sample();
    meant.place.options.insert("compiler".into(), "mesa-25.0".into());
    assert_eq!(Saved::from_file(include_str!("../../tests/data/saved/v1.json")).unwrap(), meant);
    assert_eq!(Saved::from_link(include_str!("../../tests/data/saved/v1.link").trim()).unwrap(), meant);
    assert_eq!(Bookmark::salvage(&serde_json::to_string(&sample().place).unwrap()), meant.place);
}

#[test]
fn version_2_opens_whole_and_leaves_the_release_to_the_text() {
    assert_eq!(Saved::from_file(include_str!("../../tests/data/saved/v2.json")).unwrap(), sample());
    assert_eq!(Saved::from_link(include_str!("../../tests/data/saved/v2.link").trim()).unwrap(), sample());
    assert_eq!(Bookmark::salvage(&sample().place.to_stored()), sample().place);
    assert_eq!(Bookmark::salvage(""), Bookmark::default());
}

#[test]
fn what_is_written_reads_back() {
    assert_eq!(Saved::from_link(&sample().to_link().unwrap()).unwrap(), sample());
    assert!(Saved::is_file(&sample().to_file()));
    assert!(!Saved::is_file(&sample().text));
}

#[test]
fn a_link_that_was_cut_or_altered_is_called_damaged() {
    let link = sample().to_link().unwrap();
    for end in 0..link.len() {
        assert!(refusal(&link[..end]).contains("damaged"), "cut at {end}");
    }
    let middle = link.len() / 2;
    let other = if &link[middle..=middle] == "A" { "B" } else { "A" };
    assert!(refusal(&format!("{}{other}{}", &link[..middle], &link[middle + 1..])).contains("damaged"));
}

#[test]
fn a_later_format_is_named() {
    assert!(refusal("v3.AAAA").contains("format 3"));
    let file = sample().to_file().replace("\"version\":2", "\"version\":7");
    assert!(Saved::from_file(&file).unwrap_err().to_string().contains("format 7"));
}

#[test]
fn links_have_limits_both_ways() {
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; limits::LINK_INFLATED_BYTES + 1], 1);
    assert!(refusal(&format!("v1.{}", URL_SAFE_NO_PAD.encode(bomb))).contains("more than a link may"));

    let mut random = fastrand::Rng::with_seed(1);
    let text = (0..2 * limits::LINK_CHARACTERS).map(|_| random.alphanumeric()).collect();
    assert_eq!(Saved { text, ..sample() }.to_link(), None);
}

#[test]
fn a_pasted_address_is_told_from_code() {
    assert_eq!(Saved::link_in(" https://example.org/wavelens/#v1.eNp\n"), Some("v1.eNp"));
    assert_eq!(Saved::link_in("<http://localhost:8080/#v2.x>"), Some("v2.x"));
    for code in ["s_nop 0 #v1.x", "#v1.l is the low half", "v_mov_b32", "https://example.org/#very.long"] {
        assert_eq!(Saved::link_in(code), None, "{code}");
    }
}

#[test]
fn a_place_from_a_later_release_keeps_what_is_understood() {
    let place = Bookmark::salvage(r#"{"version": 3, "name": "k.s", "pass": "spill", "step": 3, "zoom": [1]}"#);
    assert_eq!(place, Bookmark { name: "k.s".into(), step: 3, ..Bookmark::default() });
}
