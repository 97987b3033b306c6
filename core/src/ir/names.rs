//! Tests of a name against a list of words, which are separated by spaces.

pub fn starts(name: &str, words: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|word| name.as_bytes().starts_with(word))
}

pub fn contains(name: &str, words: &str) -> bool {
    words.split(' ').any(|word| name.contains(word))
}
