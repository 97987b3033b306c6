//! The rules of `pre-ra`.

use super::rule::catalogue;

catalogue! { PreRaRule, "pre-ra":
    Placeholder = "pre-ra-placeholder" {
        title: "",
        when: "",
        effect: "",
        why: "",
    }
}
