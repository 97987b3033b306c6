//! Tests of a name against a list of words, which are separated by spaces.

pub fn starts(name: &str, words: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|word| name.as_bytes().starts_with(word))
}

pub fn contains(name: &str, words: &str) -> bool {
    let has = |word: &[u8]| name.as_bytes().windows(word.len()).any(|part| part[0] == word[0] && part == word);
    words.as_bytes().split(|&byte| byte == b' ').any(has)
}
